import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { command, saved, script, wherefix } from "../contenders.ts";
import { corpusOf } from "../corpus.ts";
import { inputOf } from "../inputs.ts";
import { rounds } from "../settings.ts";
import { duration, type Row, ratio } from "../table.ts";
import { bytesIn, costOf, git, inTurns, run } from "../timing.ts";

const EDITED = "django/db/models/query.py";
/** How many commits apart the nearby ones are. */
const STRIDE = 10;

/** Django's working tree after an edit and after a switch, beside the unchanged one. */
export async function afterChanges(): Promise<Row[]> {
  const input = await inputOf("django");
  const { checkout } = input;
  const { state, once } = wherefix(input, "working tree");
  const query = once(input.issues[0]!.report);
  const commit = git(checkout, "rev-parse", "HEAD");
  const goTo = (steps: number) => git(checkout, "checkout", "--quiet", "--force", "--detach", `${commit}~${steps}`);
  const changes: Record<string, (round: number) => unknown> = {
    "Nothing changed": () => run(query),
    "One file edited": (round) => appendFileSync(join(checkout, EDITED), `\nEDITED = ${round}\n`),
    [`Switched by ${STRIDE} commits`]: (round) => goTo(STRIDE * (round + 1)),
  };
  try {
    rmSync(state, { recursive: true, force: true });
    run(query);
    const before = bytesIn(state);
    goTo(STRIDE / 2);
    run(query);
    const growth = `${(100 * (bytesIn(state) / before - 1)).toFixed(1)}%`;
    const costs = inTurns(Object.values(changes), rounds(5), (change, round) => {
      change(round);
      return costOf(query);
    });
    const rows = Object.keys(changes).map((name, i) => ({
      "Django's working tree": name,
      Time: duration(costs[i]!.seconds),
      Ratio: ratio(costs[i]!.seconds, costs[0]!.seconds),
    }));
    const branch = { "Django's working tree": `A second branch, ${STRIDE / 2} commits away`, "Cache grows by": growth };
    return [...rows, branch].map((cells) => ({ table: "After a change", cells }));
  } finally {
    goTo(0);
  }
}

export async function floors(): Promise<Row[]> {
  const input = await inputOf("django");
  const { state } = wherefix(input, "--rev HEAD");
  const parsed = (await corpusOf(input.checkout, state)).files.filter(({ language }) => language);
  const programs = {
    "`node -e 0`": { words: [process.execPath, "-e", "0"] },
    "`wherefix --version`": command(state, "--version"),
    "`git status` on Django": { words: ["git", "-C", input.checkout, "status", "--porcelain"] },
    "Node, listing Django's tree with a `stat` of each file": script("floor", state, "stat", input.checkout),
    "Node, parsing Django's source on one thread": script(
      "floor",
      state,
      "parse",
      input.checkout,
      saved("files.json", JSON.stringify(parsed)),
    ),
  };
  const costs = inTurns(Object.values(programs), rounds(5), costOf);
  return Object.keys(programs).map((name, i) => ({
    table: "Floors",
    cells: { Work: name, Time: duration(costs[i]!.seconds) },
  }));
}
