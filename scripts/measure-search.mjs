// Measures a search server on issues of the repositories that it holds. Run `npm run build` first.
//   node scripts/measure-search.mjs URL ISSUES.jsonl... [--each N] [--held-out] [--clones CLONES.json]
// A line of ISSUES needs `repo`, which is a name on the server, and `problem_statement`. See docs/research/accuracy.md.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { listRepositories, open } from "../dist/library.js";

/** The server is asked for 300 files of code and 30 of tests. */
const RETRIEVED_FILES = 330;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { each: { type: "string", default: "20" }, "held-out": { type: "boolean" }, clones: { type: "string" } },
});
const [searchUrl, ...files] = positionals;
const rows = files.flatMap((file) => readFileSync(file, "utf8").trim().split("\n")).map((line) => JSON.parse(line));

function spreadOver(issues) {
  const length = Math.min(Number(flags.each), issues.length);
  return Array.from({ length }, (_, i) => issues[Math.floor((i * issues.length) / length)].problem_statement);
}

const repositories = (await listRepositories({ searchUrl }))
  .map((held) => ({ ...held, reports: spreadOver(rows.filter(({ repo }) => repo === held.name)) }))
  .filter(({ reports }) => reports.length > 0)
  .filter((_, at) => !flags["held-out"] || at % 2 === 1);

/** A mean of shares in percent, with half of its 95% interval. */
function percent(shares) {
  const mean = shares.reduce((sum, share) => sum + share, 0) / shares.length;
  const error = Math.sqrt(shares.reduce((sum, share) => sum + (share - mean) ** 2, 0)) / shares.length;
  return `${(100 * mean).toFixed(1)}% ± ${(196 * error).toFixed(1)}`;
}

/** How often the right repository comes first, and how long a whole query across all of them takes. */
async function measureRouting() {
  const all = await open({ searchUrl });
  const outcomes = [];
  for (const { name, reports } of repositories) {
    for (const report of reports) {
      const started = performance.now();
      const { repositories: found } = await all.localize({ report });
      outcomes.push({
        ms: performance.now() - started,
        place: found.findIndex((other) => other.name === name) + 1 || Infinity,
        isNamed: report.toLowerCase().includes(name.split("/").at(-1).toLowerCase()),
        isSure: found[0]?.confidence > 0.9,
      });
    }
  }
  const groups = {
    [`All, of ${repositories.length} repositories`]: outcomes,
    "That hold their project's name": outcomes.filter(({ isNamed }) => isNamed),
    "That do not": outcomes.filter(({ isNamed }) => !isNamed),
    "With a first confidence above 90%": outcomes.filter(({ isSure }) => isSure),
  };
  for (const [label, group] of Object.entries(groups)) {
    const within = (k) => percent(group.map(({ place }) => Number(place <= k)));
    console.log(`${label}: ${group.length} issues, first ${within(1)}, among three ${within(3)}`);
  }
  const times = outcomes.map(({ ms }) => Math.round(ms)).sort((a, b) => a - b);
  const quantile = (share) => times[Math.floor(share * (times.length - 1))];
  const { user, system } = process.cpuUsage();
  const cpu = Math.round((user + system) / 1000 / times.length);
  console.log(
    `A query: median ${quantile(0.5)} ms, 95th percentile ${quantile(0.95)} ms, ${cpu} ms of the client's CPU`,
  );
}

/** How much of the embedded index's answer the server gives, for repositories that it does not retrieve whole. */
async function measureAgreement(clones) {
  const large = repositories.filter(({ files }) => files > RETRIEVED_FILES);
  const pairs = [];
  for (const { name, commit: rev, reports } of large) {
    const sides = [await open({ repo: clones[name] }), await open({ searchUrl, name })];
    for (const report of reports) {
      pairs.push(await Promise.all(sides.map((side) => side.localize({ report, rev, reasons: false }))));
    }
  }
  console.log(`${pairs.length} issues of ${large.length} repositories`);
  for (const list of ["functions", "files"]) {
    const shared = (k) =>
      pairs.flatMap((pair) => {
        const [embedded, served] = pair.map((result) => result[list].slice(0, k).map(({ id, path }) => id ?? path));
        return embedded.length === 0 ? [] : embedded.filter((hit) => served.includes(hit)).length / embedded.length;
      });
    console.log(`${list}: the same first ${percent(shared(1))}, the same of the first ten ${percent(shared(10))}`);
  }
}

await (flags.clones ? measureAgreement(JSON.parse(readFileSync(flags.clones, "utf8"))) : measureRouting());
