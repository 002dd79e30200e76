// What a file is for (its role) and what it holds: this folder turns its text into units.
import { lastName, ownerName } from "../text/names.ts";

/** These only hold other units: `module` spans the file, and `class` is any type that can have members. */
const CONTAINERS = ["module", "class"] as const;
/** A `closure` is a long function with a name inside another function. */
const CALLABLES = ["function", "method", "closure"] as const;
/** Runs of whole lines outside all functions, of at most `MAX_STRETCH_LINES`. */
const STRETCHES = [
  /** A long constant, table or type alias. */
  "constant",
  /** A class's own lines: its head, documentation and fields, or an enum's members. */
  "fields",
  /** Other code outside functions, such as imports and short constants. */
  "code",
  /** Of a stylesheet, a grammar or a makefile. */
  "rule",
  /** Of a template or other markup. */
  "block",
  /** Of configuration. */
  "key",
  /** Of SQL. */
  "statement",
  /** Of a notebook. */
  "cell",
  /** Of any other text. */
  "passage",
] as const;

export const UNIT_KINDS = [...CONTAINERS, ...CALLABLES, ...STRETCHES] as const;
export type UnitKind = (typeof UNIT_KINDS)[number];
export type StretchKind = (typeof STRETCHES)[number];
/** A place is any unit but a container. Each line of a file belongs to one: see `placesByLine`. */
export type PlaceKind = (typeof CALLABLES)[number] | StretchKind;

export const MAX_STRETCH_LINES = 80;
/** Longer configuration or plain text is data. It is cut into passages, of which only the words are indexed. */
export const MAX_READ_DATA_LINES = 2000;

/** A container or a place. Lines start at 1 and include both ends. */
export interface Unit {
  readonly kind: UnitKind;
  /**
   * In code, joined with dots and without package or namespace: `InvoiceService.Totals.add`. `fields` have their
   * class's name, and other stretches a heading to show, such as a selector. Empty for `module`.
   */
  readonly name: string;
  /** Decorators and attributes are inside, and so are a stretch's comments. */
  readonly startLine: number;
  readonly endLine: number;
  /** Where the comment above the unit begins, else `startLine`. */
  readonly commentLine: number;
  /** Test code inside a source file, such as Rust's `#[cfg(test)]` modules. */
  readonly test: boolean;
  /**
   * A place's distinct calls and instantiations, the constants that it reads, and the names in its table, as `name` or
   * `receiver.name`. The receiver is `self` for the current object or class, `super` for its base, the last identifier
   * of a plain path (`a.b.c()` gives `b.c`, `Foo::new()` gives `Foo.new`), and `?` for any other expression.
   */
  readonly calls: readonly string[];
  /** Last names of the classes, interfaces, traits and mixins that a class builds on. */
  readonly bases: readonly string[];
  /** A place's distinct string literals, without quotes, with `{}` for each interpolation. No docstrings. */
  readonly literals: readonly string[];
  /** The constants, fields, keys, selectors and the like that a stretch declares, as `name` or `owner.name`. */
  readonly defines: readonly string[];
}

export interface Import {
  /** The name that it binds in the file; `*` when it brings in everything, as `#include` does. */
  readonly local: string;
  /** The name in the module that it comes from; `*` for the module itself. */
  readonly original: string;
  /** The module with `/` between its steps; relative ones start with `./` or `../`: `django/db/models`, `../util`. */
  readonly from: string;
}

export interface Outline {
  /** The `module` unit first, spanning the file, then the others by `commentLine`, outer before inner. */
  readonly units: readonly Unit[];
  readonly imports: readonly Import[];
  /** Where units share a line, as in a notebook that was saved on one: a text in which they do not, with their lines in it. */
  readonly unfolded?: { readonly text: string; readonly units: readonly Unit[] };
  /** Its grammar gave up, so it was read line by line. */
  readonly unparsable?: boolean;
  /** The parser crashed, perhaps for want of memory. It may do better next time, so the outline is not to be stored. */
  readonly isTentative?: boolean;
}

type OfKind = Pick<Unit, "kind">;

export const isPlace = ({ kind }: OfKind) => kind !== "module" && kind !== "class";

/** What the list of functions holds, and benchmarks label: no closures. */
export const isFunction = ({ kind }: OfKind) => kind === "function" || kind === "method";

/** A function, a method or a closure. Results and saved runs give a kind as any string. */
export const isCallable = ({ kind }: { readonly kind: string }) => (CALLABLES as readonly string[]).includes(kind);

export const isStretch = (unit: OfKind) => isPlace(unit) && !isFunction(unit) && unit.kind !== "closure";

/** The names by which a report finds a unit. */
export const definedBy = (unit: Unit) => (isStretch(unit) ? unit.defines : unit.name ? [unit.name] : []);

/** The steps of a name that tell what a unit is about: `add` and `Totals` of `Invoice.Totals.add`. */
export function namePartsOf({ kind, name }: Pick<Unit, "kind" | "name">): { own: string; owner: string } {
  if (kind === "code" || kind === "cell" || kind === "passage") return { own: "", owner: "" };
  if (kind === "rule" || kind === "block" || kind === "statement") return { own: name, owner: "" };
  return { own: lastName(name), owner: lastName(kind === "fields" ? name : ownerName(name)) };
}

/**
 * For each line, from 0, the position in `units` of its place: the innermost one around it. Lines between places are
 * blank or only close a block, and go with the place above. In a file without places, all belong to the module.
 */
export function placesByLine(units: readonly Pick<Unit, "kind" | "commentLine" | "endLine">[]): Int32Array {
  const places = new Int32Array(units[0]!.endLine);
  let above = Math.max(0, units.findIndex(isPlace));
  let end = 0;
  units.forEach((unit, position) => {
    if (!isPlace(unit)) return;
    places.fill(above, end, unit.commentLine - 1).fill(position, unit.commentLine - 1, unit.endLine);
    if (unit.endLine > end) [above, end] = [position, unit.endLine];
  });
  return places.fill(above, end);
}
