import { deserialize, serialize } from "node:v8";
import type { Unit } from "../../code/outline.ts";
import type { Query } from "../../evidence/query.ts";
import { hierarchyOf } from "../../graph/hierarchy.ts";
import type { Corpus, IndexedFile } from "../../index/corpus.ts";
import type { ListName, RetrievalWeights } from "../../models/ranker.ts";
import { rankBm25 } from "../../pipelines/bm25.ts";
import { isTestUnit } from "../../ranker/retrieval.ts";
import { type CandidateList, type Shortlist, shortlistOf } from "../../ranker/shortlist.ts";
import type { Instance } from "../dataset/instance.ts";
import type { Edits } from "./edits.ts";
import { type EditedIds, type Ranks, ranksOf } from "./figures.ts";
import { type LineExample, lineExamplesOf } from "./fit-lines.ts";
import type { Issue } from "./issues.ts";
import { type PackedTable, packed, unpacked } from "./packed-table.ts";

/** A candidate's label. Published lists of functions say nothing of other places, nor most patches of tests. */
export const Label = { unknown: -1, kept: 0, edited: 1 } as const;

export type PackedList = Omit<CandidateList, "table"> & { readonly table: PackedTable; readonly labels: Int8Array };

/** Where a candidate's text can be read again. */
export interface PlaceSource {
  readonly file: IndexedFile;
  readonly unit: Pick<Unit, "kind" | "name" | "startLine" | "endLine" | "commentLine">;
}

/** One issue, with all that fitting and validating need and no repository. */
export interface Example extends Omit<Shortlist, "units" | "files"> {
  readonly id: string;
  readonly repo: string;
  readonly commit: string;
  readonly report: string;
  /** Whether the report is a commit's message. */
  readonly isMined: boolean;
  /** Whether its labels come from a patch, and so cover places of every kind. */
  readonly isFromPatch: boolean;
  /** Of the place with most edited lines. */
  readonly language: string;
  readonly kind: string | undefined;
  readonly units: PackedList;
  readonly files: PackedList;
  /** Whether it is a candidate or not. */
  readonly edited: EditedIds;
  readonly baseline: Ranks;
  readonly lines: readonly LineExample[];
  /** A `PlaceSource` for each unit's row, serialized, since as objects they would fill the heap. */
  readonly sources: Uint8Array;
}

export function shortlistIn(example: Example): Shortlist {
  const [units, files] = [example.units, example.files].map((list) => ({ ...list, table: unpacked(list.table) }));
  return { ...example, units: units!, files: files! };
}

export function sourcesIn({ sources }: Example): PlaceSource[] {
  return deserialize(sources);
}

function sourceOf(corpus: Corpus, unit: number): PlaceSource {
  const { kind, name, startLine, endLine, commentLine } = corpus.unit(unit);
  return { file: corpus.files[corpus.fileOf[unit]!]!, unit: { kind, name, startLine, endLine, commentLine } };
}

function editedIds(corpus: Corpus, { places, files }: Edits): EditedIds {
  const ownersOf = (ownerOf: (unit: number) => number | undefined) => [
    ...new Set([...places.keys()].flatMap((unit) => ownerOf(unit) ?? [])),
  ];
  return {
    places: [...places.keys()],
    functions: ownersOf((unit) => corpus.functionOf(unit)),
    classes: ownersOf((unit) => hierarchyOf(corpus).classOf(unit)),
    files: files.filter((file) => corpus.listOf(file) === "files"),
    tests: files.filter((file) => corpus.listOf(file) === "tests"),
  };
}

function labelsOf(corpus: Corpus, instance: Instance, edits: Edits, { units, files }: Shortlist) {
  const isPatch = Boolean(instance.patch);
  const labelOf = (isEdited: boolean, isKnown: boolean) =>
    isEdited ? Label.edited : isKnown ? Label.kept : Label.unknown;
  const isKnownUnit = (unit: number) =>
    !edits.incidentalPlaces.includes(unit) &&
    (isPatch ? !isTestUnit(corpus, unit) : instance.edit_functions != null && corpus.isFunction(unit));
  const isKnownFile = (file: number) =>
    !edits.incidentalFiles.includes(file) && !(isPatch && corpus.files[file]!.role === "test");
  return {
    units: Int8Array.from(units.ids, (unit) => labelOf(edits.places.has(unit), isKnownUnit(unit))),
    files: Int8Array.from(files.ids, (file) => labelOf(edits.files.includes(file), isKnownFile(file))),
  };
}

export async function exampleOf(
  query: Query,
  edits: Edits,
  { instance, commit }: Issue,
  weights: RetrievalWeights,
): Promise<Example | undefined> {
  const { corpus } = query;
  const edited = editedIds(corpus, edits);
  if (edited.files.length === 0) return undefined;

  const shortlist = shortlistOf(query, weights);
  const labels = labelsOf(corpus, instance, edits, shortlist);
  const [main] = edited.places.toSorted((a, b) => edits.places.get(b)!.length - edits.places.get(a)!.length);
  const mainFile = corpus.files[main === undefined ? edited.files[0]! : corpus.fileOf[main]!]!;
  const baseline = rankBm25(query);
  return {
    ...shortlist,
    id: instance.instance_id,
    repo: instance.repo,
    commit,
    report: instance.problem_statement,
    isMined: instance.report_source === "commit",
    isFromPatch: Boolean(instance.patch),
    language: mainFile.language ?? "no grammar",
    kind: main === undefined ? undefined : corpus.kindOf(main),
    units: { ...shortlist.units, table: packed(shortlist.units.table), labels: labels.units },
    files: { ...shortlist.files, table: packed(shortlist.files.table), labels: labels.files },
    edited,
    baseline: ranksOf(edited, (list: ListName) => baseline[list].map(({ unit, file }) => unit ?? file)),
    lines: await lineExamplesOf(query, edits),
    sources: serialize(shortlist.units.ids.map((unit) => sourceOf(corpus, unit))),
  };
}
