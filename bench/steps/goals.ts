// The few figures that wherefix has goals for, apart from memory, in about a minute for each input.
import { bm25s, type Contender, wherefix, withResident } from "../contenders.ts";
import { type InputName, inputOf } from "../inputs.ts";
import { rounds } from "../settings.ts";
import { duration, type Row, ratio } from "../table.ts";
import { run } from "../timing.ts";
import { coldCosts, makeCold, otherReports, readIntoMemory, residentAnswers, secondsAt, warmCosts } from "../trials.ts";

const ROUNDS = { cold: 3, warm: 9, deep: 5 };

/** Builds the index anew. A process that stays then answers more reports, as one that has been running would have. */
function warmUp(contender: Contender, reports: readonly string[]): void {
  makeCold(contender);
  for (const report of reports.slice(0, contender.stop ? undefined : 1)) run(contender.once(report));
}

export async function againstGoals(name: InputName): Promise<Row[]> {
  const input = await inputOf(name);
  const peer = bm25s(input);
  const plain = wherefix(input, "--rev HEAD");
  const [atHead, inTree] = [withResident(plain), withResident(wherefix(input, "working tree"))];
  const deep = wherefix(input, "--rev HEAD --pipeline deep");
  const deepStaying = withResident(deep);
  const row = (what: string, goal: string, seconds: number, ofPeer?: number): Row => ({
    table: "Against the goals",
    cells: {
      Input: name,
      What: what,
      Time: duration(seconds),
      bm25s: ofPeer ? duration(ofPeer) : "",
      Ratio: ofPeer ? ratio(seconds, ofPeer) : "",
      Goal: goal,
    },
  });
  const secondsOf = (costs: readonly { seconds: number }[]) => costs.map(({ seconds }) => seconds);
  try {
    readIntoMemory(input);
    const withoutHistory = wherefix(input, "--rev HEAD --no-history");
    const [cold, peerCold] = secondsOf(coldCosts([withoutHistory, peer], input, rounds(ROUNDS.cold)));
    for (const contender of [plain, atHead, inTree]) warmUp(contender, otherReports());
    const [peerWarm, ...warm] = secondsOf(warmCosts([peer, atHead, inTree, plain], input, rounds(ROUNDS.warm)));
    const query = secondsAt(residentAnswers(plain, input), 0.5);
    for (const contender of [deep, deepStaying]) warmUp(contender, otherReports().slice(0, 2));
    const deepTimes = secondsOf(warmCosts([deep, deepStaying], input, rounds(ROUNDS.deep)));
    return [
      row("Warm command with `--resident`, at a revision", "0.5x", warm[0]!, peerWarm),
      row("Warm command with `--resident`, on the working tree", "0.8x", warm[1]!, peerWarm),
      row("Warm command", "1.3x", warm[2]!, peerWarm),
      row("Cold, no history", "1.0x", cold!, peerCold),
      row("`deep` on a new report", "1.5 s", deepTimes[0]!),
      row("`deep` on a new report, with `--resident`", "700 ms", deepTimes[1]!),
      row("Query in a running process, with reasons", "20 ms", query),
    ];
  } finally {
    for (const contender of [atHead, inTree, deepStaying]) contender.stop?.();
  }
}
