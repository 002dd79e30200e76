import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { globSync } from "tinyglobby";
import { beforeAll, expect, it } from "vitest";
import { open } from "../../src/library.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { faultsOf } from "./false-reasons.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const CODE = {
  engine: "src/report",
  training: "training",
  commander: "node_modules/commander/lib",
  parcelhub: "examples/parcelhub",
};

let repo = "";
let sources = new Map();
beforeAll(() => {
  freshCache();
  repo = temporaryFolder();
  for (const [name, folder] of Object.entries(CODE)) cpSync(join(ROOT, folder), join(repo, name), { recursive: true });
  sources = new Map(
    globSync("**", { cwd: repo, dot: true }).map((path) => [
      path,
      readFileSync(join(repo, path), "utf8").split(/\r?\n/),
    ]),
  );
});

it.each(["fast", "bm25"])(
  "every word and name that %s quotes is at the lines and spans that it gives",
  async (pipeline) => {
    const localizer = await open({ repo });
    const lines = [...sources].flatMap(([path, own]) =>
      /\.(?:[jt]s|py|java|go|rs)$/.test(path) ? own.filter((line) => /\w{4}/.test(line)) : [],
    );
    const line = fc.nat(lines.length - 1).map((at) => lines[at].trim().replaceAll("`", ""));
    const name = line.map((text) => text.match(/\w{4,}/g).sort((a, b) => b.length - a.length)[0]);
    const reports = fc
      .tuple(name, name, name, line, line, line)
      .map(
        ([a, b, c, prose, code, output]) =>
          `Also ${a} fails to return\n\nI just call \`${b}\` with --${c}. ${prose}\n\n\`\`\`js\n${code}\n\`\`\`\n\nError: ${output}`,
      );
    let checked = 0;
    const holds = fc.asyncProperty(reports, async (report) => {
      const { places, files } = await localizer.localize({ report, pipeline, history: false });
      const evidence = [...places, ...files].flatMap((hit) => hit.evidence.map((one) => [one, hit]));
      checked += evidence.filter(([{ lines: cited }]) => cited.length > 0).length;
      expect(evidence.flatMap(([one, hit]) => faultsOf(one, hit, report, sources.get(hit.path)))).toEqual([]);
    });
    await fc.assert(holds, { seed: 14, numRuns: 25, endOnFailure: true });
    expect(checked).toBeGreaterThan(200);
  },
);
