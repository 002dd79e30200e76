import type { Corpus } from "../../index/corpus.ts";
import { searchedFunctions, unitsAt } from "../../index/find-units.ts";
import type { Ranked } from "../../ranker/ranking.ts";
import { hashText } from "../../text/hash.ts";
import { formatLabel, parsePlace } from "../dataset/instance.ts";
import { draws, seeded } from "../dataset/random.ts";
import type { Candidate, Case } from "./example.ts";

/** Enough to reach every free function even where nearly all are taken. */
const DRAWS_PER_FUNCTION = 20;

export interface SamplingOptions {
  /** The consistency filter keeps a positive that ranks this well; without it, all are kept. */
  readonly filter?: number;
  readonly negatives: number;
  readonly randomNegatives: number;
}

/** A negative whose text has not been read yet. */
export type Negative = Pick<Candidate, "place" | "rank" | "score"> & { readonly unit: number };

export interface Selected {
  readonly positives: readonly Omit<Candidate, "sketch" | "digest">[];
  readonly hard: readonly Negative[];
  readonly random: readonly Negative[];
}

/** The positives that pass the filter, and negatives among the functions that the fix left alone. */
export function select(source: Case, corpus: Corpus, ranking: readonly Ranked[], selection: SamplingOptions): Selected {
  const { filter } = selection;
  const best = ranking.map(({ unit }) => unit!);
  const standingOf = (units: readonly number[]) => {
    const position = best.findIndex((unit) => units.includes(unit));
    if (position < 0) return { rank: null, score: null };
    return { rank: position + 1, score: Number(ranking[position]!.score.toPrecision(6)) };
  };
  const positives = source.positives
    .map(({ place, text }) => ({ place, text, ...standingOf(unitsAt(corpus, parsePlace(place))) }))
    .filter(({ rank }) => filter === undefined || (rank !== null && rank <= filter));

  const edited = source.row.edit_functions.map(parsePlace);
  // In an older snapshot an edited function may stand in another file, and is no negative there either.
  const moved = new Set(edited.flatMap((place) => (unitsAt(corpus, place).length === 0 ? place.name : [])));
  const taken = new Set([...edited.map(formatLabel), ...source.positives.map(({ place }) => place)]);
  const take = (units: readonly number[], count: number) => {
    const negatives: Negative[] = [];
    for (const unit of units) {
      if (negatives.length >= count) break;
      const { name } = corpus.unit(unit);
      const place = formatLabel({ path: corpus.pathOf(unit), name });
      if (taken.has(place) || moved.has(name)) continue;
      taken.add(place);
      negatives.push({ unit, place, ...standingOf([unit]) });
    }
    return negatives;
  };
  const hard = take(best, selection.negatives);
  const count = DRAWS_PER_FUNCTION * (taken.size + selection.randomNegatives);
  const drawn = draws(searchedFunctions(corpus), count, seeded(hashText(source.row.instance_id)));
  return { positives, hard, random: take(drawn, selection.randomNegatives) };
}
