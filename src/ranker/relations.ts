import { remember } from "../base/memo.ts";
import { codeNames } from "../evidence/code-names.ts";
import { subjectOf } from "../evidence/signals/similar-tests.ts";
import { callsOf } from "../graph/calls.ts";
import { modulesOf } from "../graph/modules.ts";
import { symbolsOf } from "../graph/symbols.ts";
import type { Corpus } from "../index/corpus.ts";
import type { History } from "../index/history.ts";
import type { Column } from "../models/table.ts";
import { folderOf } from "../text/names.ts";
import type { Rows } from "./columns.ts";

/** How candidates bear on each other, by their rows: through a shared group, or along weighted links. */
export type Relation = { readonly name: string; readonly phrase: string } & (
  | { readonly groups: Int32Array }
  | { readonly from: Uint16Array; readonly to: Uint16Array; readonly weights: Float32Array }
);

type Link = readonly [from: number, to: number, weight: number];

/** A file's newest commits show what changes with it now. */
const RECENT_COMMITS = 150;
/** Only the first candidates are sources: they hold nearly all the suspicion that others could get from them. */
const ALIKE = { sources: 60, least: 0.3 };

function grouped(name: string, phrase: string, keys: readonly unknown[]): Relation {
  const numbers = new Map<unknown, number>();
  const groups = Int32Array.from(keys, (key, row) => (key === undefined ? row : remember(numbers, key, () => row)));
  return { name, phrase, groups };
}

function linked(name: string, phrase: string, links: readonly Link[], reversed = false): Relation {
  const ends = (end: 0 | 1) => Uint16Array.from(links, (link) => link[end]);
  const weights = Float32Array.from(links, (link) => link[2]);
  return { name, phrase, from: ends(reversed ? 1 : 0), to: ends(reversed ? 0 : 1), weights };
}

/** Links each of the first rows to those that share enough of its `items`, by their Jaccard index. */
function alike(items: readonly (readonly string[])[]): Link[] {
  const sources = items.slice(0, ALIKE.sources);
  const rowsWith = new Map<string, number[]>();
  for (const own of sources) for (const item of own) rowsWith.set(item, []);
  items.forEach((own, row) => {
    for (let i = 0; i < own.length; i++) rowsWith.get(own[i]!)?.push(row);
  });
  const links: Link[] = [];
  const shared = new Float32Array(items.length);
  sources.forEach((own, from) => {
    shared.fill(0);
    for (const item of own) addTo(shared, rowsWith.get(item)!, 1);
    for (let to = 0; to < shared.length; to++) {
      if (shared[to] === 0 || to === from) continue;
      const likeness = shared[to]! / (own.length + items[to]!.length - shared[to]! + 1);
      if (likeness > ALIKE.least) links.push([from, to, likeness * likeness]);
    }
  });
  return links;
}

function addTo(sums: Float32Array, rows: readonly number[], weight: number): void {
  for (let i = 0; i < rows.length; i++) sums[rows[i]!]! += weight;
}

export function unitRelations(corpus: Corpus, { ids: units, rowOf }: Rows): Relation[] {
  const symbols = symbolsOf(corpus);
  const resolver = callsOf(corpus);
  const names = units.map((unit) => symbols.nameOf(unit) || undefined);
  const listed = new Set(names);
  const calls: Link[] = [];
  const neighbours: Link[] = [];
  units.forEach((unit, row) => {
    for (const { unit: target, certainty } of resolver.callees(unit, listed)) {
      if (rowOf[target]! >= 0) calls.push([row, rowOf[target]!, certainty]);
    }
    for (let other = unit - 1; other <= unit + 1; other += 2) {
      if (corpus.fileOf[other] === corpus.fileOf[unit] && rowOf[other]! >= 0) neighbours.push([row, rowOf[other]!, 1]);
    }
  });
  return [
    grouped(
      "file",
      "is in the same file as",
      units.map((unit) => corpus.fileOf[unit]),
    ),
    grouped(
      "class",
      "is in the same class as",
      units.map((unit) => (corpus.groupOf[unit]! < 0 ? undefined : corpus.groupOf[unit])),
    ),
    grouped("name", "has the same name as", names),
    linked("callee", "is called by", calls),
    linked("caller", "calls", calls, true),
    // Code that was copied and adapted shares most of its calls, and tends to need the same fix.
    linked("twin", "is written like", alike(units.map((unit) => corpus.unit(unit).calls))),
    linked("akin", "is named like", alike(units.map((unit) => [...new Set(codeNames(corpus).ofUnit(unit).parts)]))),
    linked("echo", "holds the same strings as", alike(units.map((unit) => corpus.unit(unit).literals))),
    linked("neighbour", "stands next to", neighbours),
  ];
}

