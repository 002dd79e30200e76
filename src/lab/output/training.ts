import { codeSpan, inertText } from "../../format/markdown-text.ts";
import { count } from "../../text/count.ts";
import type { Card, Figures } from "../train/card.ts";
import type { Tuning } from "../train/tune.ts";

const percent = (share: number | undefined) => (share === undefined ? "-" : (100 * share).toFixed(1));

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map((_, column) => (column === 0 ? "---" : "---:")), ...rows]
    .map((row) => `| ${row.join(" | ")} |`)
    .join("\n");
}

/** A ranker's model card, in Markdown. */
export function formatCard(card: Card): string {
  const metrics = Object.keys(card.groups[0]!.ranker);
  const all = card.groups[0]!.ranker;
  const change = (figures: Figures, name: string) => {
    const points = 100 * (figures[name]! - all[name]!);
    return `${points > 0 ? "+" : ""}${points.toFixed(1)}`;
  };
  const ablations = [
    "## What the signals are worth",
    "The change in each figure over all issues when the ranker is fitted without some signals. The candidates stay the same, so a signal that also finds candidates is worth somewhat more.",
    table(
      ["Without", ...metrics],
      card.ablations.map(({ without, ranker }) => [without, ...metrics.map((name) => change(ranker, name))]),
    ),
  ];
  const gains = [
    "## Gain over `fast`",
    "The change on the same issues, with a bootstrap interval and the p-value of a paired randomization test.",
    table(
      ["Figure", "Points", "95% interval", "p"],
      Object.entries(card.gains ?? {}).map(([name, { value, low, high, p }]) => [
        name,
        percent(value),
        `${percent(low)} to ${percent(high)}`,
        p.toFixed(3),
      ]),
    ),
  ];
  const isDeep = card.pipeline === "deep";
  return [
    `# Model card: a ranker for the \`${card.pipeline}\` pipeline`,
    "Small listwise networks that order functions and files for a report, the weights of a report's words, and the calibration of confidences. It is meant to suggest where to look, and holds no text of any issue or repository beyond how common some English words are.",
    "## Training",
    `${count(card.used, "issue")} of the ${card.given} in ${card.data.map(codeSpan).join(", ")}, with seed ${card.seed}. The others are beyond the limit per repository, have no clone or base commit, or change no ${isDeep ? "function" : "source"}.`,
    `Repositories: ${card.repositories.map(codeSpan).join(", ")}.`,
    "## Accuracy on unseen repositories",
    `The repositories were dealt into ${card.folds} folds, and each fold was ranked by networks fitted to the others; the word weights were fitted once, to all folds. Labels that name nothing in the code are left out. Percentages, with \`${isDeep ? "fast" : "bm25"}\` in brackets.`,
    table(
      ["Issues", "Count", ...metrics],
      card.groups.map(({ group, issues, ranker, baseline }) => [
        inertText(group),
        String(issues),
        ...metrics.map((name) => (name in ranker ? `${percent(ranker[name])} (${percent(baseline[name])})` : "-")),
      ]),
    ),
    ...(card.gains ? gains : []),
    "## Confidence",
    "Expected calibration error over ten bins. Each fold's confidences come from a calibration fitted to the other folds, before the step that lowers those of a vague report.",
    table(
      ["List", "Issues", "First hit", "First ten hits"],
      card.calibration.map(({ list, issues, first, firstTen }) => [
        list,
        String(issues),
        first.toFixed(3),
        firstTen.toFixed(3),
      ]),
    ),
    ...(card.ablations.length > 0 ? ablations : []),
  ].join("\n\n");
}

export function formatTuning({ trainedOn, validatedOn, before, after, gain }: Tuning): string {
  return [
    `Fitted to ${count(trainedOn, "issue")} and validated on the newest ${validatedOn}.`,
    ...Object.keys(before).map(
      (name) => `  ${name.padEnd(17)} ${percent(before[name]).padStart(5)} -> ${percent(after[name]).padStart(5)}`,
    ),
    `Change in average precision: ${percent(gain.value)} points (95% interval ${percent(gain.low)} to ${percent(gain.high)}).`,
  ].join("\n");
}
