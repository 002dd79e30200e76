import { html, raw } from "hono/html";
import { count } from "../../text/count.ts";
import { printable } from "../../text/printable.ts";
import type { Backtest, FirstRanks, Replay } from "../evaluate/backtest.ts";
import { ACCURACY_NOTE, headlines, whatTheReportsAre, whatWasReplayed } from "./backtest.ts";
import { accuracyPlot, depthPlot } from "./backtest-plots.ts";

const PLACES_SHOWN = 3;
/** A rank that a reader would reach. */
const NEAR = 10;

const STYLE = `
:root { color-scheme: light dark; --ink: #1c2128; --soft: #5b6470; --line: #dde1e6; --system: #1f62d0; --baseline: #b5651d; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6e9ee; --soft: #9aa4b1; --line: #363c45; --system: #6ea8ff; --baseline: #e0a060; }
}
body { max-width: 55rem; margin: 2.5rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif; color: var(--ink); }
h2 { margin: 2.2rem 0 .2rem; font-size: 1.15rem; }
h2 + p, small, .far { color: var(--soft); }
h2 + p { margin-top: 0; }
aside { padding: .5rem .9rem; border-left: 3px solid var(--soft); background: #8881; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(18rem, 1fr)); gap: 1.5rem; }
.system { color: var(--system); }
.baseline { color: var(--baseline); }
svg { width: 100%; max-height: 22rem; font-size: 13px; fill: currentColor; }
.tick { color: var(--soft); font-size: 12px; }
.grid { stroke: var(--line); }
.whisker { stroke: var(--ink); fill: none; }
polyline { fill: none; stroke: currentColor; stroke-width: 2.5; stroke-linejoin: round; }
polyline.baseline { stroke-dasharray: 6 4; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .4rem .5rem; border-bottom: 1px solid var(--line); text-align: right; vertical-align: top; }
th[colspan] { text-align: center; }
td:first-child, th[rowspan] { padding-left: 0; text-align: left; overflow-wrap: anywhere; }
.near { font-weight: 700; }
small { display: block; font-family: ui-monospace, monospace; font-size: .78rem; }`;

/** One page that loads nothing and runs nothing. The template escapes what comes from the repository. */
export function formatBacktestHtml(backtest: Backtest): string {
  const { system, fixes, failures } = backtest;
  const hasBaseline = fixes.some(({ bm25 }) => bm25);
  const withFunctions = fixes.filter(({ functions }) => functions.length > 0);
  const legend = html`<b class="system">■ ${system}</b> ${hasBaseline && html`<b class="baseline">■ bm25</b>`}`;
  const columns = html`<th class="system">${system}</th>${hasBaseline && html`<th class="baseline">bm25</th>`}`;
  const span = hasBaseline ? 2 : 1;
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>wherefix backtest: ${backtest.repository}</title>
<style>${raw(STYLE)}</style>
<h1>wherefix on ${backtest.repository}</h1>
<p>${whatWasReplayed(backtest)}
${failures.length > 0 && `${count(failures.length, "query", "queries")} failed, counted as misses.`}</p>
<aside>${whatTheReportsAre(backtest)}</aside>
<h2>Accuracy</h2>
<p>${legend} ${ACCURACY_NOTE} Whiskers are 95% intervals.</p>
${accuracyPlot(headlines(backtest))}
<h2>How far down you would read</h2>
<p>${legend} The share of fixes for which you would have met an edited place.</p>
<div class="pair">${depthPlot(fixes, "file")}${withFunctions.length > 0 && depthPlot(withFunctions, "function")}</div>
<h2>Each fix</h2>
<p>The rank of the first edited place. A dash: not ranked. Blank: the fix edits no function.</p>
<table>
<thead><tr><th rowspan="2">Report, and what the fix edited</th><th colspan="${span}">File</th><th colspan="${span}">Function</th></tr>
<tr>${columns}${columns}</tr></thead>
${fixes.map(row)}
</table>
</html>
`.toString();
}

function row({ commit, title, files, functions, ranks, bm25 }: Replay) {
  const places = functions.length > 0 ? functions : files;
  const more = places.length > PLACES_SHOWN ? ` and ${places.length - PLACES_SHOWN} more` : "";
  const edited = places.slice(0, PLACES_SHOWN).join(", ") + more;
  const cells = (level: keyof FirstRanks, applies: boolean) =>
    [ranks, ...(bm25 ? [bm25] : [])].map(
      ({ [level]: rank }) =>
        html`<td class="${rank && rank <= NEAR ? "near" : "far"}">${applies && (rank ?? "–")}</td>`,
    );
  return html`<tr><td>${printable(title)}<small>${commit.slice(0, 7)} ${printable(edited)}</small></td>
${cells("file", true)}${cells("function", functions.length > 0)}</tr>
`;
}
