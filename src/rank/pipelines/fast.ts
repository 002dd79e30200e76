import { locatedNames } from "../../evidence/locate-names.ts";
import { searchersOf } from "../../evidence/matches.ts";
import type { Query } from "../../evidence/query.ts";
import { termsOfReport } from "../../evidence/query-terms.ts";
import type { ListName, Ranker } from "../../models/ranker.ts";
import { Attribution } from "../attribution.ts";
import { chancesOf, inFallingOrder, type Suspect } from "../calibration.ts";
import { pointedRows, promote, suspectAt } from "../pointers.ts";
import { asClass, byScore, classesOf, type Ranked, type Ranking } from "../ranking.ts";
import { type Scored, scoreShortlist } from "../scoring.ts";
import { type CandidateList, type Measured, measure, type Shortlist, shortlistOf } from "../shortlist.ts";

/** A report is vague when even its best file has less than this chance. */
const VAGUE = 0.25;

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
function calibrated(ranker: Ranker, name: ListName, hits: readonly Hit[]): Hit[] {
  const chances = new Map<Hit, number>();
  for (const isTest of [false, true]) {
    const part = hits.filter((hit) => hit.isTest === isTest);
    const calibration =
      ranker.calibration[isTest ? (name === "files" || name === "tests" ? "tests" : "testUnits") : name];
    if (part.length > 0 && !calibration) return [...hits];
    if (calibration) for (const [i, chance] of chancesOf(calibration, part).entries()) chances.set(part[i]!, chance);
  }
  const falling = inFallingOrder(hits.map((hit) => chances.get(hit)!));
  return hits.map((hit, i) => ({ ...hit, confidence: falling[i]! }));
}

/** All cheap evidence, weighed by the learned ranker. */
export function rankFast(query: Query, ranker: Ranker): Ranking {
  const measured = measure(query);
  return rankShortlist(query, ranker, measured, shortlistOf(query, measured));
}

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
  const inList = (name: "files" | "tests") =>
    calibrated(
      ranker,
      name,
      files.filter(({ file }) => corpus.listOf(file) === name),
    );
  const classes = Array.from(classesOf(corpus, units), ([unit, member]) => ({
    ...member,
    ...asClass(corpus, unit, member),
  }));
  const lists = {
    functions: calibrated(
      ranker,
      "functions",
      units.filter(({ unit }) => corpus.isFunction(unit!)),
    ),
    classes: calibrated(ranker, "classes", classes),
    files: inList("files"),
    tests: inList("tests"),
  };
  const warning =
    "The report is vague, so this list is a guess. Add an error message, a stack trace or names from the code.";
  return { ...lists, warnings: isVague(query, lists.files[0]) ? [warning] : [] };
}

function isVague(query: Query, best: Hit | undefined): boolean {
  if (!best || best.isPointed) return false;
  if (best.confidence !== null && best.confidence < VAGUE) return true;
  // The ranker has seen few reports this thin, and takes one chance word for a lead.
  const { file, path } = searchersOf(query);
  const holds = (term: string) => [file, path].some((scope) => scope.match(term).members.includes(best.file));
  return locatedNames(query).length === 0 && termsOfReport(query.report).filter(({ text }) => holds(text)).length < 2;
}
