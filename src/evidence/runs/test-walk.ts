// From the source of failed tests to the code under test.
import { memoized, remember } from "../../base/memo.ts";
import { extensionOf } from "../../code/languages.ts";
import { callsOf } from "../../graph/calls.ts";
import { hierarchyOf } from "../../graph/hierarchy.ts";
import { symbolsOf } from "../../graph/symbols.ts";
import type { Corpus } from "../../index/corpus.ts";
import { sourceLines } from "../../index/source-lines.ts";
import { folderOf, sharedEnding, stemOfPath } from "../../text/names.ts";
import { fold, termsOf } from "../../text/terms.ts";
import type { FailedTests, LocatedTest, Reached } from "./facts.ts";

const NAME = /[A-Za-z_$][\w$]+/g;
/** A name with more definitions than this, none of which the test's file singles out, means none in particular. */
const MAX_NAMESAKES = 8;
/** What is left of a unit's suspicion for those that it calls. */
const STEP = 0.7;
/** What a name counts for in a helper, against one in the test itself. */
const IN_HELPER = 0.5;
/** A walk goes to the nearest units first, and ends after this many or below this weight. */
const WALKED = 120;
const FAINT = 0.02;

/** Among namesakes, one in the test's language counts for this many shared folders or names. */
const SAME_LANGUAGE = 4;

const namesIn = (text: string) => new Set(text.match(NAME));
const languageFamily = (path: string) =>
  extensionOf(path)
    .replace(/^(?:[cm]?[jt]sx?|vue|svelte)$/, "js")
    .replace(/^(?:kt|scala)$/, "java")
    .replace(/^(?:h|hpp|cc|cpp)$/, "c");

function tally(words: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** What a test file's names stand for, and how common each name and term is in it. */
function readTestFile(corpus: Corpus, file: number, lines: readonly string[]) {
  const symbols = symbolsOf(corpus);
  const text = lines.join("\n");
  const names = tally(text.match(NAME) ?? []);
  const folded = new Set([...names.keys()].map(fold));
  const { path } = corpus.files[file]!;
  const nearness = (unit: number) => {
    const other = corpus.pathOf(unit);
    const steps = [symbols.ownerOf(unit), stemOfPath(other), folderOf(other).split("/").at(-1)!];
    const sharedFolders = sharedEnding(path.split("/").reverse(), other.split("/").reverse());
    return (
      steps.filter((step) => folded.has(fold(step))).length +
      sharedFolders +
      SAME_LANGUAGE * Number(languageFamily(other) === languageFamily(path))
    );
  };
  const meanings = memoized((name: string) => {
    const defined = symbols
      .definitions(name)
      .filter((unit) => !corpus.isInlineTest(unit) && corpus.files[corpus.fileOf[unit]!]!.role !== "test");
    const nearnesses = defined.map(nearness);
    const most = Math.max(...nearnesses);
    const nearest = defined.filter((_, i) => nearnesses[i] === most);
    if (nearest.length > MAX_NAMESAKES) return [];
    return nearest.flatMap((unit) =>
      corpus.kindOf(unit) === "class" ? hierarchyOf(corpus).constructorsOf(unit) : unit,
    );
  });
  return { names, terms: tally(termsOf(text)), meanings };
}

interface Visit {
  readonly weight: number;
  /** The unit that the test itself names, where the way here began. */
  readonly origin: number;
}

/** Each unit's weight is that of its best way from a start. */
function walk(corpus: Corpus, starts: ReadonlyMap<number, number>): Map<number, Visit> {
  const frontier = new Map(Array.from(starts, ([unit, weight]) => [unit, { weight, origin: unit }]));
  const visited = new Map<number, Visit>();
  while (frontier.size > 0 && visited.size < WALKED) {
    let [unit, visit] = frontier.entries().next().value!;
    for (const entry of frontier) if (entry[1].weight > visit.weight) [unit, visit] = entry;
    frontier.delete(unit);
    visited.set(unit, visit);
    for (const edge of callsOf(corpus).callees(unit)) {
      const weight = visit.weight * STEP * Math.sqrt(edge.certainty);
      const isBetter = !visited.has(edge.unit) && weight > (frontier.get(edge.unit)?.weight ?? FAINT);
      if (isBetter) frontier.set(edge.unit, { weight, origin: visit.origin });
    }
  }
  return new Map([...visited, ...frontier]);
}

export async function walkFrom(corpus: Corpus, tests: readonly LocatedTest[]): Promise<FailedTests> {
  const linesOf = await sourceLines(
    corpus,
    tests.map(({ file }) => file),
  );
  const fileOf = memoized((file: number) => {
    const whole = readTestFile(corpus, file, linesOf.get(file)!);
    const failed = tests.flatMap((test) => (test.file === file ? test.body : [])).join("\n");
    const [names, terms] = [tally(failed.match(NAME) ?? []), tally(termsOf(failed))];
    // The other tests of the file passed, so what they use too is less likely at fault.
    const share = (part: Map<string, number>, all: Map<string, number>) => (word: string) =>
      Math.min(1, (part.get(word) ?? IN_HELPER) / (all.get(word) ?? 1));
    return { meanings: whole.meanings, nameShare: share(names, whole.names), termShare: share(terms, whole.terms) };
  });
  const reached = new Map<number, Reached>();
  const terms = new Map<string, number>();
  for (const test of tests) {
    const { meanings, nameShare, termShare } = fileOf(test.file);
    const unitsNamed = (texts: Record<string, number>, weigh: (name: string) => number = () => 1) => {
      const weights = new Map<number, number>();
      for (const [text, weight] of Object.entries(texts)) {
        for (const name of namesIn(text)) {
          const units = meanings(name);
          for (const unit of units)
            weights.set(unit, Math.max(weights.get(unit) ?? 0, (weight * weigh(name)) / Math.sqrt(units.length)));
        }
      }
      return weights;
    };
    const source = { [test.helpers]: IN_HELPER, [test.body]: 1 };
    const whereFailing = unitsNamed({ [test.failingLines]: 1 });
    const called = walk(corpus, unitsNamed(source));
    const distinctly = walk(
      corpus,
      unitsNamed(source, (name) => Math.sqrt(nameShare(name))),
    );
    for (const [unit, { origin }] of new Map([...distinctly, ...called])) {
      const blank = { namedWhereFailing: 0, called: 0, calledDistinctly: 0 };
      const sums = remember(reached, unit, () => ({
        ...blank,
        tests: [],
        through: origin === unit ? undefined : origin,
      }));
      sums.namedWhereFailing += (whereFailing.get(unit) ?? 0) / tests.length;
      sums.called += (called.get(unit)?.weight ?? 0) / tests.length;
      sums.calledDistinctly += (distinctly.get(unit)?.weight ?? 0) / tests.length;
      sums.tests.push(test);
    }
    for (const term of new Set(termsOf(test.body)))
      terms.set(term, (terms.get(term) ?? 0) + Math.sqrt(termShare(term)) / tests.length);
  }
  return { tests, reached, terms };
}
