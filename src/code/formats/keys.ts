import { lastName } from "../../text/names.ts";
import type { Span } from "../../text/span.ts";
import { blockEnds } from "../blocks.ts";
import type { Findings } from "../findings.ts";
import { unescaped } from "../literals.ts";
import { indentsIn, LETTER, linesOf } from "./scan.ts";

/** A key, perhaps in quotes or at the head of a list's item, and its value. */
const ENTRY = /^(?:- +)?(?:"([^"]{1,80})"|'([^']{1,80})'|([\w$@./-]{1,80}))\s*(?:=|:(?!\/\/))\s*(.*)/;
/** `resource "aws_vpc" "main" {` */
const LABELLED_BLOCK = /^([\w-]+)(?: +"?([\w.-]+)"?)* *\{$/;
const TABLE = /^\[\[?\s*([^[\]=,]{1,80}?)\s*\]\]?\s*(?:[#;].*)?$/;
/** An item of a list is known by such a key, on its first line or the one after a brace. */
const ITEM_NAME = /^(?:- +)?"?(?:name|id|key)"?\s*[:=]\s*["']?([^"',]{1,40})/;
/** A key is named by its innermost steps. */
const MAX_STEPS = 4;

const pathOf = (outer: string, key: string) => (outer ? `${outer}.${key}` : key).split(".").slice(-MAX_STEPS).join(".");

/** Notes a line's key and value, and returns the key. */
function readEntry(found: Findings, line: number, head: string, outer: string): string | undefined {
  const at = found.lines.startOf(line);
  const entry = ENTRY.exec(head);
  const key = entry?.slice(1, 4).find(Boolean);
  if (key) found.note("defines", at, outer ? `${lastName(outer)}.${key}` : key);
  const value = (entry?.[4] ?? head).replace(/^(?:- +)?["']?|["']?,?$/g, "");
  if (LETTER.test(value) && !/^(?:true|false|null)$/.test(value)) found.note("literals", at, unescaped(value));
  return key;
}

/** YAML, JSON and others whose keys nest by indentation. */
export function readNestedKeys(found: Findings, span: Span): void {
  const { lines } = found;
  const indents = indentsIn(found, span);
  // A list may be as little indented as its key.
  for (const [line, head] of linesOf(found, indents)) if (head.startsWith("- ")) indents[line]!++;
  const ends = blockEnds(lines, indents);
  const open: { name: string; last: number }[] = [];
  found.section({ ...span, kind: "key", name: "" });
  for (const [line, head] of linesOf(found, indents)) {
    while (open.length > 0 && open.at(-1)!.last < line) open.pop();
    const outer = open.at(-1)?.name ?? "";
    const key = readEntry(found, line, head, outer) ?? LABELLED_BLOCK.exec(head)?.slice(1).findLast(Boolean);
    const isItem = head === "{" || head.startsWith("- ");
    const own = isItem ? ITEM_NAME.exec(head === "{" && outer ? lines.head(line + 1) : head)?.[1] : key;
    const last = ends[line]!;
    if (!own) continue;
    const name = pathOf(outer, own);
    if (last > line) open.push({ name, last });
    if (last > line || !outer) found.sections.push({ kind: "key", name, first: line, last });
  }
}

/** TOML, INI and properties, whose keys stand under the name of a table. */
export function readFlatKeys(found: Findings, span: Span): void {
  const { lines } = found;
  const indents = indentsIn(found, span);
  const ends = blockEnds(lines, indents);
  let table: { kind: "key"; name: string; first: number; last: number } | undefined;
  found.section({ ...span, kind: "key", name: "" });
  for (const [line, head] of linesOf(found, indents)) {
    const name = indents[line] === 0 ? TABLE.exec(head)?.[1]?.replace(/["']/g, "") : undefined;
    if (name) {
      table = { kind: "key", name, first: line, last: line };
      found.sections.push(table);
      found.note("defines", lines.startOf(line), name);
      continue;
    }
    const key = readEntry(found, line, head, table?.name ?? "");
    if (key) found.sections.push({ kind: "key", name: pathOf(table?.name ?? "", key), first: line, last: ends[line]! });
    if (table) table.last = line;
  }
}
