// The one ordering of a shortlist. It reads plain data only, so training validates exactly what users get.
import type { ListModels, ListName } from "../models/ranker.ts";
import { type Promoted, pointersToFiles, promote } from "./pointers.ts";
import { scoreShortlist } from "./scoring.ts";
import type { Shortlist } from "./shortlist.ts";

/** A hit of a list. A function or a class stands where its best place does, and `row` is that place's. */
export interface Entry {
  /** Of the unit or the file. */
  readonly id: number;
  readonly row: number;
  readonly isTest: boolean;
  /** Its share of the list's suspicion, with that of all its places. */
  readonly totalShare: number;
}

export interface Ordering {
  readonly shortlist: Shortlist;
  readonly scored: Readonly<Record<"units" | "files", Promoted>>;
  /** Best first. */
  readonly lists: Readonly<Record<ListName, readonly Entry[]>>;
}

export function levelOf(list: ListName): "units" | "files" {
  return list === "files" || list === "tests" ? "files" : "units";
}

export function orderingOf(models: ListModels, shortlist: Shortlist): Ordering {
  const { units, files, fileRows, pointers, functionOf, classOf, withTests } = shortlist;
  const raw = scoreShortlist(models, shortlist);
  const ofUnits = promote(raw.units, units.sourceCount, pointers);
  const scored = { units: ofUnits, files: promote(raw.files, files.sourceCount, pointersToFiles(ofUnits, fileRows)) };

  /** One entry for each owner of some rows. Ids follow paths and lines, so they break ties. */
  const listOf = (level: "units" | "files", ownerOf: ArrayLike<number>): Entry[] => {
    const { ids, sourceCount } = shortlist[level];
    const { scores, shares } = scored[level];
    const entries = new Map<number, Entry>();
    for (const row of [...ids.keys()].sort((a, b) => scores[b]! - scores[a]! || ids[a]! - ids[b]!)) {
      const id = ownerOf[row]!;
      if (id < 0) continue;
      const entry = entries.get(id) ?? { id, row, isTest: row >= sourceCount, totalShare: 0 };
      entries.set(id, { ...entry, totalShare: entry.totalShare + shares[row]! });
    }
    return [...entries.values()];
  };
  const allFiles = listOf("files", files.ids);
  const lists = {
    places: listOf("units", units.ids),
    functions: listOf("units", functionOf),
    classes: listOf("units", classOf),
    files: allFiles.filter(({ isTest }) => withTests || !isTest),
    tests: allFiles.filter(({ isTest }) => !withTests && isTest),
  };
  return { shortlist, scored, lists };
}
