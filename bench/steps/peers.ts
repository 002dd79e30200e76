import { statSync } from "node:fs";
import { join } from "node:path";
import type { Corpus } from "../../src/index/corpus.ts";
import { searchedFunctions } from "../../src/index/find-units.ts";
import { documentsOf } from "../../src/pipelines/transformer/documents.ts";
import { foundIn } from "../answer.ts";
import {
  bm25s,
  bm25sWithTests,
  type Contender,
  type Mode,
  oneByOne,
  openSearch,
  retriever,
  saved,
  wherefix,
  withResident,
} from "../contenders.ts";
import { corpusOf } from "../corpus.ts";
import { type Input, type InputName, inputOf } from "../inputs.ts";
import { withOpenSearch } from "../opensearch.ts";
import { probeAnswers } from "../probe.ts";
import { accuracyOf } from "../scoring.ts";
import { flags, rounds } from "../settings.ts";
import { duration, megabytes, type Row, ratio } from "../table.ts";
import { bytesIn, git, run } from "../timing.ts";
import { coldCosts, readIntoMemory, residentAnswers, secondsAt, warmCosts } from "../trials.ts";

const COLD_ROUNDS: Partial<Record<InputName, number>> = { django: 3, pytest: 3, tokio: 3, zstd: 3 };
const WARM_ROUNDS = 7;
const PROBE_ISSUES = 20;
const RESIDENT_REPORTS: Partial<Record<InputName, number>> = { large: 40 };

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

async function compare(
  input: Input,
  contenders: readonly Contender[],
  coldRounds = COLD_ROUNDS[input.name] ?? 1,
): Promise<Row[]> {
  readIntoMemory(input);
  const cold = coldCosts(contenders, input, rounds(coldRounds));
  const warm = warmCosts(contenders, input, rounds(WARM_ROUNDS));
  const answers = contenders.map((contender) => residentAnswers(contender, input));
  const staying = contenders.map((contender) => contender.stop?.());
  const corpus = await corpusOf(input.checkout, contenders[0]!.state);
  const timeAt = (i: number, share: number) => secondsAt(answers[i]!, share);
  const peer = contenders.findIndex(({ isPeer }) => isPeer);
  const beside = (time: (i: number) => number, i: number) =>
    i === peer ? duration(time(i)) : `${duration(time(i))} (${ratio(time(i), time(peer))})`;

  return contenders.map(({ name, state, isClient }, i): Row => {
    const own = (text: string) => (isClient ? "" : text);
    const memory = staying[i]
      ? `stays at ${megabytes(staying[i])}`
      : `${megabytes(cold[i]!.peakBytes)}; ${megabytes(warm[i]!.peakBytes)}`;
    const cells = {
      Input: input.name,
      Program: name,
      Cold: beside((j) => cold[j]!.seconds, i),
      Warm: own(beside((j) => warm[j]!.seconds, i)),
      Resident: beside((j) => timeAt(j, 0.5), i),
      p99: duration(timeAt(i, 0.99)),
      "Memory, cold; warm": own(memory),
      Stored: own(megabytes(bytesIn(state))),
      ...accuracyOf(corpus, input.issues, answers[i]!),
    };
    return { table: "Against the peers", cells };
  });
}

/** The first is the index that the others' answers are scored on. Django gets the further variants. */
function contendersOn(input: Input): Contender[] {
  const [atHead, inTree] = [wherefix(input, "--rev HEAD"), wherefix(input, "working tree")];
  const variants: Partial<Record<InputName, Mode[]>> = {
    django: [
      "--rev HEAD --no-history",
      "--rev HEAD --no-reasons",
      "--rev HEAD --no-reasons --pipeline bm25",
      "working tree",
    ],
    large: [],
  };
  const modes = variants[input.name] ?? ["--rev HEAD --no-history"];
  const ours = [atHead, ...modes.map((mode) => wherefix(input, mode)), withResident(atHead), withResident(inTree)];
  return [...ours, bm25s(input)];
}

export async function againstPeers(name: InputName): Promise<Row[]> {
  const whole = await inputOf(name);
  const input = { ...whole, issues: whole.issues.slice(0, RESIDENT_REPORTS[name]) };
  const contenders = contendersOn(input);
  const rows = await (name === "django"
    ? withOpenSearch((port) => compare(input, [...contenders, bm25sWithTests(input), openSearch(input, port)]))
    : compare(input, contenders));
  return [describe(input, await corpusOf(input.checkout, contenders[0]!.state)), ...rows];
}

/** Probe has no index and takes seconds, so it gets a sample, as does the warm command beside it. */
export async function againstProbe(name: InputName): Promise<Row[]> {
  const input = await inputOf(name);
  const issues = input.issues.filter(({ fixed }) => fixed).slice(0, flags.quick ? 2 : PROBE_ISSUES);
  const ours = wherefix(input, "working tree");
  run(ours.once(issues[0]!.report));
  const corpus = await corpusOf(input.checkout, ours.state);
  const programs = {
    [ours.name]: oneByOne(ours.once, (output) => foundIn(JSON.parse(output))),
    "Probe, with the title's words": probeAnswers(input),
  };
  return Object.entries(programs).map(([program, answer]) => {
    const answers = answer(issues.map(({ report }) => report));
    const cells = { Input: name, Program: program, Command: duration(secondsAt(answers, 0.5)) };
    return { table: "Against a search without an index", cells: { ...cells, ...accuracyOf(corpus, issues, answers) } };
  });
}

/** A retriever of SweRank's size needs an hour of two cores for Django, so it gets the smallest input, once. */
export async function againstRetriever(): Promise<Row[]> {
  if (!flags.torchPython) return [];
  const input = await inputOf("pytest");
  const deep = wherefix(input, "--rev HEAD --pipeline deep");
  const corpus = await corpusOf(input.checkout, deep.state);
  const units = searchedFunctions(corpus).slice(0, flags.quick ? 8 : undefined);
  const texts = await documentsOf(corpus, units);
  const functions = units.map((unit, i) => [corpus.pathOf(unit), corpus.unit(unit).startLine, texts[i]]);
  const peer = retriever(input, saved("functions.json", JSON.stringify(functions)), flags.torchPython);
  const rows = await compare(input, [deep, withResident(deep), peer], 1);
  return rows.map(({ cells }) => ({ table: "Against a dense retriever", cells }));
}
