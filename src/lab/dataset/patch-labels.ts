import { parsePatch, type StructuredPatchHunk } from "diff";
import { WherefixError } from "../../base/errors.ts";
import { languageOf } from "../../code/languages.ts";
import { isFunction } from "../../code/outline.ts";
import { editedPlaces } from "./edited-places.ts";
import { editedUnits, functionsLosingLines, revisionOf } from "./edited-units.ts";
import { placeHunks } from "./edits.ts";
import type { UnitName } from "./instance.ts";
import type { EditedPlace, FunctionLabel, Marks, PlaceLabel } from "./marks.ts";
import { type ReadableFiles, readSources } from "./sources.ts";

/** What a unified diff changes in the `eligible` files of the snapshot that it applies to. New files mark nothing. */
export async function patchLabels(
  patch: string,
  snapshot: ReadableFiles,
  eligible: ReadonlySet<string>,
  removedLinesOnly = false,
): Promise<Marks> {
  const hunksIn = hunksByPath(patch, eligible);
  const sources = await readSources(snapshot, [...hunksIn.keys()]);
  const files: string[] = [];
  const functions: FunctionLabel[] = [];
  const outside: UnitName[] = [];
  const unresolved: string[] = [];
  const places: EditedPlace[] = [];
  const followedByNewCode: PlaceLabel[] = [];

  for (const [path, source] of sources) {
    const lines = source.split("\n");
    const { edits, unplaced } = placeHunks(lines, hunksIn.get(path)!);
    if (unplaced > 0) unresolved.push(path);
    const language = languageOf(path, source);
    if (removedLinesOnly) {
      const units = language ? await functionsLosingLines(lines, language, edits) : [];
      for (const { name, startLine } of units) functions.push({ path, name, startLine });
      if (units.length > 0) files.push(path);
      continue;
    }
    const revision = await revisionOf(path, lines, edits);
    const { units, onlyTests } = editedUnits(revision);
    // Benchmarks label functions only where a grammar finds them.
    for (const unit of language ? units : []) {
      if (isFunction(unit)) functions.push({ path, name: unit.name, startLine: unit.startLine });
      else outside.push({ path, name: unit.name });
    }
    if (!onlyTests) files.push(path);
    const marks = editedPlaces(path, revision, units.filter(isFunction));
    places.push(...marks.places);
    followedByNewCode.push(...marks.followedByNewCode);
  }
  return { files, functions, outside, unresolved, ...(!removedLinesOnly && { places, followedByNewCode }) };
}

function hunksByPath(patch: string, eligible: ReadonlySet<string>): Map<string, StructuredPatchHunk[]> {
  const hunksIn = new Map<string, StructuredPatchHunk[]>();
  for (const { oldFileName = "", newFileName = "", hunks, isGit, isCopy, isCreate } of parse(patch)) {
    const prefixed = oldFileName.startsWith("a/") && (isGit || !newFileName.startsWith("a/"));
    const path = prefixed ? oldFileName.slice(2) : oldFileName;
    if (isCopy || isCreate || hunks.length === 0 || !eligible.has(path)) continue;
    hunksIn.set(path, [...(hunksIn.get(path) ?? []), ...hunks]);
  }
  return hunksIn;
}

function parse(patch: string) {
  try {
    return parsePatch(patch.replaceAll("\r\n", "\n"));
  } catch (cause) {
    const message = `The patch is not a unified diff (${(cause as Error).message}). Mend it, or list edit_functions.`;
    throw new WherefixError("invalid-data", message, { cause });
  }
}
