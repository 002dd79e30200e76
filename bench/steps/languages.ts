import { rmSync } from "node:fs";
import { searchedFunctions } from "../../src/index/find-units.ts";
import { command, saved } from "../contenders.ts";
import { corpusOf } from "../corpus.ts";
import { cloneOf } from "../inputs.ts";
import { inWork, rounds } from "../settings.ts";
import { duration, megabytes, type Row, type Step } from "../table.ts";
import { costOf, git, inTurns } from "../timing.ts";

/** Languages that are read by a tag query, and that the peers' inputs lack. */
const REPOSITORIES = {
  swift: "apple/swift-nio",
  dart: "flame-engine/flame",
  scala: "http4s/http4s",
  elixir: "elixir-ecto/ecto",
};
const WARM_ROUNDS = 5;

/** A clone's `HEAD`, without history. The subjects of its last commits stand for reports. */
async function language(name: string, repo: string): Promise<Row[]> {
  const [clone, cache] = [await cloneOf(repo), inWork("state/languages")];
  const subjects = git(clone, "log", "--no-merges", `--max-count=${WARM_ROUNDS + 1}`, "--format=%s").split("\n");
  const query = (round: number) =>
    command(cache, saved("report.txt", subjects[round]!), "--repo", clone, "--rev", "HEAD", "--no-history");
  rmSync(cache, { recursive: true, force: true });
  const cold = costOf(query(0));
  const [warm] = inTurns([name], rounds(WARM_ROUNDS), (_, round) => costOf(query(round + 1)));
  const cells = {
    Language: name,
    Repository: `${repo} at ${git(clone, "rev-parse", "--short=7", "HEAD")}`,
    Functions: searchedFunctions(await corpusOf(clone, cache)).length.toLocaleString("en-US"),
    Cold: duration(cold.seconds),
    Warm: duration(warm!.seconds),
    "Memory, cold; warm": `${megabytes(cold.peakBytes)}; ${megabytes(warm!.peakBytes)}`,
  };
  return [{ table: "Other languages", cells }];
}

export const LANGUAGE_STEPS: readonly Step[] = Object.entries(REPOSITORIES).map(([name, repo]) => ({
  name: `language-${name}`,
  run: () => language(name, repo),
}));
