import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import type { Input } from "./inputs.ts";
import { inProject, inWork } from "./settings.ts";
import { type Program, run, runOnline } from "./timing.ts";

/** One timed ranking of a resident process. */
export interface Answer {
  readonly seconds: number;
  readonly files: readonly string[];
  readonly functions: readonly (readonly [path: string, line: number])[];
}

export interface Contender {
  readonly name: string;
  readonly isPeer: boolean;
  /** All that it keeps between runs. Without this folder it starts cold. */
  readonly state: string;
  /** A whole process that answers one report. */
  once(report: string): Program;
  /** A process that prints an `Answer` for each report. */
  resident(reports: readonly string[]): Program;
}

export function saved(name: string, text: string): string {
  mkdirSync(inWork("scratch"), { recursive: true });
  writeFileSync(inWork("scratch", name), text);
  return inWork("scratch", name);
}

export function command(cache: string, ...words: string[]): Program {
  return { words: [process.execPath, inProject("dist/cli.js"), ...words], env: { WHEREFIX_CACHE: cache } };
}

/** Another program of this folder. */
export function script(name: string, cache: string, ...words: string[]): Program {
  return {
    words: [process.execPath, inProject(`.bench/program/${name}.js`), ...words],
    env: { WHEREFIX_CACHE: cache },
  };
}

const MODES = {
  "--rev HEAD --no-history": { rev: "HEAD", history: false },
  "--rev HEAD": { rev: "HEAD" },
  "--rev HEAD --no-reasons": { rev: "HEAD", reasons: false },
  "--rev HEAD --no-reasons --pipeline bm25": { rev: "HEAD", reasons: false, pipeline: "bm25" },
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
    resident: (reports) => script("resident", state, checkout, options, saved("reports.json", JSON.stringify(reports))),
  };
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

function peer(input: Input, name: string, driver: string, argument: string): Contender {
  const state = inWork("state", input.name, name.replace(/\W/g, ""));
  const words = [peerPython(), inProject("bench/peers", driver), input.checkout, state, argument];
  const resident = (reports: readonly string[]) => ({
    words: [...words, saved("reports.json", JSON.stringify(reports))],
  });
  return { name, isPeer: true, state, resident, once: (report) => resident([report]) };
}

export const bm25s = (input: Input) => peer(input, "bm25s", "with_bm25s.py", "source");
export const bm25sWithTests = (input: Input) => peer(input, "bm25s, tests too", "with_bm25s.py", "all");
export const openSearch = (input: Input, port: number) => peer(input, "OpenSearch", "with_opensearch.py", `${port}`);
