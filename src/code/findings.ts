import type { Node } from "web-tree-sitter";
import type { Span } from "../text/span.ts";
import { LineTable } from "./line-table.ts";
import { pathBefore, skipSpaceBack } from "./names.ts";
import type { Import } from "./outline.ts";
import type { Section } from "./sections.ts";

/** A node, or several in a row. */
export type Extent = Pick<Node, "startIndex" | "endIndex">;

/** How a language writes what `Findings` reads from the source itself. */
export interface Conventions {
  /** The receivers that mean the current object or class, and its base. */
  readonly receivers?: Readonly<Record<string, "self" | "super">>;
  /** Matches the whole gap between two literals that form one string. Its first group is a value between them. */
  readonly joiner?: RegExp;
  /** Its first group is the name that a line declares, where the rules of `declarations.ts` would take another word. */
  readonly declaration?: RegExp;
}

export interface Definition {
  /**
   * A `scope` is no unit, but lends its name, bases and test mark: an `impl` block, an object literal. Inside a
   * function, only a long function counts, as a closure.
   */
  readonly kind: "function" | "class" | "scope";
  readonly name: string;
  /** The types that a method names itself, as `Queue` in `Queue::drain`. */
  readonly owners?: readonly string[];
  readonly bases?: readonly string[];
  readonly test?: boolean;
  /** Its name is left off the classes inside it. */
  readonly namespace?: boolean;
  /** What this function calls the current object. */
  readonly self?: string;
}

interface Range {
  start: number;
  end: number;
}

/** Belongs to the innermost unit around `at`. `uses` is of a constant. */
export interface Fact {
  readonly kind: "calls" | "uses" | "bases" | "literals" | "defines";
  readonly at: number;
  value: string;
}

/** Longer text between two nodes is not examined. */
const MAX_GAP_LENGTH = 200;
const BLANKED_LINES = /(?:\n[ \t]*\w.*\r?)+(?:\n[ \t]*)?$/;

/** What the readers have found in one file, by offset. */
export class Findings {
  readonly definitions: (Definition & Range)[] = [];
  readonly sections: Section[] = [];
  readonly facts: Fact[] = [];
  readonly comments: Range[] = [];
  readonly imports: Import[] = [];
  /** Where a string would not be a literal but a docstring or a module's name. */
  readonly notLiterals = new Set<number>();
  readonly source: string;
  readonly lines: LineTable;
  /** The source as the grammar saw it. */
  readonly #parsed: string;
  /** Parses a span that the grammar left as bare tokens, as one more file. */
  readonly readAgain: (span: Span) => void;
  readonly #syntax: Conventions;
  #function: (Definition & Range) | undefined;
  #attributes: Range | undefined;
  #lastLiteral: { fact: Fact; end: number } | undefined;

  constructor(source: string, parsed = source, syntax: Conventions = {}, readAgain: Findings["readAgain"] = () => {}) {
    this.source = source;
    this.lines = new LineTable(source);
    this.#parsed = parsed;
    this.readAgain = readAgain;
    this.#syntax = syntax;
  }

  text(node: Extent | null | undefined): string {
    return node ? this.source.slice(node.startIndex, node.endIndex) : "";
  }

