// A test run leaves its results and coverage in the checkout, often unignored. They repeat the report word for word,
// and would pass for uncommitted edits.
import type { Screening } from "../code/content.ts";
import { extensionOf, languageOf } from "../code/languages.ts";
import { anyOf } from "../report/rewrite.ts";

const HEAD_LENGTH = 2000;
/** What a shell's redirection or a runner writes. */
const SAVED_OUTPUT = new Set(["out", "err", "output", "stdout", "stderr", "tap", "trx"]);
const XML_PROLOGUE = /^(?:\s*<[?!][^>]*>)*\s*/;

const OPENING = anyOf([
  /^(?:TN:.*\r?\n)?SF:\S/, // LCOV
  /^mode: (?:set|count|atomic)\r?\n(?:$|\S+\.go:\d)/,
  /^<coverage\b[^>]* (?:line-rate|generated)=/, // Cobertura and Clover
  /^<report name="[^"]*">\s*<sessioninfo /, // JaCoCo
  /^(?:<testsuites\b[^>]*>\s*)?<testsuite\b[^>]* tests="\d/, // JUnit
  /^\{\s*"meta": ?\{[^}]*"branch_coverage"/, // coverage.py
  /^\{\s*"[^"]+": ?\{\s*"path": ?"[^"]+",(?:\s*"all": ?\w+,)?\s*"statementMap"/, // Istanbul
  /^\{\s*"num(?:Failed|Total)TestSuites"/, // Jest and Vitest
]);

/** Why a file is left out as the output of a run, or `undefined`. */
export function runOutputRule(text: string, { path, trusted }: Screening): string | undefined {
  if (trusted || languageOf(path)) return undefined;
  const isOutput =
    SAVED_OUTPUT.has(extensionOf(path)) || OPENING.test(text.slice(0, HEAD_LENGTH).replace(XML_PROLOGUE, ""));
  return isOutput ? "build output: the results or coverage of a run" : undefined;
}
