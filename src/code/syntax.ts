import type { Node } from "web-tree-sitter";
import type { Conventions, Findings } from "./findings.ts";
import type { Lexicon } from "./lexicons.ts";
import { MIN_CLOSURE_LINES } from "./nesting.ts";

/** Notes what one node of the tree adds to the outline. Nodes arrive in source order, outer before inner. */
export type Reader = (node: Node, found: Findings) => void;

/** All that the shared extractor knows about a language. */
export interface Syntax extends Conventions {
  /** By node type. Every access to a node crosses into WebAssembly, so readers slice the source where they can. */
  readonly readers: Readonly<Record<string, Reader>>;
  /** Blanks what would derail the grammar. Every other character keeps its offset. */
  readonly prepare?: (source: string) => string;
  /** With it, the grammar is spared the comments and the plain blocks. */
  readonly lexicon?: Lexicon;
}

export const field = (node: Node | null | undefined, name: string) => node?.childForFieldName(name) ?? undefined;

export const childOfType = (node: Node | null | undefined, ...types: string[]) =>
  node?.namedChildren.find((child) => types.includes(child.type));

/** One reader for several node types, given with spaces between them. */
export const each = (types: string, reader: Reader): Record<string, Reader> =>
  Object.fromEntries(types.split(" ").map((type) => [type, reader]));

/** Skips the reader for local types and values, which belong to the function around them. */
export const outsideFunctions =
  (reader: Reader): Reader =>
  (node, found) => {
    if (!found.insideFunction(node)) reader(node, found);
  };

/** For a reader of functions. Inside another function, only one that is long enough for a closure is read. */
export const unlessShortLocal =
  (reader: Reader): Reader =>
  (node, found) => {
    if (!found.insideFunction(node) || found.lineCount(node) >= MIN_CLOSURE_LINES) reader(node, found);
  };

const MAX_HOLDER_LENGTH = 100;
/** The variable or key to which the text before a value gives it. */
const ASSIGNED = /([A-Za-z_]\w*)["']?\s*(?::?=>?|:)\s*(?:(?:async|move|static)\s+)*$/;

/** A function without a name of its own, inside another. It is a closure if its line names it. */
export const readLambda = unlessShortLocal((node, found) => {
  if (!found.insideFunction(node)) return;
  const { startIndex } = node;
  const before = found.source.slice(Math.max(0, startIndex - MAX_HOLDER_LENGTH), startIndex);
  found.define(node, { kind: "function", name: ASSIGNED.exec(before.slice(before.lastIndexOf("\n") + 1))?.[1] ?? "" });
});

export const readComment: Reader = (node, found) => found.comment(node);

export const readAttribute: Reader = (node, found) => found.attribute(node);

/** A node with the fields `name` and `body`. */
export const readFunction = unlessShortLocal((node, found) => {
  if (field(node, "body")) found.define(node, { kind: "function", name: found.text(field(node, "name")) });
});

/** A node with the field `name`. */
export const readClass = (basesOf: (node: Node) => readonly (Node | undefined)[] = () => []) =>
  outsideFunctions((node, found) =>
    found.define(node, { kind: "class", name: found.text(field(node, "name")), bases: found.lastNames(basesOf(node)) }),
  );

/** A call or instantiation whose callee ends where the given field begins. */
export const readCallBefore =
  (argumentsField: string): Reader =>
  (node, found) =>
    found.call(node.startIndex, field(node, argumentsField)?.startIndex ?? node.endIndex);
