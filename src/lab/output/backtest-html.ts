import { posix } from "node:path";
import { html, raw } from "hono/html";
import { labelOf } from "../../format/hit.ts";
import { count } from "../../text/count.ts";
import { percent } from "../../text/percent.ts";
import { printable } from "../../text/printable.ts";
import { shortId } from "../../text/short-id.ts";
import { FOUND_WITHIN, isFound } from "../evaluate/advice.ts";
import type { Backtest, Replay } from "../evaluate/backtest.ts";
import type { NamedPlace } from "../evaluate/outcome.ts";
import type { Estimate } from "../evaluate/statistics.ts";
import {
  headlines,
  openingOf,
  whatTheReportsAre,
  whatTheSystemsAre,
  whatToGiveTheAction,
  whatWasReplayed,
  whetherToTrust,
} from "./backtest.ts";
import { BACKTEST_STYLE } from "./backtest-style.ts";

const PLACES_SHOWN = 3;
const REPORT_LINES = 200;

const share = (value: number) => `${Math.round(100 * value)}%`;

/**
 * One page that loads nothing and runs nothing. The template escapes what comes from the repository. `command` is the
 * backtest's own, to which a fix can be added to replay it.
 */
export function formatBacktestHtml(backtest: Backtest, command: string): string {
  const { fixes, failures } = backtest;
  const action = whatToGiveTheAction(backtest);
  const repository = printable(backtest.repository);
  const missed = fixes.filter(({ ranks }) => !isFound(ranks.place));
  const found = fixes.filter(({ ranks }) => isFound(ranks.place));
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>wherefix backtest: ${repository}</title>
<style>${raw(BACKTEST_STYLE)}</style>
<h1>wherefix on ${repository}</h1>
<div class="verdict"><p>${whetherToTrust(backtest)}</p>${action && html`<p>${action}</p>`}</div>
<p class="soft">${printable(whatWasReplayed(backtest))} ${whatTheReportsAre(backtest)}
${failures.length > 0 && `${count(failures.length, "query", "queries")} failed, counted as misses.`}</p>
${chart(backtest)}
${action && thresholdTable(backtest)}
${missed.length > 0 && misses(missed, command)}
${found.length > 0 && foundTable(found, backtest.system)}
</html>
`.toString();
}

function chart(backtest: Backtest) {
  const bar = (name: string, series: string, { value, low, high }: Estimate) =>
    html`<div class="bar ${series}">${name}<span class="track" title="${share(low)} to ${share(high)}">
<span class="share" style="width: ${share(value)}"></span>
<span class="interval" style="left: ${share(low)}; width: ${share(high - low)}"></span></span><b>${share(value)}</b></div>`;
  const figures = headlines(backtest).map(
    ([name, { issues, system, bm25 }]) =>
      html`<figure><figcaption>${name} <span class="soft">(${count(issues, "fix", "fixes")})</span></figcaption>
${bar(backtest.system, "system", system)}${bm25 && bar("bm25", "baseline", bm25)}</figure>`,
  );
  return html`<h2>How often it is right</h2>
<p>A place is a function, or a stretch of other code such as a style rule. ${whatTheSystemsAre(backtest)}
The thin lines are 95% intervals.</p>
${figures}`;
}

function thresholdTable({ advice, fixes }: Backtest) {
  const rows = advice.thresholds.map(
    ({ minConfidence, answered, found }) =>
      html`<tr class="${minConfidence === advice.minConfidence && "chosen"}"><td>${minConfidence}</td>
<td>${answered} of ${fixes.length}</td><td>${answered > 0 ? `${found} (${share(found / answered)})` : "–"}</td></tr>`,
  );
  return html`<h2>What the Action would have done</h2>
<p>It answers a report when the best place or file has at least this chance of being edited.</p>
<table><tr><th>min-confidence</th><th>Answered</th><th>Found</th></tr>${rows}</table>`;
}

function placeText(place: NamedPlace) {
  const chance = typeof place.confidence === "number" && html` <span class="soft">${percent(place.confidence)}</span>`;
  const line = place.line === undefined ? "" : `:${place.line}`;
  return html`<li><code>${printable(labelOf(place))}</code>${chance}<small>${printable(place.path)}${line}</small></li>`;
}

function misses(fixes: readonly Replay[], command: string) {
  const rankText = (rank: number | null) => (rank === null ? "no rank" : `rank ${rank}`);
  const articles = fixes.map(({ commit, fixedAt, title, report, edited, ranked, ranks, bm25 }) => {
    const [, ...body] = openingOf(report, REPORT_LINES);
    const more = edited.length > PLACES_SHOWN && html`<li>and ${edited.length - PLACES_SHOWN} more</li>`;
    return html`<article><h3>${printable(title)}</h3><small>${shortId(commit)}, ${fixedAt.slice(0, 10)}</small>
${body.length > 0 && html`<details><summary>The rest of the report</summary><pre>${body.join("\n").trim()}</pre></details>`}
<dl><dt>The fix edited</dt><dd><ul>${edited.slice(0, PLACES_SHOWN).map(placeText)}${more}</ul></dd>
<dt>It stood at</dt><dd>${rankText(ranks.place)} among places${bm25 && ` (bm25: ${rankText(bm25.place)})`}, and ${rankText(ranks.editedFile)} among files</dd>
<dt>Ranked instead</dt><dd>${ranked.length > 0 ? html`<ol>${ranked.slice(0, PLACES_SHOWN).map(placeText)}</ol>` : "Nothing."}</dd>
<dt>Replay it</dt><dd><pre>${printable(command)} --replay ${commit.slice(0, 12)}</pre></dd></dl></article>`;
  });
  return html`<h2>Missed: ${count(fixes.length, "fix", "fixes")}</h2>
<p>No edited place was among the first ${FOUND_WITHIN}. A replay shows the ranking, and what counted for and against the edited code.</p>
${articles}`;
}

function foundTable(fixes: readonly Replay[], system: string) {
  const rows = fixes.map(({ commit, title, ranked, ranks, bm25 }) => {
    const place = ranked[ranks.place! - 1]!;
    return html`<tr><td>${printable(title)}<small>${shortId(commit)} ${printable(labelOf(place))} in ${printable(posix.basename(place.path))}</small></td>
<td>${ranks.place}</td>${bm25 && html`<td>${bm25.place ?? "–"}</td>`}</tr>`;
  });
  return html`<h2>Found: ${count(fixes.length, "fix", "fixes")}</h2>
<p>The first edited place, and its rank.</p>
<table><tr><th>Report</th><th class="system">${system}</th>${fixes[0]!.bm25 && html`<th class="baseline">bm25</th>`}</tr>${rows}</table>`;
}
