import { append } from "../../../base/memo.ts";
import { hierarchyOf } from "../../../graph/hierarchy.ts";
import type { Corpus } from "../../../index/corpus.ts";
import { inFallingOrder } from "../../../ranker/calibration.ts";
import { VAGUE } from "../../../ranker/rank.ts";
import type { Ranked, Ranking, Weighed } from "../../../ranker/ranking.ts";
import { percent } from "../../../text/percent.ts";
import { CALIBRATION, chancesBy, type Standing } from "./calibration.ts";
import type { Opinion } from "./reply.ts";

type List = "places" | "functions" | "classes" | "files";

/** An entry of a list, with the model's opinions of the places in it, likeliest first. */
export interface Judged extends Standing {
  readonly ranked: Ranked;
  readonly opinions: readonly Opinion[];
}

/** The entry of a list that an opinion is about: a unit's number, or in the list of files a file's. */
function subjectOf(corpus: Corpus, list: List, { unit, isAddition }: Opinion): number | undefined {
  if (list === "files") return corpus.fileOf[unit];
  if (list === "classes") return hierarchyOf(corpus).classOf(unit);
  if (list === "functions") return isAddition ? undefined : corpus.functionOf(unit);
  return unit;
}

/** A list with what the model named first, in its order, whether or not the list had it. */
export function judged(corpus: Corpus, ranking: Ranking, list: List, all: readonly Opinion[]): Judged[] {
  const about = new Map<number, Opinion[]>();
  for (const opinion of all) {
    const subject = subjectOf(corpus, list, opinion);
    if (subject !== undefined) append(about, subject, opinion);
  }
  const earlier = new Map(
    ranking[list].map((ranked, i) => [ranked.unit ?? ranked.file, { ranked, earlierRank: i + 1 }]),
  );
  const named = Array.from(about, ([subject, opinions]): Judged => {
    const where = list === "files" ? { file: subject } : { file: corpus.fileOf[subject]!, unit: subject };
    const missed = { ranked: { ...where, score: 0, confidence: null, explain: () => [] } };
    const stated = 1 - opinions.reduce((doubt, { chance }) => doubt * (1 - chance), 1);
    const isAddition = opinions.every((opinion) => opinion.isAddition);
    return { ...(earlier.get(subject) ?? missed), opinions, stated, isAddition };
  });
  const unnamed = [...earlier].flatMap(([subject, entry]) => (about.has(subject) ? [] : { ...entry, opinions: [] }));
  return [...named, ...unnamed];
}

/** The ranking after a model's opinions. Each becomes evidence in the model's name, and all confidences are new. */
export function withOpinions(corpus: Corpus, ranking: Ranking, all: readonly Opinion[], model: string): Ranking {
  const evidenceOf = ({ file, unit }: Ranked, opinion: Opinion, weight: number): Weighed => {
    const { isAddition, lines, chance, sentence } = opinion;
    const member = opinion.unit === unit ? "" : corpus.unit(opinion.unit).name;
    const claim = isAddition ? `says that new code goes after line ${lines[0]}` : "says";
    const reason = sentence ? `${model} ${claim}: "${sentence}"` : `${model} gives it ${percent(chance)}`;
    const ownLines = corpus.fileOf[opinion.unit] === file ? lines : [];
    return { signal: "opinion", weight, reason: member ? `${member}: ${reason}` : reason, lines: ownLines };
  };
  const revised = (list: List): Ranked[] => {
    const entries = judged(corpus, ranking, list, all);
    const chances = inFallingOrder(chancesBy(CALIBRATION[list === "files" ? "files" : "places"], entries));
    const named = entries.filter(({ opinions }) => opinions.length > 0).length;
    // Above every earlier score, so that an opinion always counts in a hit's favour.
    const floor = Math.max(0, ranking[list][0]?.score ?? 0);
    return entries.map(({ ranked, opinions: [opinion] }, i) => {
      const confidence = chances[i]!;
      if (!opinion) return { ...ranked, confidence };
      const score = floor + named - i;
      const explain = (lines: readonly string[]) => [
        ...ranked.explain(lines),
        evidenceOf(ranked, opinion, score - ranked.score),
      ];
      return { ...ranked, score, confidence, explain, ...(list === "places" && { focus: focusOf(corpus, opinion) }) };
    });
  };
  return {
    ...ranking,
    places: revised("places"),
    functions: revised("functions"),
    classes: revised("classes"),
    files: revised("files"),
    // The new confidences say how sure this list is.
    warnings: ranking.warnings?.filter((warning) => warning !== VAGUE),
  };
}

/** A whole place's range singles out none of its lines. */
function focusOf(corpus: Corpus, { unit, lines }: Opinion): readonly number[] | undefined {
  const isWhole = lines[0] === corpus.unit(unit).startLine && lines.length > 5;
  return lines.length === 0 || isWhole ? undefined : lines;
}
