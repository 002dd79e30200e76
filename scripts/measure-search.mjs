// How often a search server names the right repository first, and how long a whole query across all of them takes.
//   node scripts/measure-search.mjs URL ISSUES.jsonl
// Each line needs `repo`, which is a name on the server, and `problem_statement`. Run `npm run build` first.
import { readFileSync } from "node:fs";
import { open } from "../dist/library.js";

const [searchUrl, file] = process.argv.slice(2);
const all = await open({ searchUrl });
const outcomes = [];
for (const line of readFileSync(file, "utf8").trim().split("\n")) {
  const { repo, problem_statement: report } = JSON.parse(line);
  const started = performance.now();
  const { repositories } = await all.localize({ report });
  outcomes.push({ ms: performance.now() - started, rank: repositories.findIndex(({ name }) => name === repo) + 1 });
}

const within = (k) => (100 * outcomes.filter(({ rank }) => rank >= 1 && rank <= k).length) / outcomes.length;
const times = outcomes.map(({ ms }) => ms).sort((a, b) => a - b);
const quantile = (share) => Math.round(times[Math.floor(share * (times.length - 1))]);
console.log(`${outcomes.length} issues: first ${within(1).toFixed(1)}%, among three ${within(3).toFixed(1)}%`);
console.log(`median ${quantile(0.5)} ms, 95th percentile ${quantile(0.95)} ms`);
