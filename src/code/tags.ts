/**
 * Reads any language by its tag query, `grammars/NAME.scm`. These are the captures that a pattern can use. One that
 * occurs twice in a pattern stands for all the text from its first node to its last.
 *
 * - `@function`, `@class` or `@scope` is a definition, with its `@name`, and perhaps an `@owner` and a `@base`. Of several patterns for
 *   one definition, the first gives its kind and name. `#set! name "x"` names it, `#set! test` marks test code, and
 *   `#set! clauses` joins it to the one before if that has its name. With `#set! members`, a scope adds to the class
 *   of its name. A `@base` alone goes to the class around it.
 * - `@comment` and `@attribute` belong to the definition below them.
 * - A call is its `@callee`, a dotted path; or its `@arguments`, which follow that path; or the plain name `@call`,
 *   perhaps with a `@receiver`.
 * - `@string` is a literal with its quotes and `@text` one without. A `@hole` is an interpolation in either.
 * - An import is a dotted `@import.module`, perhaps with one more `@import.step`, or an `@import.file`. It may take
 *   one `@import.name`, and bind an `@import.alias`. `#set! snake_case` says how the module's file is spelt.
 * - `@ignore` hides the calls and literals in it.
 */
import type { Node, Query, QueryMatch } from "web-tree-sitter";
import { lastName } from "../text/names.ts";
import type { Definition, Extent, Findings } from "./findings.ts";
import { pathBefore } from "./names.ts";
import { MIN_CLOSURE_LINES } from "./nesting.ts";
import type { Syntax } from "./syntax.ts";
import { moduleOfFile, snakeCase, stepsOfName, stringValue } from "./tag-texts.ts";

/** A match's main capture, with the others by name. */
interface Tag extends Extent {
  readonly role: Role;
  readonly captures: Readonly<Record<string, Extent | undefined>>;
  readonly settings: Readonly<Record<string, string | null>>;
  readonly pattern: number;
}

const DEFINITIONS = ["function", "class", "scope"] as const;
const FACTS = ["base", "callee", "arguments", "call", "string", "text"] as const;
const ROLES = [...DEFINITIONS, "comment", "attribute", "import.module", "import.file", ...FACTS, "hole"] as const;
type Role = (typeof ROLES)[number] | "ignore";

/** A callee is looked for this far before its arguments. */
const MAX_CALLEE_LENGTH = 200;
const SELF = ["self", "this", "$this", "Self", "__MODULE__"];

/** What holds for every language that is read by a query. */
export const TAGGED: Syntax = {
  readers: {},
  receivers: Object.fromEntries(SELF.map((name) => [name, "self" as const])),
  joiner: /^\s*(?:\+\+?|\.\.|<>)\s*(?:([\w$.()[\]]+)\s*(?:\+\+?|\.\.|<>)\s*)?$/,
};

const isOneOf = <T extends string>(names: readonly T[], name: string): name is T => names.includes(name as T);

function tagsOf({ captures: nodes, setProperties: settings = {}, patternIndex: pattern }: QueryMatch): Tag[] {
  const captures: Record<string, Extent | undefined> = {};
  for (const { name, node } of nodes) {
    captures[name] = { startIndex: captures[name]?.startIndex ?? node.startIndex, endIndex: node.endIndex };
  }
  const roles: (Role | undefined)[] = [ROLES.find((role) => captures[role]), captures.ignore && "ignore"];
  return roles.flatMap((role) => (role ? { ...captures[role]!, role, captures, settings, pattern } : []));
}

/** Turns tags into findings. They arrive in source order, outer before inner. */
class TagReader {
  readonly #found: Findings;
  readonly #holes: readonly Extent[];
  #nextHole = 0;
  #ignoredEnd = 0;
  /** The last definition outside functions. */
  #lastOuter: Findings["definitions"][number] | undefined;

  constructor(found: Findings, holes: readonly Extent[]) {
    this.#found = found;
    this.#holes = holes;
  }

