import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { MAX_COMMITS } from "../../src/base/limits.ts";
import type { Corpus } from "../../src/index/corpus.ts";
import { searchedFunctions } from "../../src/index/find-units.ts";
import { type Answer, bm25s, bm25sWithTests, type Contender, openSearch, wherefix } from "../contenders.ts";
import { corpusOf } from "../corpus.ts";
import { type Input, type InputName, inputOf } from "../inputs.ts";
import { withOpenSearch } from "../opensearch.ts";
import { accuracyOf } from "../scoring.ts";
import { inProject, rounds } from "../settings.ts";
import { duration, megabytes, type Row, ratio } from "../table.ts";
import { bytesIn, costOf, git, inTurns, quantile, run } from "../timing.ts";

const COLD_ROUNDS: Partial<Record<InputName, number>> = { django: 3, pytest: 3, tokio: 3, zstd: 3 };
const WARM_ROUNDS = 7;
const RESIDENT_REPORTS: Partial<Record<InputName, number>> = { large: 40 };

/** A resident process first answers other reports, as one that has been running would have. */
function residentAnswers(contender: Contender, { issues }: Input): Answer[] {
  const folder = inProject("examples/reports");
  const others = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  const { output } = run(contender.resident([...others, ...issues.map(({ report }) => report)]));
  return JSON.parse(output).slice(others.length);
}

function describe({ name, checkout, issues }: Input, corpus: Corpus): Row {
  const bytesOf = (files: Corpus["files"]) =>
    files.reduce((sum, { path }) => sum + statSync(join(checkout, path)).size, 0);
  const cells = {
    Input: name,
    Commit: git(checkout, "rev-parse", "--short=7", "HEAD"),
    Files: git(checkout, "ls-files").split("\n").length.toLocaleString("en-US"),
    Indexed: megabytes(bytesOf(corpus.files.filter((_, file) => corpus.listOf(file)))),
    "Of that, parsed": megabytes(bytesOf(corpus.files.filter((file, i) => file.language && corpus.listOf(i)))),
    Functions: searchedFunctions(corpus).length.toLocaleString("en-US"),
    Reports: `${issues.length}`,
  };
  return { table: "Inputs", cells };
}

/** Cold means an empty index. The first contender must not be the only one that waits for the disk. */
function readIntoMemory({ checkout }: Input): void {
  git(checkout, "grep", "--count", "--fixed-strings", "e");
  git(checkout, "log", `--max-count=${MAX_COMMITS}`, "--name-only", "--no-renames", "--format=");
}

async function compare(input: Input, contenders: readonly Contender[]): Promise<Row[]> {
  readIntoMemory(input);
  const reportOf = (round: number) => input.issues[round % input.issues.length]!.report;
  const cold = inTurns(contenders, rounds(COLD_ROUNDS[input.name] ?? 1), (contender) => {
    rmSync(contender.state, { recursive: true, force: true });
    return costOf(contender.once(reportOf(0)));
  });
  const warm = inTurns(contenders, rounds(WARM_ROUNDS), (contender, round) => costOf(contender.once(reportOf(round))));
  const answers = contenders.map((contender) => residentAnswers(contender, input));
  const corpus = await corpusOf(input.checkout, contenders[0]!.state);
  const timeAt = (i: number, share: number) =>
    quantile(
      answers[i]!.map(({ seconds }) => seconds),
      share,
    );
  const peer = contenders.findIndex(({ isPeer }) => isPeer);
  const beside = (time: (i: number) => number, i: number) =>
    i === peer ? duration(time(i)) : `${duration(time(i))} (${ratio(time(i), time(peer))})`;

  const rows = contenders.map(({ name, state }, i): Row => {
    const stored = bytesIn(state);
    // A server's client keeps nothing, and its time and memory as a whole process say nothing of the server.
    const own = (text: string) => (stored > 0 ? text : "");
    const cells = {
      Input: input.name,
      Program: name,
      Cold: beside((j) => cold[j]!.seconds, i),
      Warm: own(beside((j) => warm[j]!.seconds, i)),
      Resident: beside((j) => timeAt(j, 0.5), i),
      p99: duration(timeAt(i, 0.99)),
      "Memory, cold; warm": own(`${megabytes(cold[i]!.peakBytes)}; ${megabytes(warm[i]!.peakBytes)}`),
      Stored: own(megabytes(stored)),
      ...accuracyOf(corpus, input.issues, answers[i]!),
    };
    return { table: "Against the peers", cells };
  });
  return [describe(input, corpus), ...rows];
}

/** Every contender on one input. Django gets the further variants. */
export async function againstPeers(name: InputName): Promise<Row[]> {
  const whole = await inputOf(name);
  const input = { ...whole, issues: whole.issues.slice(0, RESIDENT_REPORTS[name]) };
  const ours = [wherefix(input, "--rev HEAD"), wherefix(input, "--rev HEAD --no-history")];
  if (name !== "django") return compare(input, [...ours.slice(0, name === "large" ? 1 : 2), bm25s(input)]);
  const modes = ["--rev HEAD --no-reasons", "--rev HEAD --no-reasons --pipeline bm25", "working tree"] as const;
  const others = [...ours, ...modes.map((mode) => wherefix(input, mode)), bm25s(input), bm25sWithTests(input)];
  return withOpenSearch((port) => compare(input, [...others, openSearch(input, port)]));
}
