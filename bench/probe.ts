// Probe keeps no index: each search reads the checkout, parses the files that match, and ranks their blocks with BM25.
import { existsSync, mkdirSync } from "node:fs";
import { relative } from "node:path";
import type { Found } from "./answer.ts";
import { type Contender, oneByOne } from "./contenders.ts";
import type { Input } from "./inputs.ts";
import { inWork } from "./settings.ts";
import { run, runOnline } from "./timing.ts";

const VERSION = "0.6.0-rc325";
/** Enough for ten functions and five files. More take longer. */
const BLOCKS = 30;

/** The native program from its npm package, without the package's wrapper in Node and its agent's dependencies. */
export function probeProgram(): string {
  const folder = inWork("probe");
  if (!existsSync(`${folder}/probe`)) {
    const archive = `package/bin/binaries/probe-v${VERSION}-${process.arch === "arm64" ? "aarch64" : "x86_64"}-unknown-linux-musl.tar.gz`;
    mkdirSync(folder, { recursive: true });
    runOnline({ words: ["npm", "pack", `@probelabs/probe@${VERSION}`, "--pack-destination", folder] });
    run({ words: ["tar", "-xzf", `${folder}/probelabs-probe-${VERSION}.tgz`, "-C", folder, archive] });
    run({ words: ["tar", "-xzf", `${folder}/${archive}`, "-C", folder, "--strip-components=1"] });
  }
  return `${folder}/probe`;
}

/** It takes keywords in a query language, so it gets the title's words without operators. */
function queryOf(report: string): string {
  const [title = ""] = report.trim().split("\n");
  return (title.match(/[A-Za-z]\w+/g) ?? ["none"]).filter((word) => !/^(?:and|or|not)$/i.test(word)).join(" ");
}

function blocksIn(output: string, checkout: string): Found {
  const { results }: { results: { file: string; lines: [number, number] }[] } = JSON.parse(output);
  // A block may start at a comment or a decorator, but it ends in its function.
  const functions = results.map(({ file, lines: [, last] }) => [relative(checkout, file), last] as const);
  return { functions, files: [...new Set(functions.map(([path]) => path))] };
}

export function probeAnswers({ checkout }: Input): Contender["answers"] {
  const flags = ["--format", "json", "--no-merge", "--max-results", `${BLOCKS}`, "--timeout", "600"];
  const once = (report: string) => ({ words: [probeProgram(), "search", ...flags, "--", queryOf(report), checkout] });
  return oneByOne(once, (output) => blocksIn(output, checkout));
}
