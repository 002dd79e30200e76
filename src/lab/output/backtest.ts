// A backtest in words, which the terminal and the page share.
import type { Screen } from "../../format/screen.ts";
import { formatTerminal } from "../../format/terminal.ts";
import { formatVerdict } from "../../format/verdict.ts";
import { count } from "../../text/count.ts";
import { printable } from "../../text/printable.ts";
import { type Advice, FEWEST_FIXES, FOUND_WITHIN, isFound } from "../evaluate/advice.ts";
import type { Backtest } from "../evaluate/backtest.ts";
import type { ReplayedFix } from "../evaluate/replay.ts";
import { EDITS, type Figure } from "../evaluate/summary.ts";
import { footnotes, metricTable } from "./evaluation.ts";

const FOUND = `place HIT@${FOUND_WITHIN}`;
const REPORT_LINES = 12;

const TRUST: Record<Advice["trust"], string> = {
  good: "You can trust wherefix as a first place to look in this project",
  fair: "Take wherefix as a hint in this project, and check it",
  poor: "Do not rely on wherefix in this project",
  unknown: "These are too few fixes to tell whether to trust wherefix here",
};

/** The figures that matter to a maintainer, under plain names. */
export function headlines({ metrics, groups }: Backtest): [string, Figure][] {
  const kinds = groups[EDITS.grouping]!;
  const isMixed = Object.keys(kinds).length > 1;
  const figures: [string, Figure | undefined][] = [
    [`Found: an edited place in the first ${FOUND_WITHIN}`, metrics[FOUND]],
    ["Found, of the fixes that edit no function", isMixed ? kinds[EDITS.otherCode]?.metrics[FOUND] : undefined],
    ["An edited place first", metrics["place HIT@1"]],
    ["An edited place in the first 10", metrics["place HIT@10"]],
    ["An edited file first", metrics["edited file HIT@1"]],
  ];
  return figures.flatMap(([name, figure]) => (figure ? [[name, figure]] : []));
}

export function whetherToTrust({ advice, fixes }: Backtest): string {
  const found = `${advice.found} of ${count(fixes.length, "fix", "fixes")}`;
  const byKeywords = fixes.filter(({ bm25 }) => isFound(bm25?.place)).length;
  const baseline = fixes[0]!.bm25 ? ` (keyword search: ${byKeywords})` : "";
  return `${TRUST[advice.trust]}: an edited place was among its first ${FOUND_WITHIN} for ${found}${baseline}.`;
}

export function whatToGiveTheAction({ advice, fixes }: Backtest): string | undefined {
  const { thresholds, minConfidence } = advice;
  if (thresholds.length === 0) return undefined;
  const chosen = thresholds.find((threshold) => threshold.minConfidence === minConfidence);
  if (chosen) {
    const effect = `it would have answered ${chosen.answered} of these reports, and found ${chosen.found} of those fixes`;
    return `Give the Action min-confidence: ${minConfidence}; ${effect}.`;
  }
  return fixes.length < FEWEST_FIXES
    ? "Leave the Action's min-confidence at its default."
    : `Do not turn the Action on yet: no min-confidence was right four times in five on ${FEWEST_FIXES} or more reports.`;
}

export function whatWasReplayed({ fixes, repository }: Backtest): string {
  const days = fixes.map(({ fixedAt }) => fixedAt.slice(0, 10)).sort();
  const span = [...new Set([days[0], days.at(-1)])].join(" to ");
  return `Replayed ${count(fixes.length, "fix", "fixes")} of ${repository} (${span}), each from its parent commit.`;
}

export function whatTheReportsAre({ reports }: Backtest): string {
  return reports === "issues"
    ? "The reports are the issues that the fixes closed, without their comments."
    : "The reports are commit messages, which are easier than issues: their writers had already found the code. To replay real issues, add --issues OWNER/NAME.";
}

export function whatTheSystemsAre({ system, fixes }: Backtest): string {
  const ours = system === "fast" ? "wherefix's default ranking" : "the pipeline that was chosen";
  return `${system} is ${ours}${fixes[0]!.bm25 ? "; bm25 is plain keyword search, for comparison" : ""}.`;
}

export function formatBacktest(backtest: Backtest, screen: Screen): string {
  const paragraph = (...sentences: (string | undefined)[]) =>
    sentences.flatMap((sentence) => (sentence ? screen.wrap(printable(sentence), 0) : [])).join("\n");
  return [
    paragraph(whatWasReplayed(backtest)),
    screen.paint("bold", paragraph(whetherToTrust(backtest), whatToGiveTheAction(backtest))),
    metricTable(backtest.system, headlines(backtest), "fixes"),
    paragraph(`Percentages, with 95% intervals. ${whatTheSystemsAre(backtest)}`, whatTheReportsAre(backtest)),
    footnotes(backtest).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The first lines of a report, printable, and a mark if there are more. */
export function openingOf(report: string, most: number): string[] {
  const lines = report.trim().split(/\r?\n/);
  return [...lines.slice(0, most).map(printable), ...(lines.length > most ? ["…"] : [])];
}

export function formatReplay({ report, result, edited }: ReplayedFix, screen: Screen): string {
  const title = (text: string) => screen.paint(["bold", "underline"], text);
  return [
    [title("Report"), ...openingOf(report, REPORT_LINES).map((line) => screen.cut(`    ${line}`, 0))].join("\n"),
    formatTerminal(result, screen, { brief: true }),
    ...edited.map((verdict) => `${title("The fix edited")}\n${formatVerdict(verdict, screen)}`),
  ].join("\n\n");
}
