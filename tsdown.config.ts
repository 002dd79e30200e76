import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { globSync } from "tinyglobby";
import { defineConfig, type UserConfig } from "tsdown";
import { bundledLicenses } from "./scripts/bundled-licenses.ts";

const workers = Object.fromEntries(globSync("src/**/*-worker.ts").map((path) => [basename(path, ".ts"), path]));

const sources = globSync(["src/**/*.ts", "package*.json"]).sort();
const build = sources.reduce((hash, path) => hash.update(readFileSync(path)), createHash("sha1")).digest("hex");

// Loading a module costs more than running it, so small libraries are bundled: all that `devDependencies` lists, and
// zod, which stays in `dependencies` for the published types. The other `dependencies` load from node_modules.
const program = {
  target: "node20",
  fixedExtension: false,
  checks: { pluginTimings: false, ineffectiveDynamicImport: false },
  dts: false,
  deps: { alwaysBundle: [/^zod(\/|$)/], onlyBundle: false },
  env: { WHEREFIX_BUILD: build },
} satisfies UserConfig;

// The bundler's own stand-in for `import.meta.url` calls `require`, which fails where a function has its own.
const commonJs = {
  ...program,
  format: "cjs",
  define: { "import.meta.url": "__fileUrl" },
  banner: '"use strict"; const __fileUrl = require("node:url").pathToFileURL(__filename).href;',
} satisfies UserConfig;

/** With what these import, all that a query on a warm index runs. */
const CORE = /src.cli.(main|commands.locate)\.ts$/;

export default defineConfig([
  // The command line is CommonJS, because V8 can start only a script from stored bytecode.
  {
    ...commonJs,
    entry: { "command/main": "src/cli/main.ts", "command/resident": "src/cli/resident.ts" },
    outputOptions: {
      chunkFileNames: ({ name }) => (name === "core" ? "command/core.cjs" : "command/[name]-[hash].cjs"),
      codeSplitting: { groups: [{ name: "core", test: CORE }] },
    },
    plugins: [bundledLicenses("LICENSES.md")],
  },
  {
    ...commonJs,
    entry: { "command/start": "src/cli/start.ts" },
    outputOptions: { chunkFileNames: "command/start-[name].cjs" },
  },
  { ...program, entry: { cli: "src/cli/bin.ts" } },
  {
    ...program,
    entry: { library: "src/library.ts", ...workers },
    outputOptions: { chunkFileNames: "chunks/[name]-[hash].js" },
    plugins: [bundledLicenses("chunks/LICENSES.md")],
  },
  {
    entry: { library: "src/library.ts" },
    fixedExtension: false,
    checks: { pluginTimings: false },
    dts: { emitDtsOnly: true },
  },
  // These are 15 of the package's 148 MB, and all that a CPU needs. Its licence is in THIRD_PARTY_NOTICES.md.
  {
    entry: { index: "node_modules/onnxruntime-web/dist/ort.node.min.mjs" },
    outDir: "dist/onnxruntime",
    fixedExtension: false,
    checks: { pluginTimings: false },
    dts: false,
    deps: { onlyBundle: false },
    copy: ["node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.{mjs,wasm}"],
  },
  {
    entry: { page: "web/main.tsx" },
    outDir: "dist/page",
    tsconfig: "web/tsconfig.json",
    platform: "browser",
    target: "es2023",
    minify: true,
    checks: { pluginTimings: false },
    dts: false,
    deps: { onlyBundle: false },
    copy: ["web/index.html", "web/icon.svg", "web/styles/*.css"],
    plugins: [bundledLicenses("LICENSES.md")],
  },
]);
