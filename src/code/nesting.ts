// Turns a file's definitions into classes, functions and closures, named after what lies around them.
import type { Definition, Findings } from "./findings.ts";
import { skipSpaceBack } from "./names.ts";
import type { UnitKind } from "./outline.ts";
import type { Section } from "./sections.ts";

/** Only the innermost owners name a unit, so that deep nesting takes linear space. */
const MAX_NAME_PARTS = 6;
/** A shorter function inside another is read with it at a glance. */
export const MIN_CLOSURE_LINES = 20;
const MAX_CLOSURE_DEPTH = 3;

export const draftOf = (kind: UnitKind, name: string, startLine: number, endLine: number, test: boolean) => ({
  kind,
  name,
  startLine,
  endLine,
  commentLine: startLine,
  test,
  calls: [] as string[],
  bases: [] as string[],
  literals: [] as string[],
  defines: [] as string[],
});

/** A unit in the making. Its lists may repeat themselves. */
export type UnitDraft = ReturnType<typeof draftOf>;

interface Scope {
  readonly end: number;
  readonly names: readonly string[];
  /** The names without a namespace, for the classes inside. */
  readonly typeNames: readonly string[];
  readonly test: boolean;
  /** The class around it. */
  readonly type?: UnitDraft;
  /** The function and the closures around it, innermost last. */
  readonly functions: readonly UnitDraft[];
}

export interface Nested {
  /** By start, outer before inner. */
  readonly units: readonly UnitDraft[];
  /** The classes, the blocks that add to one, and the blocks of tests. */
  readonly sections: readonly Section[];
  /** The innermost function or closure around an offset. Offsets must come in rising order. */
  functionAt(offset: number): UnitDraft | undefined;
}

function namesOf(definition: Definition, outer: Scope): string[] {
  const prefix = definition.kind === "class" ? outer.typeNames : outer.names;
  const owners = outer.functions.length > 0 ? [] : (definition.owners ?? []);
  return [...prefix, ...owners, definition.name].filter(Boolean).slice(-MAX_NAME_PARTS);
}

/** A function that a wrapper binds to its own name, as in `const Row = memo(function Row() {})`, is there already. */
function isClosure({ kind, name }: Definition, first: number, last: number, { functions, names }: Scope): boolean {
  const isNew = first > functions.at(-1)!.startLine && name !== names.at(-1);
  return kind === "function" && isNew && last - first + 1 >= MIN_CLOSURE_LINES && functions.length <= MAX_CLOSURE_DEPTH;
}

export function nest(found: Findings): Nested {
  const { source, lines } = found;
  const units: UnitDraft[] = [];
  const sections: Section[] = [];
  const open: Scope[] = [{ end: Infinity, names: [], typeNames: [], test: false, functions: [] }];
  /** From each offset on, until the next, the text lies in that scope. */
  const turns = [{ at: 0, scope: open[0]! }];
  const scopeAt = (offset: number) => {
    while (open.at(-1)!.end <= offset) turns.push({ at: open.pop()!.end, scope: open.at(-1)! });
    return open.at(-1)!;
  };
  const classes = new Map<string, UnitDraft>();
  const addedBases: [name: string, bases: readonly string[]][] = [];

  for (const definition of found.definitions.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const outer = scopeAt(definition.start);
    const first = lines.lineAt(definition.start);
    const last = Math.max(first, lines.lineAt(skipSpaceBack(source, definition.end) - 1));
    const around = outer.functions.at(-1);
    if (around && !isClosure(definition, first, last, outer)) continue;
    const names = namesOf(definition, outer);
    const name = names.join(".");
    const test = outer.test || definition.test === true;
    let { type, functions } = outer;
    if (definition.kind === "function") {
      const unit = draftOf(around ? "closure" : names.length > 1 ? "method" : "function", name, first, last, test);
      units.push(unit);
      functions = [...functions, unit];
      // It may only be handed on, as a callback is.
      around?.calls.push(definition.name);
    } else if (definition.kind === "class") {
      type = draftOf("class", name, first, last, test);
      for (const base of definition.bases ?? []) type.bases.push(base);
      units.push(type);
      classes.set(name, type);
      sections.push({ kind: "fields", name, first, last, test, alone: true });
    } else if (definition.bases && name) {
      addedBases.push([name, definition.bases]);
      sections.push({ kind: "fields", name, first, last, test, alone: true });
    } else if (definition.test) {
      sections.push({ kind: "code", name: "", first, last, test, alone: true });
    }
    const typeNames = definition.namespace ? outer.typeNames : names;
    open.push({ end: definition.end, names, typeNames, test, type, functions });
    turns.push({ at: definition.start, scope: open.at(-1)! });
  }
  scopeAt(Number.MAX_VALUE);

  const follow = () => {
    let turn = 0;
    return (offset: number) => {
      while (turn + 1 < turns.length && turns[turn + 1]!.at <= offset) turn++;
      return turns[turn]!.scope;
    };
  };
  const [ofMixin, ofFact] = [follow(), follow()];
  for (const { at, value } of found.facts.filter(({ kind }) => kind === "bases").sort((a, b) => a.at - b.at)) {
    const { type, functions } = ofMixin(at);
    if (functions.length === 0) type?.bases.push(value);
  }
  for (const [name, added] of addedBases) for (const base of added) classes.get(name)?.bases.push(base);
  return { units, sections, functionAt: (offset) => ofFact(offset).functions.at(-1) };
}
