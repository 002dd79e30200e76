// The lab's figures as text and HTML.
import { printable } from "../../text/printable.ts";
import type { Comparison } from "../evaluate/compare.ts";
import type { Estimate } from "../evaluate/statistics.ts";
import { EDITS, type Figure, type MetricScores, type Summary } from "../evaluate/summary.ts";

/** A group's line shows some of these; `--json` has them all. */
const PLACE_HEADLINES = ["place HIT@1", "place HIT@10", "edited file HIT@1"];
const PUBLISHED_HEADLINES = ["function Acc@10", "file Acc@5", "file MAP"];
const FAILURES_SHOWN = 5;

export function formatSummary(summary: Summary): string {
  const { system, issues, metrics, published, seconds } = summary;
  const others = table([
    ["published", "issues", "MAP", system],
    ...published.map(({ tool, issues, map, systemMap }) => [
      tool,
      String(issues),
      map.toFixed(3),
      systemMap.toFixed(3),
    ]),
  ]);
  const times = table([
    ["seconds per issue", "mean", "median", "95th percentile"],
    ...Object.entries(seconds).map(([step, { mean, median, p95 }]) => [
      step,
      ...[mean, median, p95].map((time) => time.toFixed(3)),
    ]),
  ]);
  const usage = summary.llm ? [usageLine(summary.llm)] : [];
  return [
    metricTable(system, Object.entries(metrics), "issues"),
    ...calibrationTable(summary),
    ...groupTables(summary),
    ...(published.length > 0 ? [others] : []),
    times,
    ...usage,
    [`Issues scored: ${issues}. Intervals are 95%.`, ...footnotes(summary)].join("\n"),
  ].join("\n\n");
}

/** `counted` is what the figures are means over. */
export function metricTable(system: string, figures: readonly [string, Figure][], counted: string): string {
  return table([
    ["", counted, system, ...(figures.some(([, { bm25 }]) => bm25) ? ["bm25"] : [])],
    ...figures.map(([name, { issues, binary, ...figure }]) => [
      name,
      String(issues),
      interval(figure.system, binary),
      ...(figure.bm25 ? [interval(figure.bm25, binary)] : []),
    ]),
  ]);
}

function calibrationTable({ calibration }: Summary): string[] {
  const rows = Object.entries(calibration).flatMap(([list, figures]) => {
    if (!figures) return [];
    const { issues, right, stated, error } = figures;
    return [[list, String(issues), number(right, true), number(stated, true), number(error, false)]];
  });
  return rows.length > 0 ? [table([["the first", "issues", "right", "stated", "calibration error"], ...rows])] : [];
}

function groupTables({ metrics, groups }: Summary): string[] {
  const hasBaseline = Object.values(metrics).some(({ bm25 }) => bm25);
  const tablesOf = (groupings: readonly string[], headlines: readonly string[]) => {
    const names = headlines.filter((name) => name in metrics);
    const divided = groupings.filter((grouping) => Object.keys(groups[grouping]!).length > 1);
    return divided.map((grouping) => groupTable(grouping, groups[grouping]!, names, hasBaseline));
  };
  const ofEdits = ["place kind", EDITS.grouping];
  const others = Object.keys(groups).filter((grouping) => !ofEdits.includes(grouping));
  return [
    ...(metrics["place HIT@1"] ? tablesOf(["language", ...ofEdits], PLACE_HEADLINES) : []),
    ...tablesOf(others, PUBLISHED_HEADLINES),
  ];
}

function usageLine({ calls, inputTokens, outputTokens, cost }: NonNullable<Summary["llm"]>): string {
  const tokens = `${Math.round(inputTokens)} input and ${Math.round(outputTokens)} output tokens`;
  const price = cost === undefined ? "" : `, at a cost of ${cost.toFixed(4)}`;
  return `Language model, per issue: ${calls.toFixed(1)} calls, ${tokens}${price}.`;
}

export function formatComparison({ a, b, issues, unpaired, metrics }: Comparison): string {
  const rows = Object.entries(metrics).map(([name, { binary, difference, ...figure }]) => [
    name,
    String(figure.issues),
    number(figure.a, binary),
    number(figure.b, binary),
    `${difference.value > 0 ? "+" : ""}${interval(difference, binary)}`,
    difference.p < 0.001 ? "<0.001" : difference.p.toFixed(3),
  ]);
  return [
    `A: ${printable(a)}\nB: ${printable(b)}`,
    table([["", "issues", "A", "B", "A - B", "p"], ...rows]),
    `Paired issues: ${issues}. Left out, as unpaired or labelled differently: ${unpaired}. Intervals are 95%.`,
  ].join("\n\n");
}

function groupTable(
  grouping: string,
  groups: Record<string, MetricScores>,
  names: string[],
  hasBaseline: boolean,
): string {
  const columns = (cells: string[]) => cells.slice(0, hasBaseline ? 2 : 1);
  const hasErrors = names.includes("place HIT@1") && Object.values(groups).some(({ calibration }) => calibration.place);
  return table([
    [
      grouping,
      "issues",
      ...names.flatMap((name) => columns([name, "bm25"])),
      ...(hasErrors ? ["calibration error"] : []),
    ],
    ...Object.entries(groups).map(([group, { issues, metrics, calibration }]) => [
      group,
      String(issues),
      ...names.flatMap((name) => {
        const figure = metrics[name];
        if (!figure) return columns(["-", "-"]);
        return columns([interval(figure.system, figure.binary), number(figure.bm25?.value ?? 0, figure.binary)]);
      }),
      ...(hasErrors ? [calibration.place?.error.toFixed(3) ?? "-"] : []),
    ]),
  ]);
}

/** What was left out of the figures, or counted as a miss. */
export function footnotes({ skipped, failures, unresolved }: Summary): string[] {
  const affected = new Set(unresolved.map(({ instance_id }) => instance_id)).size;
  return [
    ...Object.entries(skipped).map(([reason, ids]) => `Skipped ${ids.length}: ${reason}`),
    ...(affected > 0
      ? [`Labels that name nothing in the code, counted as misses: ${unresolved.length}, in ${affected} of the issues.`]
      : []),
    ...(failures.length > 0 ? [`Failures, counted as misses: ${failures.length}.`] : []),
    ...failures
      .slice(0, FAILURES_SHOWN)
      .map(({ instance_id, system, error }) => `  ${instance_id} (${system}): ${error}`),
  ].map(printable);
}

/** Shares as percentages, other means as they are. */
function number(value: number, isShare: boolean): string {
  return isShare ? (100 * value).toFixed(1) : value.toFixed(3);
}

function interval({ value, low, high }: Estimate, isShare: boolean): string {
  return `${number(value, isShare)} [${number(low, isShare)}, ${number(high, isShare)}]`;
}

function table(rows: readonly string[][]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0]!.map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column]!)).join("  ");
  return cells.map((row) => line(row).trimEnd()).join("\n");
}
