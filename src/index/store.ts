import { randomUUID } from "node:crypto";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { quietly } from "../base/errors.ts";
import { writeAtomically } from "../base/write-file.ts";
import { evict } from "../cache/eviction.ts";
import { Recent } from "../cache/recent.ts";
import { type EntryAddress, type Numbering, numberingOf } from "./numbering.ts";
import { combine, type Draft, type DraftSlice, type Segment, sizeOf } from "./segment.ts";
import { encodeSegment, readEntries, readSegment } from "./segment-file.ts";
import { Shelf } from "./shelf.ts";
import { View } from "./view.ts";

/** Segments stop growing here, which bounds the memory of a merge and the work lost to an interruption. */
const FULL_POSTINGS = 4_000_000;
/** A view may draw on this many small or mostly dead segments before their live entries are merged. */
const SCATTER = 8;
const SUFFIX = ".segment";

/** A list less the items at some positions. */
export function without<T>(list: readonly T[], positions: ReadonlySet<number>): readonly T[] {
  return positions.size === 0 ? list : list.filter((_, position) => !positions.has(position));
}

/** Makes the entries at these positions of the wanted list, handing them over in drafts. It may leave some out. */
export type Builder = (missing: readonly number[], add: (draft: Draft) => Promise<void>) => Promise<void>;

/** Names a new segment, and points `places` at it. */
function adopt(segment: Segment, places: Map<string, EntryAddress | undefined>, segments: Map<string, Segment>) {
  const name = randomUUID() + SUFFIX;
  segments.set(name, segment);
  for (const [entry, key] of segment.entries.entries()) places.set(key, { segment, entry });
  return name;
}

/**
 * A folder of immutable segments, shared without locks: files appear whole or not at all, and whatever is missing or
 * damaged when it is wanted is built again.
 */
export class Store {
  /** Why the last segment could not be saved, if so. */
  writeFailure: string | undefined;
  private readonly folder: string;
  private readonly shelf: Shelf;
  private readonly recent: Recent<Numbering & { readonly names: readonly string[] }>;
  /** The segments of the last view. */
  private loaded = new Map<string, Segment>();

  constructor(folder: string) {
    this.folder = folder;
    this.shelf = new Shelf(this.folder, SUFFIX, readEntries);
    this.recent = new Recent(folder, "numbering");
  }

  /** A view of the wanted entries, and the positions of those that it lacks. Equal keys stand for equal lists. */
  async view(
    key: string | undefined,
    wanted: () => readonly string[],
    build: Builder,
  ): Promise<{ view: View; absent: ReadonlySet<number> }> {
    const known = this.recent.recall(key);
    const taken = await Promise.all(known?.names.map((name) => this.take(name)) ?? []);
    if (known && taken.every((segment) => segment !== undefined)) {
      this.loaded = new Map(taken.map((segment, i) => [known.names[i]!, segment]));
      return { view: new View(taken, known), absent: new Set() };
    }
    const places = await this.place(wanted(), build);
    const absent = new Set([...places.keys()].filter((position) => !places[position]));
    const used = [...this.loaded.values()];
    const found = places.filter((place) => place !== undefined);
    const numbering = numberingOf(used, found);
    if (absent.size === 0) await this.recent.keep(key, { ...numbering, names: [...this.loaded.keys()] });
    return { view: new View(used, numbering), absent };
  }

  /** Finds or builds each entry, and loads the segments that hold them. */
  private async place(wanted: readonly string[], build: Builder): Promise<(EntryAddress | undefined)[]> {
    const places = new Map<string, EntryAddress | undefined>();
    for (const entry of wanted) places.set(entry, undefined);
    const segments = await this.locate(places);
    const before = new Set(segments.keys());

    const asked = new Set<string>();
    const missing = [...wanted.keys()].filter((i) => {
      const entry = wanted[i]!;
      return !places.get(entry) && !asked.has(entry) && asked.add(entry);
    });
    if (missing.length > 0) {
      const batch = this.batch(places, segments);
      await build(missing, async (draft) => {
        if (draft.isTentative) adopt({ ...combine([{ draft }]), isTentative: true }, places, segments);
        else await batch.add({ draft });
      });
      await batch.flush();
    }
    await this.compact(places, segments);
    this.loaded = segments;
    const written = [...segments].reduce((sum, [name, segment]) => sum + (before.has(name) ? 0 : sizeOf(segment)), 0);
    const inUse = new Set(Array.from(segments.keys(), (name) => join(this.folder, name)));
    if (written > 0) evict(this.folder, inUse, { written });
    return wanted.map((entry) => places.get(entry));
  }

