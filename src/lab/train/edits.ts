// What a fix edited, as the numbers of a corpus's units and files.

import type { Corpus } from "../../index/corpus.ts";
import { unitsAt } from "../../index/find-units.ts";
import type { Revision } from "../../repository/snapshot.ts";
import { ownerName } from "../../text/names.ts";
import { formatLabel, type Instance } from "../dataset/instance.ts";
import { editedPlacesOf, type FunctionLabel, type PlaceLabel } from "../dataset/marks.ts";
import { patchLabels } from "../dataset/patch-labels.ts";
import { publishedIn, publishedLabels } from "../dataset/published-labels.ts";
import type { ReadableFiles } from "../dataset/sources.ts";

export interface Edits {
  /** The places whose code changes, each with its edited lines if a patch gives them. */
  readonly places: ReadonlyMap<number, readonly number[]>;
  readonly files: readonly number[];
  /** What a fix only brings along, such as an import or a comment. Finding it is neither right nor wrong. */
  readonly incidentalPlaces: readonly number[];
  readonly incidentalFiles: readonly number[];
}

function placeAt(corpus: Corpus, { path, kind, startLine }: PlaceLabel): number[] {
  const file = corpus.fileAt(path);
  const isIt = (unit: number) => corpus.kindOf(unit) === kind && corpus.unit(unit).startLine === startLine;
  return file === undefined ? [] : corpus.unitsOf(file).filter((unit) => corpus.ranked[unit] && isIt(unit));
}

function functionsNamed(corpus: Corpus, { startLine, ...name }: FunctionLabel): number[] {
  const isIt = (unit: number) => startLine === undefined || corpus.unit(unit).startLine === startLine;
  return unitsAt(corpus, name).filter((unit) => corpus.ranked[unit] && corpus.isFunction(unit) && isIt(unit));
}

/** A published label that names a bare class is scored as its constructor, but as often stands for a field. */
function isInDoubt(instance: Instance, { path, name }: FunctionLabel): boolean {
  const listed = instance.edit_functions ?? [];
  return !listed.includes(formatLabel({ path, name })) && listed.includes(formatLabel({ path, name: ownerName(name) }));
}

function filesAt(corpus: Corpus, paths: readonly string[]): number[] {
  return paths.flatMap((path) => corpus.fileAt(path) ?? []).filter((file) => corpus.listOf(file));
}

async function publishedEdits(instance: Instance, corpus: Corpus, snapshot: ReadableFiles): Promise<Edits> {
  const { paths, names } = publishedIn(instance);
  const { files, functions } = await publishedLabels([...paths], names, snapshot);
  const unitsOf = (inDoubt: boolean) =>
    functions
      .filter((label) => isInDoubt(instance, label) === inDoubt)
      .flatMap((label) => functionsNamed(corpus, label));
  return {
    places: new Map(unitsOf(false).map((unit) => [unit, []])),
    files: filesAt(corpus, files),
    incidentalPlaces: unitsOf(true),
    incidentalFiles: [],
  };
}

async function patchEdits(patch: string, corpus: Corpus, snapshot: ReadableFiles): Promise<Edits> {
  const eligible = new Set(corpus.files.filter(({ role }) => role !== "test").map(({ path }) => path));
  const marks = await patchLabels(patch, snapshot, eligible);
  const { places = [], followedByNewCode = [] } = marks;
  const files = filesAt(corpus, marks.files);
  const additions = [...places.filter(({ change }) => change === "addition"), ...followedByNewCode];
  const edited = editedPlacesOf(marks);
  const paths = new Set([...edited, ...additions].map(({ path }) => path));
  return {
    places: new Map(edited.flatMap((place) => placeAt(corpus, place).map((unit) => [unit, place.lines] as const))),
    files: files.filter((file) => paths.has(corpus.files[file]!.path)),
    incidentalPlaces: [...places, ...followedByNewCode].flatMap((place) => placeAt(corpus, place)),
    incidentalFiles: files,
  };
}

/** A patch says more than published lists do, so it comes first. */
export function editsOf(instance: Instance, corpus: Corpus, { read }: Revision): Promise<Edits> {
  const snapshot = { files: corpus.files, read };
  return instance.patch ? patchEdits(instance.patch, corpus, snapshot) : publishedEdits(instance, corpus, snapshot);
}
