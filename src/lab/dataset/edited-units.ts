import type { LanguageName } from "../../code/languages.ts";
import type { Unit } from "../../code/outline.ts";
import { outlineOf } from "../../code/parse.ts";
import { applyEdits, type Edit } from "./edits.ts";

export function isFunction(unit: Unit): boolean {
  return unit.kind === "function" || unit.kind === "method";
}

/**
 * The units of a file whose own lines `edits` change; test code is left out. A diff cannot tell lines appended to a
 * function from a new function after it, and may draw a new function as starting inside its neighbour. So the edited
 * file is parsed too, and a unit counts when an edit touches it and it does not come out the same.
 */
export async function editedUnits(
  lines: readonly string[],
  language: LanguageName,
  edits: readonly Edit[],
): Promise<{ units: Unit[]; onlyTests: boolean }> {
  const edited = applyEdits(lines, edits);
  const before = await ownersOf(lines, language);
  const after = await ownersOf(edited.lines, language);

  const losing = removedLines(edits).flatMap((index) => (lines[index]!.trim() ? [before[index]] : []));
  const gaining = edited.added.flatMap((index) => (edited.lines[index]!.trim() ? [after[index]] : []));
  const split = edits.flatMap(({ at }) => (before[at - 1] === before[at] ? [before[at]] : []));
  const touched = new Set([...losing, ...split]);
  const grown = new Set(gaining.map((unit) => unit?.name));
  const survivors = new Set(fingerprints(edited.lines, after).values());

  const units = [...fingerprints(lines, before)]
    .filter(([unit, print]) => !unit.test && (touched.has(unit) || grown.has(unit.name)) && !survivors.has(print))
    .map(([unit]) => unit);
  const changed = [...losing, ...gaining].filter((unit) => unit !== undefined);
  return { units, onlyTests: changed.length > 0 && changed.every((unit) => unit.test) };
}

/**
 * SweRank's narrower rule: only a removed line marks, only a function or a direct method of an outermost class, and
 * not on a decorator.
 */
export async function functionsLosingLines(
  lines: readonly string[],
  language: LanguageName,
  edits: readonly Edit[],
): Promise<Unit[]> {
  const owners = await ownersOf(lines, language);
  const marked = removedLines(edits).flatMap((index) => {
    const unit = owners[index];
    if (!unit || !isFunction(unit) || unit.test || unit.name.split(".").length > 2) return [];
    return index < headerIndex(lines, unit) ? [] : [unit];
  });
  return [...new Set(marked)];
}

const SAYS_NOTHING = /^\s*(?:$|\/[/*]|[#*](?: |$)|\*\/)/;

/**
 * The functions whose code `edits` change, at half the cost of `editedUnits`: indentation, not a second parse, tells
 * lines added to a function from a new function after it. Edits of comments do not count.
 */
export async function functionsEdited(
  lines: readonly string[],
  language: LanguageName,
  edits: readonly Edit[],
): Promise<Unit[]> {
  const owners = await ownersOf(lines, language);
  const depth = (line: string) => line.length - line.trimStart().length;
  const losing = removedLines(edits).flatMap((index) => (SAYS_NOTHING.test(lines[index]!) ? [] : [owners[index]]));
  const gaining = edits.flatMap(({ at, added }) => {
    const first = added.find((line) => !SAYS_NOTHING.test(line));
    let above = at - 1;
    while (above > 0 && lines[above]!.trim() === "") above--;
    const unit = owners[above];
    return unit && first && depth(first) > depth(lines[unit.startLine - 1]!) ? [unit] : [];
  });
  return [...new Set([...losing, ...gaining])]
    .flatMap((unit) => (unit && isFunction(unit) && !unit.test ? [unit] : []))
    .sort((a, b) => a.startLine - b.startLine);
}

/** The first line of a function that is past its decorators. */
function headerIndex(lines: readonly string[], unit: Unit): number {
  const name = unit.name.split(".").at(-1)!;
  for (let index = unit.startLine - 1; index < unit.endLine; index++) {
    const line = lines[index]!.trimStart();
    if (line.includes(name) && !line.startsWith("@") && !line.startsWith("#[")) return index;
  }
  return unit.startLine - 1;
}

function removedLines(edits: readonly Edit[]): number[] {
  return edits.flatMap(({ at, removed }) => Array.from({ length: removed }, (_, offset) => at + offset));
}

/** For each line, the outermost function around it, else the innermost unit. The comment above a unit has no owner. */
async function ownersOf(lines: readonly string[], language: LanguageName): Promise<(Unit | undefined)[]> {
  const { units } = await outlineOf(lines.join("\n"), language);
  const owners = new Array<Unit | undefined>(lines.length).fill(units[0]);
  let functionEnd = 0;
  for (const unit of units.slice(1)) {
    if (unit.endLine <= functionEnd) continue;
    owners.fill(undefined, Math.max(functionEnd, unit.commentLine - 1), unit.startLine - 1);
    owners.fill(unit, unit.startLine - 1, unit.endLine);
    if (isFunction(unit)) functionEnd = unit.endLine;
  }
  return owners;
}

/** Each unit's name and own lines, blank ones left out. */
function fingerprints(lines: readonly string[], owners: readonly (Unit | undefined)[]): Map<Unit, string> {
  const prints = new Map<Unit, string>();
  owners.forEach((unit, index) => {
    if (!unit) return;
    const line = lines[index]!.trimEnd();
    prints.set(unit, (prints.get(unit) ?? unit.name) + (line && `\n${line}`));
  });
  return prints;
}
