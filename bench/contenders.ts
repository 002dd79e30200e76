import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import manifest from "../package.json" with { type: "json" };
import type { Status } from "../src/resident/protocol.ts";
import { type Answer, type Found, foundIn } from "./answer.ts";
import type { Input } from "./inputs.ts";
import { flags, inProject, inWork } from "./settings.ts";
import { type Program, run, runOnline } from "./timing.ts";

export interface Contender {
  readonly name: string;
  readonly isPeer: boolean;
  /** A server's client keeps nothing, and its time and memory as a whole process say nothing of the server. */
  readonly isClient?: boolean;
  /** All that it keeps between runs. Without this folder it starts cold. */
  readonly state: string;
  /** A whole process that answers one report. */
  once(report: string): Program;
  /** The quickest way that it has to answer one report after another. */
  answers(reports: readonly string[]): Answer[];
  /** Ends the process that it leaves behind, and gives that one's memory. */
  stop?(): number;
}

export function saved(name: string, text: string): string {
  mkdirSync(inWork("scratch"), { recursive: true });
  writeFileSync(inWork("scratch", name), text);
  return inWork("scratch", name);
}

export function command(cache: string, ...words: string[]): Program {
  return { words: [process.execPath, inProject(manifest.bin.wherefix), ...words], env: { WHEREFIX_CACHE: cache } };
}

/** Another program of this folder. */
export function script(name: string, cache: string, ...words: string[]): Program {
  return {
    words: [process.execPath, inProject(`.bench/program/${name}.js`), ...words],
    env: { WHEREFIX_CACHE: cache },
  };
}

/** Ends a cache's resident processes, and gives the memory of the largest. */
export function stopResident(cache: string): number {
  const { processes }: { processes: Status[] } = JSON.parse(run(command(cache, "resident", "stop", "--json")).output);
  return Math.max(0, ...processes.map(({ bytes }) => bytes));
}

/** Answers by a whole process for each report. */
export function oneByOne(once: Contender["once"], read: (output: string) => Found): Contender["answers"] {
  return (reports) =>
    reports.map((report) => {
      const program = once(report);
      const started = performance.now();
      const { output } = run(program);
      return { seconds: (performance.now() - started) / 1000, ...read(output) };
    });
}

const savedReports = (reports: readonly string[]) => saved("reports.json", JSON.stringify(reports));

const MODES = {
  "--rev HEAD --no-history": { rev: "HEAD", history: false },
  "--rev HEAD": { rev: "HEAD" },
  "--rev HEAD --no-reasons": { rev: "HEAD", reasons: false },
  "--rev HEAD --no-reasons --pipeline bm25": { rev: "HEAD", reasons: false, pipeline: "bm25" },
  "--rev HEAD --pipeline deep": { rev: "HEAD", pipeline: "deep" },
  "working tree": {},
};
export type Mode = keyof typeof MODES;

export function wherefix({ name, checkout }: Input, mode: Mode): Contender {
  const state = inWork("state", name, mode.replace(/\W/g, ""));
  const words = mode.startsWith("--") ? mode.split(" ") : [];
  const options = JSON.stringify(MODES[mode]);
  return {
    name: `wherefix, ${mode}`,
    isPeer: false,
    state,
    once: (report) => command(state, saved("report.txt", report), "--repo", checkout, "--json", ...words),
    answers: (reports) => JSON.parse(run(script("library", state, checkout, options, savedReports(reports))).output),
  };
}

/** The command with --resident. Its answers are whole commands too. */
export function withResident(plain: Contender): Contender {
  const state = `${plain.state}resident`;
  const once = (report: string) => ({
    words: [...plain.once(report).words, "--resident"],
    env: { WHEREFIX_CACHE: state },
  });
  const answers = oneByOne(once, (output) => foundIn(JSON.parse(output)));
  return { ...plain, name: `${plain.name}, --resident`, state, once, answers, stop: () => stopResident(state) };
}

/** The peers' own Python, installed on first use. */
export function peerPython(): string {
  const python = inWork("python/bin/python");
  if (!existsSync(inWork("python/installed"))) {
    run({ words: ["python3", "-m", "venv", inWork("python")] });
    const install = [python, "-m", "pip", "install", "--requirement", inProject("bench/peers/requirements.txt")];
    runOnline({ words: install });
    writeFileSync(inWork("python/installed"), "");
  }
  return python;
}

function peer(input: Input, name: string, driver: string, extras: readonly string[], python = peerPython()): Contender {
  const state = inWork("state", input.name, name.replace(/\W/g, ""));
  const words = [python, inProject("bench/peers", driver), input.checkout, state, ...extras];
  const program = (reports: readonly string[]) => ({ words: [...words, savedReports(reports)] });
  const answers = (reports: readonly string[]) => JSON.parse(run(program(reports)).output);
  return { name, isPeer: true, state, answers, once: (report) => program([report]) };
}

export const bm25s = (input: Input) => peer(input, "bm25s", "with_bm25s.py", ["source"]);
export const bm25sWithTests = (input: Input) => peer(input, "bm25s, tests too", "with_bm25s.py", ["all"]);
export const openSearch = (input: Input, port: number) => ({
  ...peer(input, "OpenSearch", "with_opensearch.py", [`${port}`]),
  isClient: true,
});

/** It embeds the functions in a JSON file, as `[path, line, text]`. */
export function retriever(input: Input, functions: string, torchPython: string): Contender {
  const name = `sentence-transformers, ${basename(flags.retriever)}`;
  return peer(input, name, "with_retriever.py", [flags.retriever, functions], torchPython);
}
