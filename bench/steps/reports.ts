import { wherefix } from "../contenders.ts";
import { inputOf } from "../inputs.ts";
import { rounds } from "../settings.ts";
import { duration, megabytes, type Row } from "../table.ts";
import { costOf, inTurns, run } from "../timing.ts";

/** A CI log: stamped lines of passing tests, then the failure. */
function logAround(failure: string, bytes: number): string {
  const lineAt = (i: number) =>
    `2024-03-01T10:${String(i % 60).padStart(2, "0")}:00.${i % 1000}Z test_case_${i} (suite${i % 97}.tests.Case${i % 1009}) ... ok\n`;
  const lines = Math.ceil(bytes / lineAt(bytes).length);
  return `${Array.from({ length: lines }, (_, i) => lineAt(i)).join("")}FAILED\n${failure}`;
}

/** The warm command on Django, for reports of every size. */
export async function reportSizes(): Promise<Row[]> {
  const input = await inputOf("django");
  const { once } = wherefix(input, "--rev HEAD");
  const texts = input.issues.map(({ report }) => report).sort((a, b) => a.length - b.length);
  const longest = texts.at(-1)!;
  const reports = {
    "One line": longest.split("\n", 1)[0]!,
    "The median issue": texts[texts.length >> 1]!,
    "The longest issue": longest,
    "That issue at the end of a short log": logAround(longest, 500_000),
    "The same in a long log": logAround(longest, 5_600_000),
  };
  run(once(longest));
  const costs = inTurns(Object.values(reports), rounds(3), (report) => costOf(once(report)));
  return Object.entries(reports).map(([name, report], i) => ({
    table: "By the size of the report",
    cells: {
      Report: name,
      Bytes: Buffer.byteLength(report).toLocaleString("en-US"),
      Warm: duration(costs[i]!.seconds),
      Memory: megabytes(costs[i]!.peakBytes),
    },
  }));
}
