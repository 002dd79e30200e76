// The learned ranker: from the evidence on all code to candidates, and from those to calibrated, explained lists.
import type { Query } from "../evidence/query.ts";
import type { ListName, Ranker } from "../models/ranker.ts";
import { Attribution } from "./attribution.ts";
import { chancesOf, inFallingOrder, type Suspect } from "./calibration.ts";
import { pointedRows, promote, suspectAt } from "./pointers.ts";
import { asClass, byScore, classesOf, functionsOf, type Ranked, type Ranking } from "./ranking.ts";
import { type Scored, scoreShortlist } from "./scoring.ts";
import type { CandidateList, Measured, Shortlist } from "./shortlist.ts";
import { discounted, trustIn } from "./trust.ts";

/** A report is vague when it is trusted less than this, or even its best file has less than that chance. */
const DOUBTED = 0.5;
const UNLIKELY = 0.25;
export const VAGUE =
  "The report is vague, or about other code, so this list is a guess. Add an error message, a stack trace or names from the code.";

interface Hit extends Ranked, Suspect {
  readonly isTest: boolean;
}

function hitsOf(
  query: Query,
  measured: readonly Measured[],
  list: CandidateList,
  scored: Scored,
  units?: readonly Hit[],
): Hit[] {
  const { corpus } = query;
  const attribution = new Attribution(query, measured, list, scored, units !== undefined);
  const pointed = pointedRows(measured, list.ids, units && corpus.fileOf);
  const promoted = promote(scored, list.sourceCount, pointed);
  const bestUnit = (file: number) => units?.find((hit) => hit.file === file)?.unit ?? corpus.firstUnit(file);
  return list.ids
    .map((id, row): Hit => {
      const bonus = promoted.followed?.row === row ? promoted.followed : undefined;
      return {
        file: units ? id : corpus.fileOf[id]!,
        unit: units ? undefined : id,
        score: promoted.scores[row]! - attribution.baseScore,
        confidence: null,
        ...suspectAt(promoted, row),
        isTest: row >= list.sourceCount,
        explain: (lines) => attribution.explain(row, units ? bestUnit(id) : id, lines, bonus),
      };
    })
    .sort(byScore);
}

/** Test code's shares are of the tests alone, so it has its own calibration even in a mixed list. */
function calibrated(ranker: Ranker, name: ListName, hits: readonly Hit[], trust: number): Hit[] {
  const chances = new Map<Hit, number>();
  for (const isTest of [false, true]) {
    const part = hits.filter((hit) => hit.isTest === isTest);
    const calibration =
      ranker.calibration[isTest ? (name === "files" || name === "tests" ? "tests" : "testUnits") : name];
    if (part.length > 0 && !calibration) return [...hits];
    if (calibration) for (const [i, chance] of chancesOf(calibration, part).entries()) chances.set(part[i]!, chance);
  }
  const falling = discounted(inFallingOrder(hits.map((hit) => chances.get(hit)!)), trust);
  return hits.map((hit, i) => ({ ...hit, confidence: falling[i]! }));
}

/** Scores the candidates, and puts them in calibrated, explained order. */
export function rankShortlist(
  query: Query,
  ranker: Ranker,
  measured: readonly Measured[],
  shortlist: Shortlist,
): Ranking {
  const { corpus } = query;
  const scored = scoreShortlist(ranker, shortlist);
  const units = hitsOf(query, measured, shortlist.units, scored.units);
  const files = hitsOf(query, measured, shortlist.files, scored.files, units);
  const inList = (name: "files" | "tests") => files.filter(({ file }) => corpus.listOf(file) === name);
  const functions = functionsOf(corpus, units);
  const classes = Array.from(classesOf(corpus, units), ([unit, member]) => ({
    ...member,
    ...asClass(corpus, unit, member),
  }));
  const [best] = inList("files");
  const isPlain = !best || best.isPointed;
  const trust = isPlain ? 1 : trustIn(query, best.file);
  const lists = {
    places: calibrated(ranker, "places", units, trust),
    functions: calibrated(ranker, "functions", functions, trust),
    classes: calibrated(ranker, "classes", classes, trust),
    files: calibrated(ranker, "files", inList("files"), trust),
    tests: calibrated(ranker, "tests", inList("tests"), trust),
  };
  const isVague = !isPlain && (trust < DOUBTED || (lists.files[0]!.confidence ?? 1) < UNLIKELY);
  return { ...lists, warnings: isVague ? [VAGUE] : [] };
}
