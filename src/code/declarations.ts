// Finds constants and fields by their shape. That is alike in most languages, so a grammar's table need not know it.
import { excerpt } from "../text/lines.ts";
import { lastName } from "../text/names.ts";
import { blockEnds } from "./blocks.ts";
import type { Findings } from "./findings.ts";
import { type LineTable, NO_INDENT } from "./line-table.ts";
import { MAX_STRETCH_LINES } from "./outline.ts";
import { type Layout, type LineRun, runsOf, type Section } from "./sections.ts";

export const IMPORT =
  /^(?:(?:import|package|using|require(?:_relative|_once)?|extern crate|#\s*(?:include|import)|@(?:import|use|forward))\b\s*[^\s=.:,]|import \.|from \S+ c?import\b|(?:pub(?:\(\w+\))? )?use [\w\\:{]|export (?:type )?(?:\*|\{.*\} from\b)|(?:const|let|var) [^=]+= require\()/;

const STATEMENT =
  /^(?:(?:pub(?:\(\w+\))?|export|declare|unsafe|inline) )*(?:if|elif|else|for|while|do|try|except|catch|finally|with|switch|case|return|throw|raise|await|new|assert|del|namespace|module|mod|impl|extern "|template|friend|where|(?:public|private|protected):|default\b(?!\s*[:=]))(?![\w$]|\s*=|:\s*\S)/;
/** A C macro; a Ruby class's `has_many :items`; a key in quotes; a C initializer's `.name =`. */
const NAMED_OUTRIGHT = /^(?:#\s*define\s+(\w+)|\w+ :(\w+)|["']([\w.-]+)["']\s*(?::|=>)|\.(\w+)\s*=)/;
/** These put the name before its type. */
const AFTER_KEYWORD =
  /^(?:[\w()]+ ){0,3}?(?:var|val|let|type|enum(?: class)?)\s+(?:mut |[a-z]:(?=\w))?([A-Za-z_$\xc0-\uffff][\w$\xc0-\uffff]*)/;
/** Type arguments, array sizes, annotations and Rust's `pub(crate)`. */
const DECORATION = /<[^=;()]*>|\[[^\]]*\]|@\w+(?:\([^)]*\))?|^pub\(\w+\)|::/g;
const WORDS_THEN_MARK = /^([A-Za-z_$\xc0-\uffff][\w$\xc0-\uffff\s*&?!.]*)([=:;{(,]|$)/;
const LISTS_MEMBERS = /^(?:const|var) \($|\benum\b/;
/** Of an enum that is written on one line. */
const INLINE_MEMBER = /(?<=\{(?:[^{}]*,)? *)\w+/g;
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

/** The indents of the code in some runs. Comments are passed over, and a function counts by its first line. */
function codeIndents(lines: LineTable, runs: readonly LineRun[], { inComment }: Layout): Int32Array {
  const indents = new Int32Array(lines.indents.length).fill(NO_INDENT);
  for (const { first, last } of runs) {
    let quote: string | undefined;
    for (let line = first; line <= last; line++) {
      if (inComment[line] || lines.isBlank(line)) continue;
      indents[line] = quote ? IN_STRING : lines.indents[line]!;
      for (const mark of lines.text(line).match(LONG_QUOTE) ?? []) quote = quote === mark ? undefined : (quote ?? mark);
    }
    if (!inComment[last + 1]) indents[last + 1] = lines.indents[last + 1]!;
  }
  return indents;
}

/** A block whose lines declare names under its own. */
interface Owner {
  readonly name: string;
  readonly last: number;
  readonly setting: Setting;
}

const FILE: Owner = { name: "", last: Infinity, setting: "top" };

/** Reads one file's lines, in order. */
class Declarations {
  readonly sections: Section[] = [];
  readonly #found: Findings;
  readonly #open: Owner[] = [];

  constructor(found: Findings) {
    this.#found = found;
  }

  /** Reads the first line of a block, perhaps in a class. Returns whether the others may declare names too. */
  read(first: number, last: number, type: Section | undefined): boolean {
    const { lines } = this.#found;
    const open = this.#open;
    const head = lines.head(first);
    while (open.length > 0 && open.at(-1)!.last < first) open.pop();
    const owner = open.at(-1) ?? (type ? { name: type.name, last: type.last, setting: "members" } : FILE);
    const listsMembers = LISTS_MEMBERS.test(head);
    for (const member of (listsMembers && head.match(INLINE_MEMBER)) || []) this.#define(member, owner, first);
    if ((last > first && ANNOTATION.test(head)) || (owner === FILE && IMPORT.test(head))) return false;
    if (type && lines.indents[first]! <= lines.indents[type.first]!) return true;

    const name = (owner.setting !== "value" && this.#found.declaredName(head)) || declaredName(head, owner.setting);
    if (name) this.#define(name, owner, first);
    if (last === first || (name && PARAMETERS.test(head))) return false;
    if (name) {
      const full = open.length >= MAX_DEPTH ? owner.name : owner.name ? `${owner.name}.${name}` : name;
      this.sections.push({ kind: "constant", name: full, first, last });
      open.push({ name: full, last, setting: listsMembers ? "members" : "value" });
    } else if (listsMembers) {
      open.push({ name: owner.name, last, setting: "members" });
    } else if (owner === FILE && /^\(?[\w$]/.test(head)) {
      this.sections.push({ kind: "code", name: excerpt(head.replace(/[\s({[,:]+$/, "")), first, last });
      return !CALLBACK.test(head) || last - first >= MAX_STRETCH_LINES;
    }
    return true;
  }

  #define(name: string, owner: Owner, line: number): void {
    this.#found.note("defines", this.#found.lines.startOf(line), owner.name ? `${lastName(owner.name)}.${name}` : name);
  }
}

const isCode = ({ within }: LineRun) => !within || ["code", "fields", "cell"].includes(within.kind);

/** Notes the names that code outside functions declares, and returns its constants and other blocks. */
export function readDeclarations(found: Findings, known: readonly Section[], layout: Layout): Section[] {
  const { lines } = found;
  const runs = runsOf(known, layout, lines.count).filter(isCode);
  if (runs.length === 0) return [];
  const indents = codeIndents(lines, runs, layout);
  const ends = blockEnds(lines, indents);
  const declarations = new Declarations(found);
  let line = 1;
  for (const { first, last, within } of runs) {
    const type = within?.kind === "fields" ? within : undefined;
    for (line = Math.max(line, first); line <= last; line++) {
      if (indents[line] === NO_INDENT || indents[line] === IN_STRING) continue;
      if (!declarations.read(line, ends[line]!, type)) line = ends[line]!;
    }
  }
  return declarations.sections;
}