  /** A segment, unless it is gone or damaged. */
  private async take(name: string): Promise<Segment | undefined> {
    const path = join(this.folder, name);
    // The time of last use decides what is evicted.
    quietly(() => utimesSync(path, new Date(), new Date()));
    return this.loaded.get(name) ?? readSegment(path).catch(() => this.shelf.remove(name));
  }

  /** Fills `places` from as few and as live segments as a greedy choice finds. */
  private async locate(places: Map<string, EntryAddress | undefined>): Promise<Map<string, Segment>> {
    const offers = Array.from(
      this.shelf.list(this.loaded, ({ entries }) => entries),
      ([name, entries]) => {
        let live = 0;
        for (const entry of entries) if (places.has(entry)) live++;
        return { name, entries, worth: (live * live) / entries.length };
      },
    );
    const segments = new Map<string, Segment>();
    for (const { name, entries } of offers.filter((offer) => offer.worth > 0).sort((a, b) => b.worth - a.worth)) {
      if (!entries.some((entry) => places.has(entry) && !places.get(entry))) continue;
      const segment = await this.take(name);
      if (!segment) continue;
      segments.set(name, segment);
      segment.entries.forEach((key, entry) => {
        if (places.has(key) && !places.get(key)) places.set(key, { segment, entry });
      });
    }
    return segments;
  }

  /** Gathers selections into new segments, and points `places` at those. */
  private batch(places: Map<string, EntryAddress | undefined>, segments: Map<string, Segment>) {
    let pending: DraftSlice[] = [];
    const flush = async () => {
      const selections = pending;
      pending = [];
      if (!selections.some(({ draft, entries = draft.entries }) => entries.length > 0)) return;
      const segment = combine(selections);
      const name = adopt(segment, places, segments);
      try {
        await writeAtomically(join(this.folder, name), encodeSegment(segment), { private: true });
        this.writeFailure = undefined;
      } catch (error) {
        this.writeFailure = (error as Error).message;
      }
    };
    const add = async (selection: DraftSlice) => {
      pending.push(selection);
      if (pending.reduce((sum, { draft }) => sum + draft.keys.length, 0) >= FULL_POSTINGS) await flush();
    };
    return { add, flush };
  }

  /** Copies live entries out of small and mostly dead segments, once those slow a query down. */
  private async compact(places: Map<string, EntryAddress | undefined>, segments: Map<string, Segment>): Promise<void> {
    const saved = [...segments].filter(([, { isTentative }]) => !isTentative);
    const used = saved.map(([name, segment]) => {
      const entries = [...segment.entries.keys()].filter((i) => places.get(segment.entries[i]!)?.segment === segment);
      const live = (segment.keys.length * entries.length) / segment.entries.length;
      return { name, draft: segment, entries, live, dead: segment.keys.length - live };
    });
    const allLive = used.reduce((sum, { live }) => sum + live, 0);
    const poor = used.filter(({ live, dead }) => dead > live || live < Math.min(allLive, FULL_POSTINGS) / 4);
    if (poor.length <= SCATTER && poor.reduce((sum, { dead }) => sum + dead, 0) <= 2 * allLive) return;

    const batch = this.batch(places, segments);
    for (const selection of poor) await batch.add(selection);
    await batch.flush();
    for (const { name, dead } of poor) {
      segments.delete(name);
      if (dead === 0 && !this.writeFailure) this.shelf.remove(name);
    }
  }
}
