import type { Query } from "../../evidence/query.ts";
import { hierarchyOf } from "../../graph/hierarchy.ts";
import type { Corpus } from "../../index/corpus.ts";
import { unitsAt } from "../../index/find-units.ts";
import { rankBm25 } from "../../pipelines/bm25.ts";
import { isTestUnit } from "../../ranker/candidates.ts";
import { type PointedRow, pointedRows } from "../../ranker/pointers.ts";
import { measure, type Shortlist, shortlistOf } from "../../ranker/shortlist.ts";
import { ownerName } from "../../text/names.ts";
import { formatLabel, type UnitName } from "../dataset/instance.ts";
import type { Labelled } from "../evaluate/gold.ts";
import { type Judgement, judge, type RankedLabels } from "../evaluate/metrics.ts";

/** A candidate's label. Published lists of functions say nothing of classes and top-level code, nor most of tests. */
export const Label = { unknown: -1, kept: 0, edited: 1 } as const;

/** One issue, with all that fitting and validating need and no repository. */
export interface Example {
  readonly id: string;
  readonly repo: string;
  readonly language: string;
  readonly withTests: boolean;
  readonly shortlist: Shortlist;
  readonly unitLabels: Int8Array;
  readonly fileLabels: Int8Array;
  /** Per unit's row: `path:name` for a function, and the number of its class or -1. */
  readonly functions: readonly (string | undefined)[];
  readonly classes: Int32Array;
  readonly editedClasses: readonly number[];
  readonly paths: readonly string[];
  readonly pointers: { readonly units: readonly PointedRow[]; readonly files: readonly PointedRow[] };
  /** What the fix edited, as far as it can be listed at all. */
  readonly gold: RankedLabels;
  readonly baseline: Judgement;
}

function labelledUnits(corpus: Corpus, { startLine, ...place }: UnitName & { startLine?: number }): number[] {
  return unitsAt(corpus, place).filter(
    (unit) => corpus.searched[unit] && (startLine === undefined || corpus.unit(unit).startLine === startLine),
  );
}

/** A published label that names a bare class is scored as its constructor, but as often stands for a field. */
function isInDoubt({ instance }: Labelled, { path, name }: UnitName): boolean {
  const listed = instance.edit_functions ?? [];
  return !listed.includes(formatLabel({ path, name })) && listed.includes(formatLabel({ path, name: ownerName(name) }));
}

export function editedUnits(corpus: Corpus, issue: Labelled): number[] {
  const { functions, outside } = issue.labels;
  return [...functions.filter((place) => !isInDoubt(issue, place)), ...outside].flatMap((place) =>
    labelledUnits(corpus, place),
  );
}

export function exampleOf(query: Query, issue: Labelled): Example | undefined {
  const { corpus } = query;
  const { instance, labels } = issue;
  const editedFiles = labels.files.flatMap((path) => corpus.fileAt(path) ?? []).filter((file) => corpus.listOf(file));
  const isTestFile = (file: number) => corpus.files[file]!.role === "test";
  if (editedFiles.every(isTestFile) && !(corpus.withTests && editedFiles.length > 0)) return undefined;

  const measured = measure(query);
  const shortlist = shortlistOf(query);
  const { units, files } = shortlist;
  const edited = editedUnits(corpus, issue);
  const knowsFunctions = labels.source === "patch" || instance.edit_functions != null;
  const knowsTests = labels.source === "published";
  const labelOf = (isEdited: boolean, isKnown: boolean) =>
    isEdited ? Label.edited : isKnown ? Label.kept : Label.unknown;
  const isKnown = (unit: number) =>
    knowsFunctions &&
    (corpus.isFunction(unit) || labels.source === "patch") &&
    (knowsTests || !isTestUnit(corpus, unit));
  const placeOf = (unit: number) => formatLabel({ path: corpus.pathOf(unit), name: corpus.unit(unit).name });
  const pathOf = (file: number) => corpus.files[file]!.path;
  const classOf = (unit: number) => hierarchyOf(corpus).classOf(unit) ?? -1;

  const functions = edited.filter((unit) => corpus.isFunction(unit));
  const listed = editedFiles.filter((file) => corpus.listOf(file) === "files");
  const gold = {
    functions: [...new Set(functions.map(placeOf))],
    files: functions.length > 0 ? [...new Set(functions.map((unit) => corpus.pathOf(unit)))] : listed.map(pathOf),
  };
  const baseline = rankBm25(query);
  return {
    id: instance.instance_id,
    repo: instance.repo,
    language: instance.language ?? "unknown",
    withTests: corpus.withTests,
    shortlist,
    unitLabels: Int8Array.from(units.ids, (unit) => labelOf(edited.includes(unit), isKnown(unit))),
    fileLabels: Int8Array.from(files.ids, (file) =>
      labelOf(editedFiles.includes(file), knowsTests || !isTestFile(file)),
    ),
    functions: units.ids.map((unit) => (corpus.isFunction(unit) ? placeOf(unit) : undefined)),
    classes: Int32Array.from(units.ids, classOf),
    editedClasses: edited.map(classOf),
    paths: files.ids.map(pathOf),
    pointers: {
      units: pointedRows(measured, units.ids),
      files: pointedRows(measured, files.ids, corpus.fileOf),
    },
    gold,
    baseline: judge(
      {
        functions: baseline.functions.slice(0, 500).map(({ unit }) => placeOf(unit!)),
        files: baseline.files.map(({ file }) => pathOf(file)),
      },
      gold,
    ),
  };
}
