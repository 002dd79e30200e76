import type { Corpus } from "../../index/corpus.ts";
import { inFallingOrder } from "../../ranker/calibration.ts";
import { asFile, asOwner, classesOf, filesOf, type Ranked, type Ranking } from "../../ranker/ranking.ts";
import { leading } from "./prompt.ts";

/** The ranking with `first` at the top of its functions. Their files and classes follow them. */
export function reorder(corpus: Corpus, ranking: Ranking, first: readonly Ranked[], model: string): Ranking {
  if (first.every((ranked, i) => ranked === ranking.functions[i])) return ranking;
  const files = (functions: readonly Ranked[]) => filesOf(functions).map((member) => asFile(corpus, member));
  const classes = (functions: readonly Ranked[]) =>
    Array.from(classesOf(corpus, functions), ([unit, member]) => asOwner(corpus, unit, member));
  const follow = (list: readonly Ranked[], ownersOf: typeof files) =>
    rescore(list, lift(list, ownersOf(first), ownersOf(ranking.functions)), model);
  return {
    ...ranking,
    places: follow(ranking.places, (functions) => [...functions]),
    functions: rescore(ranking.functions, leading(first, ranking.functions), model),
    classes: follow(ranking.classes, classes),
    files: follow(ranking.files, files),
  };
}

const idOf = ({ file, unit }: Ranked) => unit ?? file;

/** Puts `first` at the top, except that what has no function for the model to judge, like a template, keeps its place. */
function lift(list: readonly Ranked[], first: readonly Ranked[], judgeable: readonly Ranked[]): Ranked[] {
  const listed = new Map(list.map((ranked) => [idOf(ranked), ranked]));
  const movable = new Set(judgeable.map(idOf));
  const moved = leading(
    first.map((owner) => listed.get(idOf(owner)) ?? owner),
    list.filter((ranked) => movable.has(idOf(ranked))),
  );
  let next = 0;
  return [...list.map((ranked) => (movable.has(idOf(ranked)) ? moved[next++]! : ranked)), ...moved.slice(next)];
}

/** Scores and chances must fall along the new order: a hit takes its place's score, and the difference is evidence. */
function rescore(before: readonly Ranked[], after: readonly Ranked[], model: string): Ranked[] {
  const places = new Map(before.map((ranked, i) => [ranked, i]));
  const scores = after.map(({ score }) => score).sort((a, b) => b - a);
  const chances = inFallingOrder(after.map(({ confidence }) => confidence ?? 0));
  return after.map((ranked, i) => {
    const old = places.get(ranked);
    const reason = `${model} moved it ${old === undefined ? "" : `from place ${old + 1} `}to place ${i + 1}`;
    const weight = scores[i]! - ranked.score;
    return {
      ...ranked,
      score: scores[i]!,
      confidence: ranked.confidence === null ? null : chances[i]!,
      explain: (lines) => [...ranked.explain(lines), ...(weight === 0 ? [] : [{ signal: "llm", weight, reason }])],
    };
  });
}
