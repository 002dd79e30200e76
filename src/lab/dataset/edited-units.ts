import { indentOf, isCode } from "../../code/code-line.ts";
import { type LanguageName, languageOf } from "../../code/languages.ts";
import { isFunction, isStretch, type Unit } from "../../code/outline.ts";
import { outlineOf } from "../../code/parse.ts";
import { readOutline } from "../../code/read-outline.ts";
import { isNotebook, notebookAsScript } from "../../text/notebook.ts";
import { applyEdits, type Edit } from "./edits.ts";

/** A file's lines and their units. */
export interface Version {
  readonly lines: readonly string[];
  readonly units: readonly Unit[];
}

/** A file before and after some edits. `added` are the indices of the new lines. */
export interface FileRevision {
  readonly edits: readonly Edit[];
  readonly before: Version;
  readonly after: Version;
  readonly added: readonly number[];
}

export async function revisionOf(
  path: string,
  lines: readonly string[],
  edits: readonly Edit[],
): Promise<FileRevision> {
  const versionOf = async (own: readonly string[]): Promise<Version> => {
    // An edit of a notebook's outputs changes no place.
    const text = isNotebook(path) ? notebookAsScript(own.join("\n")) : own.join("\n");
    return { lines: text.split("\n"), units: (await readOutline(text, path, languageOf(path, text))).units };
  };
  const edited = applyEdits(lines, edits);
  return { edits, before: await versionOf(lines), after: await versionOf(edited.lines), added: edited.added };
}

/**
 * The functions, classes and module whose own lines the edits change; test code is left out. A diff cannot tell lines appended to a
 * function from a new function after it, and may draw a new function as starting inside its neighbour. So the edited
 * file is parsed too, and a unit counts when an edit touches it and it does not come out the same.
 */
export function editedUnits(revision: FileRevision): { units: Unit[]; onlyTests: boolean } {
  const { edits, added } = revision;
  const [{ lines }, edited] = [revision.before, revision.after];
  const before = ownersIn(revision.before);
  const after = ownersIn(edited);

  const losing = removedLines(edits).flatMap((index) => (lines[index]!.trim() ? [before[index]] : []));
  const gaining = added.flatMap((index) => (edited.lines[index]!.trim() ? [after[index]] : []));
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
  const losing = removedLines(edits).flatMap((index) => (isCode(lines[index]!) ? [owners[index]] : []));
  const gaining = edits.flatMap(({ at, added }) => {
    const first = added.find(isCode);
    let above = at - 1;
    while (above > 0 && lines[above]!.trim() === "") above--;
    const unit = owners[above];
    return unit && first && indentOf(first) > indentOf(lines[unit.startLine - 1]!) ? [unit] : [];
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

async function ownersOf(lines: readonly string[], language: LanguageName): Promise<(Unit | undefined)[]> {
  return ownersIn({ lines, units: (await outlineOf(lines.join("\n"), language)).units });
}

/** For each line, the function around it, else the innermost container. The comment above a unit has no owner. */
function ownersIn({ lines, units }: Version): (Unit | undefined)[] {
  const owners = new Array<Unit | undefined>(lines.length).fill(units[0]);
  let functionEnd = 0;
  for (const unit of units.slice(1)) {
    if (unit.endLine <= functionEnd || isStretch(unit)) continue;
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
