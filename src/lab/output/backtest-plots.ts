import { html } from "hono/html";
import type { FirstRanks, Replay } from "../evaluate/backtest.ts";
import type { Estimate } from "../evaluate/statistics.ts";
import type { Figure } from "../evaluate/summary.ts";

const TICKS = [0, 0.25, 0.5, 0.75, 1];
const DEEPEST = 20;

const percent = (share: number) => `${Math.round(100 * share)}%`;
const round = (value: number) => Math.round(10 * value) / 10;

/** A pair of bars for each figure, with whiskers for the intervals. */
export function accuracyPlot(figures: readonly [string, Figure][]) {
  const rowHeight = 48;
  const bottom = figures.length * rowHeight;
  const x = (share: number) => round(140 + 680 * share);
  const bar = ({ value, low, high }: Estimate, y: number, series: string) =>
    html`<rect class="${series}" x="${x(0)}" y="${y}" width="${round(x(value) - x(0))}" height="15" rx="2"/>
      <path class="whisker" d="M${x(low)} ${y + 4}v7m0 -3.5H${x(high)}m0 -3.5v7"/>
      <text class="${series}" x="880" y="${y + 12}" text-anchor="end">${percent(value)}</text>`;
  const rows = figures.map(([name, { system, bm25 }], row) => {
    const y = row * rowHeight + 6;
    return html`<text x="0" y="${y + (bm25 ? 21 : 12)}">${name}</text>
      ${bar(system, y, "system")}${bm25 && bar(bm25, y + 18, "baseline")}`;
  });
  const grid = TICKS.map(
    (tick) => html`<path class="grid" d="M${x(tick)} 0V${bottom}"/>
      <text class="tick" x="${x(tick)}" y="${bottom + 16}" text-anchor="middle">${percent(tick)}</text>`,
  );
  return html`<svg viewBox="0 0 880 ${bottom + 22}" role="img" aria-label="Accuracy, with intervals">${grid}${rows}</svg>`;
}

/** For each k, the share of fixes with a right place among the first k. */
export function depthPlot(fixes: readonly Replay[], level: keyof FirstRanks) {
  const x = (k: number) => round(44 + (370 * (k - 1)) / (DEEPEST - 1));
  const y = (share: number) => round(210 - 200 * share);
  const curve = (ranks: readonly (FirstRanks | undefined)[], series: string) => {
    if (ranks.includes(undefined)) return undefined;
    const shareAt = (k: number) => ranks.filter((first) => (first![level] ?? Infinity) <= k).length / ranks.length;
    const points = Array.from({ length: DEEPEST }, (_, at) => `${x(at + 1)},${y(shareAt(at + 1))}`);
    return html`<polyline class="${series}" points="${points.join(" ")}"/>`;
  };
  const grid = TICKS.map(
    (tick) => html`<path class="grid" d="M${x(1)} ${y(tick)}H${x(DEEPEST)}"/>
      <text class="tick" x="38" y="${y(tick) + 4}" text-anchor="end">${percent(tick)}</text>`,
  );
  const depths = [1, 5, 10, 15, DEEPEST].map(
    (k) => html`<text class="tick" x="${x(k)}" y="228" text-anchor="middle">${k}</text>`,
  );
  return html`<svg viewBox="0 0 428 250" role="img" aria-label="Fixes found by the number of ${level}s read">
    ${grid}${depths}<text x="229" y="246" text-anchor="middle">${level}s read</text>
    ${curve(
      fixes.map(({ bm25 }) => bm25),
      "baseline",
    )}${curve(
      fixes.map(({ ranks }) => ranks),
      "system",
    )}</svg>`;
}
