// Finds constants and fields by their shape. That is alike in most languages, so a grammar's table need not know it.
import { excerpt } from "../text/lines.ts";
import { lastName } from "../text/names.ts";
import { blockEnds } from "./blocks.ts";
import type { Findings } from "./findings.ts";
import { byExtent, innermostByLine, type LineTable, NO_INDENT, sizeOf } from "./line-table.ts";
import { MAX_STRETCH_LINES } from "./outline.ts";
import type { Layout, Section } from "./sections.ts";

export const IMPORT =
  /^(?:(?:import|package|using|require(?:_relative|_once)?|extern crate|#\s*(?:include|import)|@(?:import|use|forward))\b\s*[^\s=.:,]|import \.|from \S+ c?import\b|(?:pub(?:\(\w+\))? )?use [\w\\:{]|export (?:type )?(?:\*|\{.*\} from\b)|(?:const|let|var) [^=]+= require\()/;

const STATEMENT =
  /^(?:(?:pub(?:\(\w+\))?|export|declare|unsafe|inline) )*(?:if|elif|else|for|while|do|try|except|catch|finally|with|switch|case|return|throw|raise|await|new|assert|del|namespace|module|mod|impl|extern "|template|friend|where|(?:public|private|protected):|default\b(?!\s*[:=]))(?![\w$]|\s*=|:\s*\S)/;
/** A C macro; a Ruby class's `has_many :items`; a key in quotes; a C initializer's `.name =`. */
const NAMED_OUTRIGHT = /^(?:#\s*define\s+(\w+)|\w+ :(\w+)|["']([\w.-]+)["']\s*(?::|=>)|\.(\w+)\s*=)/;
/** These put the name before its type. */
const AFTER_KEYWORD =
  /^(?:[\w()]+ ){0,3}?(?:var|val|let|type|enum(?: class)?)\s+(?:mut |[a-z]:(?=\w))?([\p{L}_$][\p{L}\w$]*)/u;
/** Type arguments, array sizes, annotations and Rust's `pub(crate)`. */
const DECORATION = /<[^=;()]*>|\[[^\]]*\]|@\w+(?:\([^)]*\))?|^pub\(\w+\)|::/g;
const WORDS_THEN_MARK = /^([\p{L}_$][\p{L}\w$\s*&?!.]*)([=:;{(,]|$)/u;
const ONE_LINE_ENUM = /\benum\b[^{]*\{([^{}]+)\}/;
const ANNOTATION = /^(?:@|#?\[)[\w.:]+\(/;
/** The lines below are parameters, not a value. */
const PARAMETERS = /^(?!#|pub\()[^=:{]*\(/;
/** What such a block declares is local to it. */
const CALLBACK = /=>|\bfunction\b|\bdo\b|__main__/;
const LONG_QUOTE = /"""|'''|`/g;

/** An indent so deep that a line stays in the block where its string began. */
const IN_STRING = 2 ** 20;
/** Entries that lie deeper in a table have the name of the one around them. */
const MAX_DEPTH = 3;

/** Where a line stands: a bare name declares something only among an enum's members. */
type Setting = "top" | "members" | "value";

function declaredName(head: string, setting: Setting): string | undefined {
  if (STATEMENT.test(head)) return undefined;
  const outright = NAMED_OUTRIGHT.exec(head) ?? AFTER_KEYWORD.exec(head);
  if (outright) return outright.slice(1).find(Boolean);
  const [, before, mark] = WORDS_THEN_MARK.exec(head.replace(DECORATION, " ").trimStart()) ?? [];
  if (!before) return undefined;
  const words = before.split(/[\s*&?!]+/).filter(Boolean);
  const name = lastName(words.at(-1)!).replace(/^\$/, "");
  // A keyword argument has no space before its `=`.
  if (mark === "=") return setting === "value" && !before.endsWith(" ") ? undefined : name;
  if (mark === ":") return name;
  if (setting === "value" || /^(?:const|var|type|enum|struct|default)$/.test(name)) return undefined;
  const isMember = setting === "members" && !before.includes(".");
  return words.length > 1
    ? mark
      ? name
      : undefined
    : isMember && name !== "end" && name !== "pass"
      ? name
      : undefined;
}

/** The indents of code: comments and the insides of long strings, such as docstrings, are passed over. */
function codeIndents(lines: LineTable, { inFunction, inComment }: Layout): Int32Array {
  const indents = lines.indents.slice();
  let quote: string | undefined;
  for (let line = 1; line <= lines.count; line++) {
    if (inFunction[line]) quote = undefined;
    if (inComment[line]) indents[line] = NO_INDENT;
    if (inFunction[line] || indents[line] === NO_INDENT) continue;
    if (quote) indents[line] = IN_STRING;
    for (const mark of lines.text(line).match(LONG_QUOTE) ?? []) quote = quote === mark ? undefined : (quote ?? mark);
  }
  return indents;
}

const isCode = (section: Section | undefined) => !section || ["code", "fields", "cell"].includes(section.kind);

/** Notes the names that code outside functions declares, and returns its constants and other blocks. */
export function readDeclarations(found: Findings, known: readonly Section[], layout: Layout): Section[] {
  const { lines } = found;
  const around = innermostByLine(known.toSorted(byExtent), lines.count);
  if (!around.some((section, line) => isCode(section) && !lines.isBlank(line) && !layout.inFunction[line])) return [];
  const indents = codeIndents(lines, layout);
  const ends = blockEnds(lines, indents);
  const sections: Section[] = [];
  const open: { name: string; last: number; setting: Setting }[] = [];

  for (let line = 1; line <= lines.count; line++) {
    const indent = indents[line]!;
    if (layout.inFunction[line] || indent === NO_INDENT || indent === IN_STRING || !isCode(around[line])) continue;
    while (open.length > 0 && open.at(-1)!.last < line) open.pop();
    const type = around[line]?.kind === "fields" ? around[line] : undefined;
    const outer = open.at(-1) ?? { name: type?.name ?? "", setting: type ? "members" : "top" };
    const block = { first: line, last: ends[line]! };
    const head = lines.head(line);
    const define = (name: string) => found.note("defines", lines.startOf(line), name);
    const qualified = (name: string) => (outer.name ? `${lastName(outer.name)}.${name}` : name);

    for (const member of ONE_LINE_ENUM.exec(head)?.[1]?.match(/(?<=^\s*|,\s*)\w+/g) ?? []) define(qualified(member));
    if (block.last > line && ANNOTATION.test(head)) line = block.last;
    if (line > block.first || (type && indent <= lines.indents[type.first]!)) continue;
    if (outer.setting === "top" && IMPORT.test(head)) {
      line = block.last;
      continue;
    }
    const name = (outer.setting !== "value" && found.declaredName(head)) || declaredName(head, outer.setting);
    const listsMembers = /^(?:const|var) \($|\benum\b/.test(head);
    if (name) define(qualified(name));
    if (block.last === line) continue;
    if (name && PARAMETERS.test(head)) {
      line = block.last;
    } else if (name) {
      const full = open.length < MAX_DEPTH ? [outer.name, name].filter(Boolean).join(".") : outer.name;
      sections.push({ ...block, kind: "constant", name: full });
      open.push({ name: full, last: block.last, setting: listsMembers ? "members" : "value" });
    } else if (listsMembers) {
      open.push({ name: outer.name, last: block.last, setting: "members" });
    } else if (!type && open.length === 0 && /^\(?[\p{L}$]/u.test(head)) {
      sections.push({ ...block, kind: "code", name: excerpt(head.replace(/[\s({[,:]+$/, "")) });
      if (CALLBACK.test(head) && sizeOf(block) <= MAX_STRETCH_LINES) line = block.last;
    }
  }
  return sections;
}
