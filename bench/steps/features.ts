import { readFileSync } from "node:fs";
import { join } from "node:path";
import { command, saved, stopResident } from "../contenders.ts";
import { type Input, inputOf } from "../inputs.ts";
import { inWork, rounds } from "../settings.ts";
import { duration, type Row } from "../table.ts";
import { type Cost, costOf, git, inTurns, type Program, run } from "../timing.ts";

const CACHE = inWork("state/features");
const ROUNDS = 7;
const COMMITS_SINCE = 100;
/** One test runs a small part of the code, but its coverage lists all. */
const FILES_PER_RUN_FILE = 10;

type Query = (report: string) => Program;

/** The median over some reports, after another. Each is new to the cache. */
function warmCost(query: Query, { issues }: Input): Cost {
  run(query(issues[0]!.report));
  return inTurns([query], rounds(ROUNDS), (_, round) => costOf(query(issues[round + 1]!.report)))[0]!;
}

function staying(query: Query): Query {
  return (report) => ({ ...query(report), env: { WHEREFIX_CACHE: CACHE, WHEREFIX_RESIDENT: "1" } });
}

/** An LCOV file of the usual size. What it says is made up, which does not matter for the time. */
function coverageOf({ checkout }: Input): string {
  const paths = git(checkout, "ls-files", "django/*.py").split("\n");
  const recordOf = (path: string, file: number) => {
    const lines = readFileSync(join(checkout, path), "utf8").split("\n");
    const runs = file % FILES_PER_RUN_FILE === 0 ? 1 : 0;
    return `SF:${path}\n${lines.map((_, row) => `DA:${row + 1},${runs}\n`).join("")}end_of_record\n`;
  };
  return saved("lcov.info", paths.map(recordOf).join(""));
}

/** What each feature adds to a warm command on Django's working tree. */
export async function features(): Promise<Row[]> {
  const input = await inputOf("django");
  const { checkout } = input;
  const flags = {
    Nothing: [],
    "`--format context`": ["--format", "context"],
    [`\`--since\`, ${COMMITS_SINCE} commits ago`]: ["--since", `HEAD~${COMMITS_SINCE}`],
    "`--coverage` of every file": ["--coverage", coverageOf(input)],
  };
  const hook: Query = (prompt) => ({
    ...command(CACHE, "hook", "--timeout", "60"),
    input: JSON.stringify({ hook_event_name: "UserPromptSubmit", cwd: checkout, prompt }),
  });
  try {
    const rows = Object.entries(flags).map(([name, words]) => {
      const query: Query = (report) => command(CACHE, saved("report.txt", report), "--repo", checkout, ...words);
      const [plain, resident] = [query, staying(query)].map((each) => duration(warmCost(each, input).seconds));
      return { With: name, Warm: plain!, "With `--resident`": resident! };
    });
    const hooked = { With: "The agents' hook", "With `--resident`": duration(warmCost(hook, input).seconds) };
    return [...rows, hooked].map((cells) => ({ table: "Each feature, on Django's working tree", cells }));
  } finally {
    stopResident(CACHE);
  }
}