  /** The names in the dotted path that a node ends with, without type arguments. */
  path(node: Extent | null | undefined): readonly string[] {
    return node ? pathBefore(this.#parsed, node.startIndex, node.endIndex, ">]").names : [];
  }

  lastNames(nodes: readonly ((Extent & Partial<Pick<Node, "isExtra">>) | null | undefined)[]): string[] {
    return nodes.flatMap((node) => (node?.isExtra ? [] : this.path(node).slice(-1)));
  }

  insideFunction(node: Extent): boolean {
    return node.startIndex < (this.#function?.end ?? 0);
  }

  lineCount({ startIndex, endIndex }: Extent): number {
    return this.lines.lineAt(endIndex - 1) - this.lines.lineAt(startIndex) + 1;
  }

  define(node: Extent, definition: Definition): void {
    if (!definition.name && definition.kind !== "scope") return;
    const { kind, name, owners, bases, test, namespace, self } = definition;
    const start = this.#startWithBlanked(this.#startWithAttributes(node));
    const placed = { kind, name, owners, bases, test, namespace, self, start, end: node.endIndex };
    this.definitions.push(placed);
    if (definition.kind === "function" && !this.insideFunction(node)) this.#function = placed;
  }

  section({ kind, name, alone, start, end }: Span & Pick<Section, "kind" | "name" | "alone">): void {
    const { first, last } = this.lines.rangeOf({ start, end });
    this.sections.push({ kind, name, first, last, alone });
  }

  /** The name that a line declares in a way that is peculiar to its language. */
  declaredName(head: string): string | undefined {
    return this.#syntax.declaration?.exec(head)?.[1];
  }

  /** A decorator or the like that stands before its unit's node rather than in it. */
  attribute(node: Extent, end = node.endIndex): void {
    if (this.insideFunction(node) || node.startIndex < (this.#attributes?.end ?? 0)) return;
    this.#attributes = { start: this.#startWithAttributes(node), end };
  }

  attributesOf(node: Extent): string {
    return this.source.slice(this.#startWithAttributes(node), node.startIndex);
  }

  comment(node: Extent): void {
    if (this.insideFunction(node)) return;
    const end = skipSpaceBack(this.source, node.endIndex);
    this.comments.push({ start: node.startIndex, end });
    if (this.#startWithAttributes(node) < node.startIndex) this.#attributes!.end = end;
  }

  /** A call to the expression between two offsets. */
  call(start: number, end: number, suffix = ""): void {
    const { names, rootEnd } = pathBefore(this.source, start, this.source.endsWith("?.", end) ? end - 2 : end);
    const name = names.at(-1);
    if (!name) return;
    let receiver = names.at(-2);
    if (rootEnd !== undefined) {
      receiver =
        !receiver && /\bsuper\([\w, ]*\)$/.test(this.source.slice(Math.max(start, rootEnd - 80), rootEnd))
          ? "super"
          : "?";
    } else if (receiver && names.length === 2) {
      receiver = this.#receiver(receiver, end);
    }
    this.note("calls", end - 1, (receiver ? `${receiver}.${name}` : name) + suffix);
  }

  literal(node: Extent, value: string): void {
    const start = node.startIndex;
    if (this.notLiterals.has(start)) return;
    const last = this.#lastLiteral;
    const near = last && last.end <= start && start - last.end < MAX_GAP_LENGTH;
    const joint = near ? this.#syntax.joiner?.exec(this.source.slice(last.end, start)) : undefined;
    if (last && joint) {
      last.fact.value += joint[1] ? `{}${value}` : value;
      last.end = node.endIndex;
    } else {
      this.#lastLiteral = { fact: this.note("literals", start, value), end: node.endIndex };
    }
  }

  note(kind: Fact["kind"], at: number, value: string): Fact {
    const fact = { kind, at, value };
    this.facts.push(fact);
    return fact;
  }

  import(from: string, original = "*", local = original): void {
    if (from && original && local) this.imports.push({ local, original, from });
  }

  #receiver(name: string, at: number): string {
    if (name === this.#function?.self && at < this.#function.end) return "self";
    const { receivers = {} } = this.#syntax;
    return Object.hasOwn(receivers, name) ? receivers[name]! : name;
  }

  /** Macros that were blanked directly above a unit belong to it, and so does the comment above them. */
  #startWithBlanked(start: number): number {
    const gapStart = skipSpaceBack(this.#parsed, start, Math.max(0, start - MAX_GAP_LENGTH));
    const blanked = BLANKED_LINES.exec(this.source.slice(gapStart, start));
    return blanked ? gapStart + blanked.index + 1 : start;
  }

  #startWithAttributes(node: Extent): number {
    const attributes = this.#attributes;
    return attributes && skipSpaceBack(this.#parsed, node.startIndex, attributes.end) === attributes.end
      ? attributes.start
      : node.startIndex;
  }
}
