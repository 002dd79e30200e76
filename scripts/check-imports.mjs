// Fails if a folder of src/ imports from a later stage. Type-only and dynamic imports count too.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { globSync } from "tinyglobby";
import ts from "typescript";

const STAGES = [
  "base",
  "text",
  "options",
  "cache",
  "repository",
  "github",
  "code",
  "report",
  "index",
  "graph",
  "models",
  "evidence",
  "ranker",
  "pipelines",
  "opensearch",
  "localize",
  "library.ts",
  "format",
  "mcp",
  "server",
  "action",
  "lab",
  "cli",
];

const stageOf = (path) => STAGES.indexOf(path.split("/")[1]);

function problemsIn(path) {
  if (stageOf(path) < 0) return [`${path} is in no stage. Add its folder to scripts/check-imports.mjs.`];
  return ts
    .preProcessFile(readFileSync(path, "utf8"))
    .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
    .map(({ fileName }) => posix.join(posix.dirname(path), fileName))
    .filter((target) => target.startsWith("src/") && stageOf(target) > stageOf(path))
    .map((target) => `${path} imports ${target}, which is a later stage.`);
}

const paths = globSync("src/**/*.{ts,tsx}").sort();
const problems = paths.flatMap(problemsIn);
console.log(problems.join("\n") || `Imports point one way in ${paths.length} files.`);
process.exitCode = problems.length === 0 ? 0 : 1;
