// Fails if a folder of src/ imports from a later layer, if files import each other in a circle, or if anything but the
// command line imports the lab. Type-only and dynamic imports count too.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { globSync } from "tinyglobby";
import ts from "typescript";

const LAYERS = [
  "base",
  "text",
  "options",
  "cache",
  "repository",
  "github",
  "code",
  "report",
  "coverage",
  "index",
  "graph",
  "models",
  "evidence",
  "ranker",
  "context",
  "pipelines",
  "opensearch",
  "localize",
  "library.ts",
  "format",
  "mcp",
  "resident",
  "agents",
  "server",
  "action",
  "lab",
  "cli",
];

const layerOf = (path) => LAYERS.indexOf(path.split("/")[1]);
const mayUseLab = (path) => /^src\/(cli|lab)\//.test(path);

function importsOf(path) {
  return ts
    .preProcessFile(readFileSync(path, "utf8"))
    .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
    .map(({ fileName }) => posix.join(posix.dirname(path), fileName))
    .filter((target) => target.startsWith("src/"));
}

function wrongWays([path, targets]) {
  const isSource = path.startsWith("src/");
  if (isSource && layerOf(path) < 0) return [`${path} is in no layer. Add its folder to scripts/check-imports.mjs.`];
  return targets.flatMap((target) => {
    if (target.startsWith("src/lab/") && !mayUseLab(path))
      return `${path} imports ${target}, but only cli/ may use the lab.`;
    return isSource && layerOf(target) > layerOf(path) ? `${path} imports ${target}, which is a later layer.` : [];
  });
}

/** One circle for each import that leads back into a depth-first walk. */
function circles(imports) {
  const found = new Set();
  const finished = new Set();
  function visit(path, walk) {
    if (walk.includes(path)) found.add(`A circle: ${[...walk.slice(walk.indexOf(path)), path].join(" -> ")}`);
    else if (!finished.has(path)) {
      for (const target of imports.get(path) ?? []) visit(target, [...walk, path]);
      finished.add(path);
    }
  }
  for (const path of imports.keys()) visit(path, []);
  return [...found];
}

const paths = globSync("{src,web}/**/*.{ts,tsx}").sort();
const imports = new Map(paths.map((path) => [path, importsOf(path)]));
const problems = [...[...imports].flatMap(wrongWays), ...circles(imports)];
console.log(problems.join("\n") || `Imports point one way in ${paths.length} files.`);
process.exitCode = problems.length === 0 ? 0 : 1;
