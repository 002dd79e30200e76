// What an agent may tell of a failing run. Coverage is far too long for a model to write out, so it comes as a path.
import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { isInside } from "../base/home.ts";
import { described } from "../localize/result.ts";
import { type RunSettings, runFileOptions, runOptions } from "../options/runs.ts";
import { realPathOf } from "./repositories.ts";

export const runInputs = z.object({
  since: described(runOptions.shape.since, "The revision at which it last worked."),
  coverage: described(runFileOptions.shape.coverage, "The failing test's coverage file."),
  coveragePassing: described(runFileOptions.shape.coveragePassing, "Passing tests' coverage files."),
});

/** The same inputs with real paths, which must be those of files inside `roots`. Relative ones start at `folder`. */
export async function confined(
  { since, coverage, coveragePassing }: z.output<typeof runInputs>,
  folder: string,
  roots: () => Promise<readonly string[]>,
): Promise<RunSettings> {
  async function allowed(given: string): Promise<string> {
    const [path, ...realRoots] = await Promise.all([resolve(folder, given), ...(await roots())].map(realPathOf));
    if (path && realRoots.some((root) => root && isInside(root, path)) && (await stat(path)).isFile()) return path;
    // One message for what is missing and what is forbidden, so that a caller learns nothing of the rest of the disk.
    const message = `${JSON.stringify(given)} is not a file inside the allowed roots. Write the coverage into the project.`;
    throw new WherefixError("not-found", message);
  }
  return {
    since,
    coverage: coverage && (await allowed(coverage)),
    coveragePassing: coveragePassing && (await Promise.all(coveragePassing.map(allowed))),
  };
}
