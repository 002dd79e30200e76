// What a test runner prints without being told to: the source around a failure, and the tests that passed. Left in,
// a function that is merely listed would match the report in every word.
import type { Line } from "../lines.ts";
import { anyOf } from "../rewrite.ts";

const PASSED = anyOf([
  /^(?:[✓✔√○↓↩] |PASS(?: |$)|--- (?:PASS|SKIP): |=== (?:RUN|PAUSE|CONT) |ok \d+ )/,
  /^(?:\[gw\d+\] (?:\[ *\d+%\] )?)?(?:PASSED|SKIPPED|XFAIL) \S|^\S+\.py::.* (?:PASSED|SKIPPED|XFAIL)\b|^[\w.$]+ > .* (?:PASSED|SKIPPED)$/,
  /^(?:Passed|Skipped) [\w.+]+(?: ?\(.*\))? \[[<\d][^\]]*s\]$|^.{1,200} \.\.\. (?:ok|skipped .*)$/,
  /^(?:\[INFO\] )?(?:Running [\w$]+(?:\.[\w$]+)+$|Tests run: \d+, Failures: 0, Errors: 0)/,
]);

const BOOKKEEPING = anyOf([
  /^[.sxXFE]+ +\[ *\d+%\]$|^\d+\.\d\ds (?:call|setup|teardown) +\S+::|^\d+ (?:passing|failing|pending)\b/,
  /^(?:Test Suites|Test Files|Tests|Snapshots):? +\d+ (?:failed|passed|total)|^Ran all test suites/,
  /^# Subtest: |^TAP version \d|^1\.\.\d+$|^duration_ms: |^[#ℹ] (?:tests|suites|pass|fail|cancelled|skipped|todo|duration_ms) +[\d.]+$/,
  /^\S+\.py(?: +\d+){2,4} +\d+%|^\S+(?: +\| +[\d.]+){4} +\|/, // tables of coverage
]);

/** Jest's and Vitest's lines around the failing one, which Jest marks with `>` and Vitest with a caret below. */
const CODE_FRAME = /^\d+ ?\|(?: |$)/;
const CARET = /^\| *\^/;

const PYTEST_PLACE = /^\S+\.pyx?:\d+:(?: [A-Z]\w+)?$/;
const PYTEST_OPENING = /^_[ _]|^During handling|^The above exception/;
const PYTEST_OWN = /^[E>](?: |$)/;
const MAX_LISTING = 400;

/** pytest lists each frame's function above its place. A test's own code stays code: it reproduces the fault. */
function markListing(lines: readonly Line[], place: number): void {
  const above = lines.slice(Math.max(0, place - MAX_LISTING), place);
  const start = above.findLastIndex((line) => line.located || PYTEST_OPENING.test(line.text));
  const printed = above.slice(start + 1).filter(({ block }) => block === lines[place]!.block);
  const header = printed.findIndex(({ text }) => /^(?:@|(?:async )?def )/.test(text));
  const failing = printed.findIndex(({ text }) => text.startsWith("> "));
  if (header < 0 || failing < header) return;
  const listing = printed.slice(header, failing);
  const isTest = listing.some(({ text }) => /^(?:async )?def test/.test(text));
  for (const line of listing) {
    if (!PYTEST_OWN.test(line.text)) line.kind = isTest && !line.text.startsWith("#") ? "code" : "noise";
  }
}

/** A suite's title, above tests that all passed. From the bottom up, since suites nest. */
function markPassedSuites(lines: readonly Line[], passed: Set<Line>): void {
  for (let index = lines.length - 2; index >= 0; index--) {
    const line = lines[index]!;
    if (line.kind || line.indent === 0) continue;
    let end = index + 1;
    while (end < lines.length && lines[end]!.indent > line.indent && passed.has(lines[end]!)) end++;
    if (end > index + 1 && (lines[end]?.indent ?? 0) <= line.indent) passed.add(line);
  }
}

/** RSpec's documentation format lists every example above its failures, and marks only those that failed. */
function markPassedExamples(lines: readonly Line[], passed: Set<Line>): void {
  const isFailed = ({ text }: Line) => /\(FAILED - \d+\)$/.test(text);
  const end = lines.findIndex(({ text }) => text === "Failures:" || text.startsWith("Pending: (Failures"));
  if (end < 0 || !lines.slice(0, end).some(isFailed)) return;
  for (let index = end - 1; index >= 0; index--) {
    const line = lines[index]!;
    if (line.block !== lines[end]!.block || (line.indent === 0 && lines[index + 1]!.indent !== 2)) break;
    if (!isFailed(line)) passed.add(line);
  }
}

/** Marks them as noise. Other texts have such lines too, so only a log of failed tests is to be given. */
export function markEchoes(lines: readonly Line[]): void {
  const passed = new Set(lines.filter(({ text }) => PASSED.test(text)));
  markPassedSuites(lines, passed);
  markPassedExamples(lines, passed);
  for (const [index, line] of lines.entries()) {
    const isContext = CODE_FRAME.test(line.text) && !CARET.test(lines[index + 1]?.text ?? "");
    if (line.located && PYTEST_PLACE.test(line.text)) markListing(lines, index);
    else if (!line.located && (passed.has(line) || isContext || BOOKKEEPING.test(line.text))) line.kind = "noise";
  }
}
