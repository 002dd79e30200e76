import type { About } from "../../src/server/about.ts";
import { excerpt } from "../../src/text/lines.ts";

export interface CoverageFile {
  readonly name: string;
  readonly text: string;
}

/** All that the report's form holds. */
export interface UserQuestion {
  readonly report: string;
  readonly rev: string;
  readonly since: string;
  readonly tests: boolean;
  readonly history: boolean;
  /** That of the failing run, and then those of passing runs. */
  readonly coverage: readonly CoverageFile[];
}

export function blankQuestion({ tests, history }: About): UserQuestion {
  return { report: "", rev: "", since: "", tests, history, coverage: [] };
}

/** The options that choose a snapshot's files. A ranking's code and map are asked for with the same ones. */
export function scopeOf({ rev, tests }: UserQuestion) {
  return { rev: rev.trim() || undefined, tests };
}

export function requestFor(question: UserQuestion) {
  const { report, since, history, coverage } = question;
  const [failing, ...passing] = coverage.map(({ text }) => text);
  const run = failing === undefined ? {} : { coverageText: failing, coveragePassingText: passing };
  return { report, history, since: since.trim() || undefined, ...scopeOf(question), ...run };
}

/** The first part in which two questions differ, as the subject of a sentence. */
export function difference(a: UserQuestion, b: UserQuestion): string | undefined {
  if (a.report !== b.report) return "The report";
  if (a.rev.trim() !== b.rev.trim()) return "The revision";
  if (a.since.trim() !== b.since.trim() || a.tests !== b.tests || a.history !== b.history) return "An option";
  const isSameCoverage =
    a.coverage.length === b.coverage.length && a.coverage.every(({ text }, at) => text === b.coverage[at]!.text);
  return isSameCoverage ? undefined : "The coverage";
}

/** Every log of a runner opens alike, so it is known by its first failure, and a traceback by its error. */
const TELLING_LINES = [
  /(?<=^ {0,8})(?:FAILED |FAIL:? +|--- FAIL: |not ok |[●✖] |rspec )\S.{0,200}|^test \S{1,200} \.\.\. FAILED/m,
  /^[\w.]{0,100}(?:Error|Exception)\b.{0,200}/m,
];
/** A person's first line, and no banner, row of marks or head of a traceback. */
const WRITTEN =
  /^(?!Traceback \(|RUN +v|TAP version|PASS |Compiling |Finished )(?:#+ |[[`"'])?[\p{L}\p{N}](?!.*\d%\]$)/u;

export function titleOf({ report }: Pick<UserQuestion, "report">): string {
  const first = /\S.{0,200}/.exec(report)?.[0] ?? "";
  const telling = WRITTEN.test(first) ? undefined : TELLING_LINES.map((line) => line.exec(report)?.[0]).find(Boolean);
  return excerpt(telling ?? first, 80);
}

/** A text box drops carriage returns, which would shift every offset of the evidence. */
export const asTyped = (text: string) => text.replace(/\r\n?/g, "\n");
