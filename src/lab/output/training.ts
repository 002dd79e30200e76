import { codeSpan, inertText } from "../../format/markdown-text.ts";
import { count } from "../../text/count.ts";
import type { Card, GroupFigures } from "../train/card.ts";
import type { Figures } from "../train/figures.ts";
import type { Tuning } from "../train/tune.ts";

const percent = (share: number | undefined) => (share === undefined ? "-" : (100 * share).toFixed(1));

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map((_, column) => (column === 0 ? "---" : "---:")), ...rows]
    .map((row) => `| ${row.join(" | ")} |`)
    .join("\n");
}

function accuracyTable(title: string, groups: readonly GroupFigures[], figures: readonly string[]): string[] {
  const rows = groups.map(({ group, issues, ranker, baseline }) => [
    inertText(group),
    String(issues),
    ...figures.map((name) => (name in ranker ? `${percent(ranker[name])} (${percent(baseline[name])})` : "-")),
  ]);
  return rows.length > 0 ? [table([title, "Count", ...figures], rows)] : [];
}

function accuracySection({ pipeline, folds, groups, recall, lines }: Card): string[] {
  const figures = Object.keys(groups.source[0]!.ranker);
  const fitting =
    pipeline === "deep"
      ? "with the weights of the encoder's scores fitted to the others"
      : "by networks fitted to the others; the weights of words and of retrieval were fitted once, to a sample of all folds";
  return [
    "## Accuracy on unseen repositories",
    `The repositories were dealt into ${folds} folds, and each fold was ranked ${fitting}. Edits of imports and comments alone are not counted. The figures are percentages, with \`${pipeline === "deep" ? "fast" : "bm25"}\` in brackets. A fix counts under the language and kind of the place where it edits most lines.`,
    ...accuracyTable("Reports", groups.source, figures),
    ...accuracyTable("Language", groups.language, figures),
    ...accuracyTable("Kind", groups.kind, figures),
    ...(recall === undefined
      ? []
      : [`All edited functions were among the candidates for ${percent(recall)}% of the fixes.`]),
    ...(lines
      ? [
          `In ${percent(lines.marked)}% of ${count(lines.places, "edited place")} of over 60 lines, an edited line is among the five marked.`,
        ]
      : []),
  ];
}

function gainSection({ gains }: Card): string[] {
  if (!gains) return [];
  const rows = Object.entries(gains).map(([name, { value, low, high, p }]) => [
    name,
    percent(value),
    `${percent(low)} to ${percent(high)}`,
    p.toFixed(3),
  ]);
  return [
    "## Gain over `fast`",
    "This is the change on the same issues, with a bootstrap interval and the p-value of a paired randomization test.",
    table(["Figure", "Points", "95% interval", "p"], rows),
  ];
}

function confidenceSection({ pipeline, calibration }: Card): string[] {
  const rows = calibration.map(({ list, issues, stated, right, first, firstTen }) => [
    list,
    String(issues),
    percent(stated),
    percent(right),
    first.toFixed(3),
    firstTen.toFixed(3),
  ]);
  const source = pipeline === "deep" ? "the calibration of `fast`" : "a calibration fitted to the other folds";
  return [
    "## Confidence",
    `Each fold's confidences come from ${source}, before those of a doubtful report are lowered. The error is the expected calibration error over ten bins.`,
    table(["List", "Issues", "First hit: stated", "First hit: right", "Error, first hit", "Error, first ten"], rows),
  ];
}

function ablationSection({ ablations, groups }: Card): string[] {
  if (ablations.length === 0) return [];
  const all = groups.source[0]!.ranker;
  const changes = (figures: Figures) =>
    Object.keys(all).map((name) => `${figures[name]! > all[name]! ? "+" : ""}${percent(figures[name]! - all[name]!)}`);
  return [
    "## What the signals are worth",
    "This is the change in each figure over all issues when the ranker is fitted without some signals. The candidates stay the same, so a signal that also finds candidates is worth somewhat more.",
    table(
      ["Without", ...Object.keys(all)],
      ablations.map(({ without, ranker }) => [without, ...changes(ranker)]),
    ),
  ];
}

/** A ranker's model card, in Markdown. */
export function formatCard(card: Card): string {
  return [
    `# Model card: a ranker for the \`${card.pipeline}\` pipeline`,
    "These small networks weigh a report's words, choose and order places, files and lines for it, and estimate the confidences. They are meant to suggest where to look, and hold no text of any issue or repository beyond how common some words are.",
    "## Training",
    `It was trained on ${count(card.used, "issue")} of the ${card.given.toLocaleString("en")} in ${card.data.map(codeSpan).join(", ")}, with seed ${card.seed}. The others are beyond the limit per repository, have no clone or base commit, or change no ranked code.`,
    ...accuracySection(card),
    ...gainSection(card),
    ...confidenceSection(card),
    ...ablationSection(card),
    "## Repositories",
    `${card.repositories.map(codeSpan).join(", ")}.`,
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