  read(tag: Tag): void {
    const found = this.#found;
    const { role, startIndex, endIndex } = tag;
    if (role === "ignore" || role === "comment") this.#ignoredEnd = Math.max(this.#ignoredEnd, endIndex);
    if (isOneOf(FACTS, role) && startIndex < this.#ignoredEnd) return;
    if (role === "comment") found.comment(tag);
    else if (role === "attribute") found.attribute(tag);
    else if (role === "base") found.note("bases", startIndex, found.path(tag).at(-1) ?? "");
    else if (role === "callee") found.call(startIndex, endIndex);
    else if (role === "arguments") this.#callBefore(startIndex);
    else if (role === "call") this.#call(tag);
    else if (role === "string" || role === "text") this.#literal(tag);
    else if (role === "import.module" || role === "import.file") this.#import(tag);
  }

  /** Takes all the tags of one definition. */
  define(kind: Definition["kind"], tags: readonly Tag[]): void {
    const found = this.#found;
    const tag = tags[0]!;
    const isLocal = found.insideFunction(tag);
    if (isLocal && (kind !== "function" || found.lineCount(tag) < MIN_CLOSURE_LINES)) return;
    const steps = stepsOfName(tag.settings.name ?? found.text(tag.captures.name));
    const name = steps.pop() ?? "";
    const last = this.#lastOuter;
    if (
      "clauses" in tag.settings &&
      !isLocal &&
      last?.kind === kind &&
      last.name === name &&
      this.#isLevel(last.start, tag.startIndex)
    ) {
      last.end = tag.endIndex;
      return;
    }
    const bases = tags.flatMap(({ captures }) => found.path(captures.base).slice(-1));
    found.define(tag, {
      kind,
      name,
      // What stands before a class's name is its namespace.
      owners: kind === "class" ? [] : [...found.path(tag.captures.owner), ...steps],
      bases: bases.length > 0 || "members" in tag.settings ? bases : undefined,
      test: tags.some(({ settings }) => "test" in settings),
    });
    if (!isLocal) this.#lastOuter = found.definitions.at(-1);
  }

  #isLevel(first: number, second: number): boolean {
    const { lines } = this.#found;
    return lines.indents[lines.lineAt(first)] === lines.indents[lines.lineAt(second)];
  }

  #callBefore(end: number): void {
    const before = this.#found.source.slice(Math.max(0, end - MAX_CALLEE_LENGTH), end);
    this.#found.call(end - before.length + before.lastIndexOf("\n") + 1, end);
  }

  #call(tag: Tag): void {
    const found = this.#found;
    const { receiver } = tag.captures;
    let owner = "";
    if (receiver) {
      const { names, rootEnd } = pathBefore(found.source, receiver.startIndex, receiver.endIndex);
      owner = rootEnd === undefined ? names.at(-1)! : "?";
    }
    found.note("calls", tag.startIndex, (owner && `${SELF.includes(owner) ? "self" : owner}.`) + found.text(tag));
  }

  #literal(tag: Tag): void {
    const { source } = this.#found;
    const holes = this.#holes;
    while ((holes[this.#nextHole]?.startIndex ?? Infinity) < tag.startIndex) this.#nextHole++;
    let text = "";
    let at = tag.startIndex;
    for (let i = this.#nextHole; i < holes.length && holes[i]!.startIndex < tag.endIndex; i++) {
      if (holes[i]!.startIndex < at) continue;
      // The shell's grammar counts the space before a hole to it.
      text += source.slice(at, holes[i]!.startIndex) + (source[holes[i]!.startIndex] === " " ? " {}" : "{}");
      at = holes[i]!.endIndex;
    }
    text += source.slice(at, tag.endIndex);
    this.#found.literal(tag, tag.role === "text" ? text : stringValue(text));
  }

  #import({ role, captures, settings }: Tag): void {
    const found = this.#found;
    const text = (part: string) => found.text(captures[`import.${part}`]);
    const steps = `${text("module")}.${text("step")}`.split(/[.\s]+/).filter(Boolean);
    const module = "snake_case" in settings ? snakeCase(steps.join("/")) : steps.join("/");
    const from = role === "import.file" ? moduleOfFile(text("file")) : module;
    const local = lastName(text("alias")) || text("name");
    // A later pattern may match the same import without its name.
    if (local || found.imports.at(-1)?.from !== from) found.import(from, text("name") || "*", local || "*");
  }
}

/** At one offset, what hides comes first, then definitions by their patterns, and then the longest. */
function inReadingOrder(a: Tag, b: Tag): number {
  const rank = ({ role }: Tag) => (role === "ignore" ? 0 : isOneOf(DEFINITIONS, role) ? 1 : 2);
  return a.startIndex - b.startIndex || rank(a) - rank(b) || b.endIndex - a.endIndex || a.pattern - b.pattern;
}

/** Notes all that a query captures in a tree. `isLate` ends the search early. */
export function readTags(query: Query, root: Node, found: Findings, isLate: () => boolean): void {
  const tags = query.matches(root, { progressCallback: isLate }).flatMap(tagsOf).sort(inReadingOrder);
  const reader = new TagReader(
    found,
    tags.filter(({ role }) => role === "hole"),
  );
  for (let first = 0, end = 1; first < tags.length; first = end++) {
    const tag = tags[first]!;
    if (!isOneOf(DEFINITIONS, tag.role)) {
      reader.read(tag);
      continue;
    }
    while (tags[end]?.startIndex === tag.startIndex && isOneOf(DEFINITIONS, tags[end]!.role)) end++;
    reader.define(tag.role, tags.slice(first, end));
  }
}
