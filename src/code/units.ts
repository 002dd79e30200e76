import { lineStarts } from "../text/lines.ts";
import type { Definition, Fact, Findings } from "./findings.ts";
import { skipSpaceBack } from "./names.ts";
import type { Outline, Unit } from "./outline.ts";

const MIN_LITERAL_LENGTH = 3;
const MAX_LITERAL_LENGTH = 300;
/** Only the innermost owners name a unit, so that deep nesting takes linear space. */
const MAX_NAME_PARTS = 6;

type Draft = Omit<Unit, Fact["kind"] | "defines"> & Record<Fact["kind"], Set<string>>;

interface Scope {
  readonly end: number;
  readonly names: readonly string[];
  /** The names without a namespace, for the classes inside. */
  readonly typeNames: readonly string[];
  readonly test: boolean;
  readonly unit: Draft;
}

const noFacts = () => ({ calls: new Set<string>(), bases: new Set<string>(), literals: new Set<string>() });

function lineFinder(source: string): (offset: number) => number {
  const starts = lineStarts(source);
  return (offset) => {
    let low = 1;
    for (let high = starts.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (starts[middle]! <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
}

/** For each line directly below a run of comments that have their lines to themselves, the run's first line. */
function commentRuns({ source, comments }: Findings, lineAt: (offset: number) => number): Map<number, number> {
  const runs = new Map<number, number>();
  for (const { start, end } of comments) {
    const line = lineAt(start);
    const before = skipSpaceBack(source, start);
    if (before === 0 || lineAt(before - 1) < line) runs.set(lineAt(end - 1) + 1, runs.get(line) ?? line);
  }
  return runs;
}

function addFact(unit: Draft, { kind, value }: Fact): void {
  if (kind !== "literals") {
    unit[kind].add(value);
    return;
  }
  const text = value.replaceAll("\r\n", "\n").trim().slice(0, MAX_LITERAL_LENGTH);
  if (text.length >= MIN_LITERAL_LENGTH) unit.literals.add(text);
}

function namesOf(definition: Definition, outer: Scope): string[] {
  const prefix = definition.kind === "class" ? outer.typeNames : outer.names;
  return [...prefix, ...(definition.owners ?? []), definition.name].filter(Boolean).slice(-MAX_NAME_PARTS);
}

/** Nests the definitions, and gives each fact to the innermost unit around it. */
export function assemble(found: Findings): Outline {
  const { source } = found;
  const lineAt = lineFinder(source);
  const comments = commentRuns(found, lineAt);
  const endLine = lineAt(source.length - 1);
  const file: Draft = { kind: "module", name: "", startLine: 1, endLine, commentLine: 1, test: false, ...noFacts() };
  const units = [file];
  const open: Scope[] = [{ end: Infinity, names: [], typeNames: [], test: false, unit: file }];
  const scopeAt = (offset: number) => {
    while (open.at(-1)!.end <= offset) open.pop();
    return open.at(-1)!;
  };
  const facts = found.facts.sort((a, b) => a.at - b.at);
  let next = 0;
  const addFactsBefore = (offset: number) => {
    for (let fact = facts[next]; fact && fact.at < offset; fact = facts[++next]) addFact(scopeAt(fact.at).unit, fact);
  };
  const classes = new Map<string, Draft>();
  const bases: [name: string, bases: readonly string[]][] = [];

  for (const definition of found.definitions.sort((a, b) => a.start - b.start || b.end - a.end)) {
    addFactsBefore(definition.start);
    const outer = scopeAt(definition.start);
    const names = namesOf(definition, outer);
    const name = names.join(".");
    const test = outer.test || definition.test === true;
    let unit = outer.unit;
    if (definition.kind === "scope") {
      bases.push([name, definition.bases ?? []]);
    } else {
      const startLine = lineAt(definition.start);
      unit = {
        kind: definition.kind === "function" && names.length > 1 ? "method" : definition.kind,
        name,
        startLine,
        endLine: Math.max(startLine, lineAt(skipSpaceBack(source, definition.end) - 1)),
        commentLine: comments.get(startLine) ?? startLine,
        test,
        ...noFacts(),
        bases: new Set(definition.bases),
      };
      units.push(unit);
      if (unit.kind === "class") classes.set(name, unit);
    }
    open.push({ end: definition.end, names, typeNames: definition.namespace ? outer.typeNames : names, test, unit });
  }
  addFactsBefore(Infinity);
  for (const [name, added] of bases) for (const base of added) classes.get(name)?.bases.add(base);

  return {
    units: units.map((unit) => ({
      ...unit,
      calls: [...unit.calls],
      bases: unit.kind === "class" ? [...unit.bases] : [],
      literals: [...unit.literals],
      defines: [],
    })),
    imports: [...new Map(found.imports.map((one) => [`${one.local} ${one.original} ${one.from}`, one])).values()],
  };
}
