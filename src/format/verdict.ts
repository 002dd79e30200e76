import type { Evidence, Verdict } from "../localize/result.ts";
import { percent } from "../text/percent.ts";
import { printable } from "../text/printable.ts";
import { prosAndCons } from "./reasons.ts";
import type { Screen } from "./screen.ts";
import { codeLines, heading } from "./terminal.ts";

const CODE_LINES = 8;

/** The width of a signed weight and the gaps around it. */
const WEIGHT_COLUMNS = 9;

/** Where some code ranked, with all the evidence for and against it; or the rule that left it out. */
export function formatVerdict(verdict: Verdict, screen: Screen): string {
  if (verdict.outcome === "left-out") {
    const name = verdict.name === undefined ? "" : `${screen.paint("bold", printable(verdict.name))}  `;
    const reason = screen.wrap(`Not ranked: ${printable(verdict.reason)}`, 0);
    return [name + screen.location(verdict.path), ...reason].join("\n");
  }
  const { hit, rank, outOf, list } = verdict;
  const chance = hit.confidence === null ? "" : `, with a chance of ${percent(hit.confidence)} that the fix edits it`;
  const { pros, cons } = prosAndCons(hit);
  const titled = (title: string, evidence: readonly Evidence[]) =>
    evidence.length > 0 ? [screen.paint("bold", title), ...evidence.flatMap((item) => weighedLines(item, screen))] : [];
  return [
    [...heading(hit, "", "", screen), ...screen.wrap(`Ranked ${rank} of ${outOf} ${list}${chance}.`, 0)],
    pros.length > 0 ? titled("For it", pros) : ["Nothing in the report points here."],
    titled("Against it, or weaker than in the average candidate", cons),
    codeLines(hit, CODE_LINES, 0, screen),
  ]
    .filter((block) => block.length > 0)
    .map((block) => block.join("\n"))
    .join("\n\n");
}

function weighedLines({ weight, reason }: Evidence, screen: Screen): string[] {
  const signed = `${weight < 0 ? "" : "+"}${weight.toFixed(2)}`.padStart(WEIGHT_COLUMNS - 2);
  const lead = `${screen.paint(weight < 0 ? "red" : "green", signed)}  `;
  return screen
    .wrap(printable(reason), WEIGHT_COLUMNS)
    .map((line, at) => (at === 0 ? lead : " ".repeat(WEIGHT_COLUMNS)) + line);
}
