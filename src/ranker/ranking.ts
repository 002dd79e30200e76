import type { Finding } from "../evidence/signal.ts";
import { hierarchyOf } from "../graph/hierarchy.ts";
import type { Corpus } from "../index/corpus.ts";
import type { ListName } from "../models/ranker.ts";
import type { RerankerName } from "../options/llm.ts";
import type { Shortlist } from "./shortlist.ts";

/** Evidence whose spans are still offsets into the report's cleaned text. */
export interface Weighed extends Finding {
  readonly signal: string;
  readonly weight: number;
}

/** A unit or a file in a ranking. */
export interface Ranked {
  readonly file: number;
  /** Absent for a file. */
  readonly unit?: number;
  readonly score: number;
  readonly confidence: number | null;
  /** The lines of a place that a language model pointed at. */
  readonly focus?: readonly number[];
  /** Asked only of the hits that are shown, with the lines of their file. */
  explain(lines: readonly string[]): Weighed[];
  /** For each line of a place: what a later stage adds to the logarithm of its chance. */
  lineBonus?(): ArrayLike<number>;
}

/** What a language model was asked for one result. */
export interface Reranking {
  readonly model: string;
  readonly method: RerankerName;
  /** Replies that were used, and how many of those came from the cache. */
  readonly calls: number;
  readonly cachedCalls: number;
  /** As the server counted them, or else estimated. A cached reply counts with what it once took. */
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** Why the endpoint failed. The lists are then those of the first ranking. */
  readonly error?: string;
}

/** A commit that may have brought the fault in. */
export interface SuspectCommit {
  readonly id: string;
  readonly subject: string;
  /** In ISO 8601. */
  readonly date: string;
  /** Its share of all the places' suspicion. */
  readonly share: number;
  readonly reasons: readonly string[];
}

/** What a stage gives: five whole lists, best first. */
export type Ranking = Readonly<Record<ListName, readonly Ranked[]>> & {
  readonly warnings?: readonly string[];
  readonly query?: readonly string[];
  readonly llm?: Reranking;
  readonly commits?: readonly SuspectCommit[];
  /** From the learned ranker, for a later stage that adds evidence to it. */
  readonly shortlist?: Shortlist;
};

export const EMPTY_RANKING: Ranking = { places: [], functions: [], classes: [], files: [], tests: [] };

/** The chance that the fix edits the best place or, if that is more, the best file; `null` where there is none. */
export function leadingChance(
  lists: Record<"places" | "files", readonly Partial<Pick<Ranked, "confidence">>[]>,
): number | null {
  const chances = [lists.places[0], lists.files[0]].flatMap((hit) => hit?.confidence ?? []);
  return chances.length > 0 ? Math.max(...chances) : null;
}

/** Best first; numbers follow paths and lines, so they break ties. */
export function byScore(
  a: Pick<Ranked, "score" | "file" | "unit">,
  b: Pick<Ranked, "score" | "file" | "unit">,
): number {
  return b.score - a.score || a.file - b.file || (a.unit ?? 0) - (b.unit ?? 0);
}

/** The classes of some ranked units, each with the first of its members there, itself included. */
export function classesOf<T extends { readonly unit?: number }>(corpus: Corpus, units: readonly T[]): Map<number, T> {
  const classes = new Map<number, T>();
  for (const member of units) {
    const owner = hierarchyOf(corpus).classOf(member.unit!);
    if (owner !== undefined && !classes.has(owner)) classes.set(owner, member);
  }
  return classes;
}

/** The hit of a class or a function, which stands where its best place does. */
export function asOwner(corpus: Corpus, unit: number, member: Ranked): Ranked {
  const file = corpus.fileOf[unit]!;
  return corpus.placeOf(unit) === member.unit ? { ...member, unit } : standingFor(corpus, file, unit, member);
}

/** The functions of some ranked places. One stands where its closure does, if that comes first. */
export function functionsOf<T extends Ranked>(corpus: Corpus, places: readonly T[]): T[] {
  const seen = new Set<number>();
  return places.flatMap((place) => {
    const unit = corpus.functionOf(place.unit!);
    if (unit === undefined || seen.has(unit)) return [];
    seen.add(unit);
    return { ...place, ...asOwner(corpus, unit, place) };
  });
}

/** The first of some ranked units in each file. */
export function filesOf(units: readonly Ranked[]): Ranked[] {
  const seen = new Set<number>();
  return units.filter(({ file }) => !seen.has(file) && seen.add(file));
}

/** A file's hit, which stands where its best function does. */
export function asFile(corpus: Corpus, member: Ranked): Ranked {
  return standingFor(corpus, member.file, undefined, member);
}

function standingFor(corpus: Corpus, file: number, unit: number | undefined, member: Ranked): Ranked {
  const { name } = corpus.unit(member.unit!);
  return {
    ...member,
    file,
    unit,
    explain: (lines) =>
      member.explain(file === member.file ? lines : []).map((evidence) => ({
        ...evidence,
        reason: `${name}: ${evidence.reason}`,
        lines: file === member.file ? evidence.lines : [],
      })),
  };
}
