import { excerpt } from "../../text/lines.ts";
import type { Span } from "../../text/span.ts";
import type { Findings } from "../findings.ts";
import { indentsIn, linesOf, readExpressions } from "./scan.ts";

const NAME = /[\w."`[\]]+/.source;
const DEFINITION = new RegExp(
  String.raw`^(create|alter|drop)\b(?: \w+){0,4}? (table|view|function|procedure|trigger|index|type|sequence|macro)(?: if(?: not)? exists)? (${NAME})`,
  "i",
);
const VERB = /^(?:create|alter|drop|insert|update|delete|select|with|grant|comment|merge)\b/i;
const COLUMN =
  /^(?:add (?:column )?)?["`[]?(?!(?:primary|foreign|unique|constraint|check|key|index)\b)(\w+)["`\]]? +\w/i;
/** The name that sqlc and its kin give to the query below. */
const QUERY_NAME = /^-- ?:?name:? +([\w-]+)/;

/** A statement starts with a verb at the margin, once the one before has ended, outside a function's `$$` body. */
export function readSql(found: Findings, span: Span): void {
  const { lines } = found;
  const indents = indentsIn(found, span);
  let statement: { kind: "statement"; name: string; first: number; last: number } | undefined;
  let table: string | undefined;
  let [hasEnded, inBody] = [true, false];
  found.section({ ...span, kind: "statement", name: "" });
  for (const [line, text] of linesOf(found, indents)) {
    const head = text.replace(/\s+/g, " ");
    const at = lines.startOf(line);
    const [, verb, what, object] = DEFINITION.exec(head) ?? [];
    const given = line > 1 ? QUERY_NAME.exec(lines.head(line - 1))?.[1] : undefined;
    if (!inBody && indents[line] === 0 && (verb || given || (hasEnded && VERB.test(head)))) {
      const name = given ?? object?.replace(/["`[\]]/g, "");
      statement = { kind: "statement", name: name || excerpt(head), first: line, last: line };
      found.sections.push(statement);
      if (name) found.note("defines", at, name);
      table = what?.toLowerCase() === "table" ? name : undefined;
    } else if (statement) {
      statement.last = line;
      const column = table && COLUMN.exec(head)?.[1];
      if (column) found.note("defines", at, `${table}.${column}`);
    }
    readExpressions(found, lines.spanOf(line, line));
    if ((head.match(/\$\w*\$/g)?.length ?? 0) % 2 === 1) inBody = !inBody;
    hasEnded = /;(?: --.*)?$|^(?:go|\/)$/i.test(head);
  }
}
