import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";

export const flags = new Command("npm run bench --")
  .description("Times wherefix and its peers, and prints the tables of docs/research/speed.md. Linux only.")
  .requiredOption("--data <file...>", "data sets with issues of the repositories in bench/inputs.ts")
  .option("--repos <dir>", "a folder of owner+name clones, or a mapping file (default: in the cache)")
  .option("--work <dir>", "for checkouts, peers, indexes and finished steps", ".bench")
  .option("--only <pattern>", "run the steps whose names match", "")
  .option("--again", "measure finished steps again")
  .option("--prepare", "install and check out everything, and measure nothing")
  .option("--quick", "one round and few reports, to see that it works")
  .option("--queries <count>", "that a resident process answers while its memory is watched", Number, 10_000)
  .option("--torch-python <file>", "a Python that has sentence-transformers; without it those peers are left out")
  .option("--retriever <model>", "its retriever, by hub name or folder", "ibm-granite/granite-embedding-english-r2")
  .parse()
  .opts<{
    data: string[];
    repos?: string;
    work: string;
    only: string;
    again?: boolean;
    prepare?: boolean;
    quick?: boolean;
    queries: number;
    torchPython?: string;
    retriever: string;
  }>();

/** The compiled benchmark runs from `.bench/program`. */
export const inProject = (...steps: string[]) => join(fileURLToPath(new URL("../..", import.meta.url)), ...steps);
export const inWork = (...steps: string[]) => resolve(flags.work, ...steps);
export const rounds = (wanted: number) => (flags.quick ? 1 : wanted);