/** For each pair of files, the share of the first one's commits that changed the second too. */
function changedTogether(history: History, paths: readonly string[]): Link[] {
  const changes = paths.map((path) => history.changesOf(path));
  const rowsOf = new Array<number[] | undefined>(history.size);
  changes.forEach((commits, row) => {
    for (let i = 0; i < commits.length; i++) {
      const rows = rowsOf[commits[i]!];
      if (rows) rows.push(row);
      else rowsOf[commits[i]!] = [row];
    }
  });
  const links: Link[] = [];
  const shared = new Float32Array(paths.length);
  changes.forEach((commits, from) => {
    const recent = Math.min(commits.length, RECENT_COMMITS);
    shared.fill(0);
    for (let i = 0; i < recent; i++) {
      addTo(shared, rowsOf[commits[i]!]!, Math.min(1, 4 / history.pathCounts[commits[i]!]!) / (recent + 2));
    }
    for (let to = 0; to < shared.length; to++) {
      if (to !== from && shared[to]! > 0.02) links.push([from, to, shared[to]!]);
    }
  });
  return links;
}

export function fileRelations(corpus: Corpus, history: History | undefined, { ids: files, rowOf }: Rows): Relation[] {
  const modules = modulesOf(corpus);
  const paths = files.map((file) => corpus.files[file]!.path);
  const imports: Link[] = [];
  files.forEach((file, row) => {
    for (const other of modules.importsOf(file)) if (rowOf[other]! >= 0) imports.push([row, rowOf[other]!, 1]);
  });
  return [
    grouped("folder", "is in the same folder as", paths.map(folderOf)),
    grouped(
      "namesake",
      "is named like",
      files.map((file) => subjectOf(modules.stepsOf(file).at(-1)!) || undefined),
    ),
    linked("imported", "is imported by", imports),
    linked("importer", "imports", imports, true),
    linked("together", "often changes with", history ? changedTogether(history, paths) : []),
  ];
}

export const RELATED = "related";

/** The columns of the second pass that are silent without history. */
export const NEEDS_HISTORY = [`${RELATED}/together`];

/** Per relation: how much of the first ranking's suspicion lies on each candidate's relatives. */
export function relatedColumns(relations: readonly Relation[], shares: Float64Array): Column[] {
  return relations.map((relation) => {
    let sums = new Float64Array(shares.length);
    if ("groups" in relation) {
      for (let row = 0; row < shares.length; row++) sums[relation.groups[row]!]! += shares[row]!;
      sums = shares.map((share, row) => Math.max(0, sums[relation.groups[row]!]! - share));
    } else {
      const { from, to, weights } = relation;
      for (let i = 0; i < from.length; i++) sums[to[i]!]! += shares[from[i]!]! * weights[i]!;
    }
    return { name: `${RELATED}/${relation.name}`, values: sums.map(Math.sqrt) };
  });
}

/** The most suspicious relative of a row. */
export function closestRelative(relation: Relation, shares: Float64Array, row: number): number | undefined {
  let closest: number | undefined;
  const weigh = (other: number) => {
    if (closest === undefined || shares[other]! > shares[closest]!) closest = other;
  };
  if ("groups" in relation) {
    const { groups } = relation;
    for (let other = 0; other < groups.length; other++)
      if (other !== row && groups[other] === groups[row]) weigh(other);
  } else {
    for (let i = 0; i < relation.to.length; i++) if (relation.to[i] === row) weigh(relation.from[i]!);
  }
  return closest;
}
