import { defineConfig } from "tsdown";

export default defineConfig({
  entry: [
    "main.ts",
    "library.ts",
    "floor.ts",
    "units.ts",
    "sample/main.ts",
    "routing/main.ts",
    "runs/main.ts",
    "llm/main.ts",
  ],
  outDir: "../.bench/program",
  target: "node20",
  fixedExtension: false,
  checks: { pluginTimings: false, ineffectiveDynamicImport: false },
  dts: false,
  deps: { skipNodeModulesBundle: true },
});
