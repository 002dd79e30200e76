// A file's role is often a guess. Whoever asks for the file, by a glob or in a report, knows better.
import { groupBy } from "../base/memo.ts";
import type { Frame, Report, Trace } from "../report/report.ts";
import { globMatcher } from "../text/globs.ts";
import { sharedEnding } from "../text/names.ts";
import type { Corpus } from "./corpus.ts";

/** The rules that are guesses. A trace runs through build output and installed code without pointing at them. */
const YIELDS_TO_REPORT = /^(?:vendored|generated|a translation catalogue):/;
const YIELDS_TO_GLOB = /^(?:vendored|generated|installed|build output|minified|a translation catalogue):/;
/** A path from another machine means a file if one is the other's end, or if they share this many steps. */
const TELLING_STEPS = 3;

/** A snapshot's files, ranked or not. */
interface Listing {
  readonly corpus: Corpus;
  readonly leftOut: ReadonlyMap<string, string>;
}

interface Guesses extends Listing {
  readonly guessedTests: readonly string[];
}

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
const allPaths = ({ corpus, leftOut }: Listing) => [...corpus.files.map(({ path }) => path), ...leftOut.keys()];

/** Why a listed file is not ranked, if it is not. */
export function ruleAgainst({ corpus, leftOut }: Listing, path: string): string | undefined {
  const file = corpus.fileAt(path);
  return file === undefined ? leftOut.get(path) : corpus.ruleAgainst(file);
}

/** Whether a file is left out by a guess that a report can overrule. */
export function yieldsToReport(listing: Listing, path: string): boolean {
  return YIELDS_TO_REPORT.test(ruleAgainst(listing, path) ?? "");
}

/** For each of some printed paths, the one listed file that it means, ranked or not. */
export function filesMeant(listing: Listing, printed: readonly string[]): Map<string, string> {
  const meant = new Map<string, string>();
  if (printed.length === 0) return meant;
  const names = new Set(printed.map(nameOf));
  const namesakes = groupBy(
    allPaths(listing).filter((path) => names.has(nameOf(path))),
    nameOf,
  );
  for (const path of new Set(printed)) {
    const steps = path.split("/").filter((step) => !/^\.*$/.test(step));
    const fits = (namesakes.get(nameOf(path)) ?? []).map((own) => {
      const ownSteps = own.split("/");
      const shared = sharedEnding(ownSteps, steps);
      return { own, shared: shared >= Math.min(TELLING_STEPS, ownSteps.length, steps.length) ? shared : 0 };
    });
    const [best, second] = fits.sort((a, b) => b.shared - a.shared);
    if (best && best.shared > (second?.shared ?? 0)) meant.set(path, best.own);
  }
  return meant;
}

/** The files of each glob that would otherwise bring in nothing but what a guess holds back. */
export function includedAgainstGuess(guesses: Guesses, globs: readonly string[]): string[] {
  const guessedTests = new Set(guesses.guessedTests);
  const isHeldBack = (path: string) => guessedTests.has(path) || YIELDS_TO_GLOB.test(ruleAgainst(guesses, path) ?? "");
  const { corpus } = guesses;
  return globs.flatMap((glob) => {
    const matches = globMatcher([glob]);
    const bringsSome = corpus.files.some(
      ({ path }, file) => corpus.listOf(file) && !guessedTests.has(path) && matches(path),
    );
    return bringsSome ? [] : allPaths(guesses).filter((path) => matches(path) && isHeldBack(path));
  });
}

/** Tests call the program, and never the other way round. */
function calledByProgram({ frames }: Trace, isSource: (frame: Frame) => boolean): readonly Frame[] {
  const caller = frames.findLastIndex(isSource);
  const isOfTests = ({ path = "", name = "" }: Frame) => /test|spec\b|junit|jest|mocha/i.test(`${path} ${name}`);
  return caller < 0 || frames.slice(caller).some(isOfTests) ? [] : frames.slice(0, caller);
}

/** The files that a report points at, though a guess holds them back. */
export function reportedAgainstGuess(guesses: Guesses, { mentions, hunks, traces }: Report): string[] {
  const isWritten = (part: string) => part === "title" || part === "prose";
  const named = [
    ...mentions
      .filter(({ kind, part }) => kind === "link" || (kind === "path" && isWritten(part)))
      .map(({ text }) => text),
    ...hunks.flatMap(({ path }) => path ?? []),
  ];
  const pathsOf = (frames: readonly Frame[]) => frames.flatMap(({ path }) => path ?? []);
  const telling = traces.filter(({ role }) => role !== "bystander");
  const printed = [...named, ...telling.flatMap(({ frames }) => pathsOf(frames))];
  const meant = filesMeant(guesses, printed);
  const filesOf = (paths: readonly string[]) => paths.flatMap((path) => meant.get(path) ?? []);

  const { corpus, guessedTests } = guesses;
  const isSource = ({ path = "" }: Frame) =>
    corpus.files[corpus.fileAt(meant.get(path) ?? "") ?? -1]?.role === "source";
  const inProgram = filesOf([...named, ...telling.flatMap((trace) => pathsOf(calledByProgram(trace, isSource)))]);
  return [
    ...filesOf(printed).filter((path) => yieldsToReport(guesses, path)),
    ...inProgram.filter((path) => guessedTests.includes(path)),
  ];
}
