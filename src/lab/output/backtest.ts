import { count } from "../../text/count.ts";
import { printable } from "../../text/printable.ts";
import type { Backtest } from "../evaluate/backtest.ts";
import type { Figure } from "../evaluate/summary.ts";
import { formatSummary } from "./evaluation.ts";

const HEADLINES = ["file Acc@1", "file Acc@5", "function Acc@1", "function Acc@5", "function Acc@10"];

export const ACCURACY_NOTE =
  "Acc@k is the percentage of fixes with all their edited places, or k of them, in the first k.";

export function headlines({ metrics }: Backtest): [string, Figure][] {
  return HEADLINES.flatMap((name) => (metrics[name] ? [[name, metrics[name]]] : []));
}

export function whatWasReplayed({ fixes, repository }: Backtest): string {
  const days = fixes.map(({ fixedAt }) => fixedAt.slice(0, 10)).sort();
  const span = [...new Set([days[0], days.at(-1)])].join(" to ");
  return `Replayed ${count(fixes.length, "fix", "fixes")} of ${repository} (${span}), each from its parent commit.`;
}

export function whatTheReportsAre({ reports }: Backtest): string {
  return reports === "issues"
    ? "The reports are the issues that the fixes closed, without their comments."
    : "The reports are commit messages, which are easier than issues: their writers had already found the code.";
}

export function formatBacktest(backtest: Backtest): string {
  const brief = { ...backtest, metrics: Object.fromEntries(headlines(backtest)), groups: {} };
  const advice = backtest.reports === "issues" ? [] : ["To replay real issues, add --issues OWNER/NAME."];
  return [
    printable(whatWasReplayed(backtest)),
    "",
    formatSummary(brief),
    ACCURACY_NOTE,
    "",
    whatTheReportsAre(backtest),
    ...advice,
  ].join("\n");
}
