// Which code a failing run executed, and how rarely passing runs do.
import { WherefixError } from "../../base/errors.ts";
import { remember } from "../../base/memo.ts";
import { isCode } from "../../code/code-line.ts";
import { placesByLine } from "../../code/outline.ts";
import type { FileCoverage } from "../../coverage/coverage.ts";
import { headsOf } from "../../coverage/heads.ts";
import { followMoves } from "../../coverage/moved-lines.ts";
import type { Coverage } from "../../coverage/read.ts";
import type { Corpus } from "../../index/corpus.ts";
import { sourceLines } from "../../index/source-lines.ts";
import { excerpt } from "../../text/lines.ts";
import { coveredFiles } from "./covered-files.ts";
import type { Executed, Spectrum } from "./facts.ts";

/** In these languages a definition is itself a statement, which runs when its file is loaded. */
const DEFINES_AT_RUN_TIME = /\.(?:py[iw]?|[cm]?[jt]sx?|vue|svelte|rb|lua|r|sh|bash|exs?)$/i;

interface Lines {
  readonly ran: number[];
  readonly missed: number[];
}

/** Reads runs of one file: the lines of each function that a run entered, by its position among the file's units. */
function runReader(corpus: Corpus, file: number, source: readonly string[]) {
  const { units } = corpus.outline(file);
  const [places, heads] = [placesByLine(units), headsOf(units, source)];
  const headRunsOnLoad = DEFINES_AT_RUN_TIME.test(corpus.files[file]!.path);
  return (measured: FileCoverage) => {
    const { lines, functions } = followMoves(measured, source, heads);
    const byPlace = new Map<number, Lines>();
    lines.forEach((ran, line) => {
      const text = source[line - 1] ?? "";
      // The bracket that closes a function can count for the code around it.
      if (!isCode(text) || !/\w/.test(text)) return;
      remember(byPlace, places[line - 1]!, () => ({ ran: [], missed: [] }))[ran ? "ran" : "missed"].push(line);
    });
    const entered = new Map<number, Lines>();
    for (const { position, names, start, named, body } of heads) {
      const { ran = [], missed = [] } = byPlace.get(position) ?? {};
      if (ran.length === 0) continue;
      const record = functions.find(
        (own) => own.line >= start && own.line <= body && (own.line <= named || names.includes(own.name)),
      );
      const first = headRunsOnLoad ? named + 1 : named;
      const inBody = ran.filter((line) => line >= first && line <= units[position]!.endLine);
      if (record?.ran ?? inBody.length > 0)
        entered.set(position, { ran: inBody.length > 0 ? inBody : [named], missed });
    }
    return entered;
  };
}

/** Most files that a test loads have no function that runs, and need not be read. */
const mayHaveRun = (coverage: FileCoverage) => !coverage.isIdle && [...coverage.lines.values()].includes(true);

function filesOf(corpus: Corpus, { subject, files }: Coverage): Map<number, FileCoverage> {
  const covered = coveredFiles(corpus, files);
  if (covered.size > 0) return covered;
  const example = JSON.stringify(excerpt(files[0]!.path, 100));
  const message = `${subject} measures no file of this repository: its first is ${example}. Check --repo, and which folders were measured.`;
  throw new WherefixError("invalid-data", message);
}

/** Ochiai's formula, for a line that the one failing run executed. */
const ochiai = (passingRuns: number) => 1 / Math.sqrt(1 + passingRuns);

export async function spectrumOf(corpus: Corpus, failing: Coverage, passing: readonly Coverage[]): Promise<Spectrum> {
  const covered = filesOf(corpus, failing);
  const others = passing.map((coverage) => filesOf(corpus, coverage));
  const loaded = [...covered].flatMap(([file, run]) =>
    corpus.listOf(file) === "files" && mayHaveRun(run) ? file : [],
  );
  const executed = new Map<number, Executed>();
  for (const [file, source] of await sourceLines(corpus, loaded)) {
    const read = runReader(corpus, file, source);
    const entered = read(covered.get(file)!);
    const runs = entered.size > 0 ? others.flatMap((run) => run.get(file) ?? []).map(read) : [];
    for (const [position, { ran, missed }] of entered) {
      const also = runs.flatMap((run) => (run.has(position) ? new Set(run.get(position)!.ran) : []));
      executed.set(corpus.firstUnit(file) + position, {
        lines: new Map(ran.map((line) => [line, ochiai(also.filter((lines) => lines.has(line)).length)])),
        missed,
        passingShare: also.length / Math.max(1, passing.length),
      });
    }
  }
  return { executed, files: new Set(covered.keys()), hasPassing: passing.length > 0 };
}
