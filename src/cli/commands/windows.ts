import { type Command, Option } from "commander";
import { WherefixError } from "../../base/errors.ts";
import { writeAtomically } from "../../base/write-file.ts";
import { jsonLines, readJsonLines } from "../../lab/dataset/json-lines.ts";
import {
  chatWindow,
  type MinedRow,
  minedRow,
  scoreWindows,
  type WindowOptions,
  windowsOf,
} from "../../lab/train/windows.ts";
import { Chat } from "../../models/chat/chat.ts";
import { llmName } from "../../options/llm.ts";
import { examples } from "../help.ts";
import { note, printJson } from "../output.ts";
import { requireOwnOutput } from "../own-output.ts";
import { withProgress } from "../progress.ts";
import { addQueryFlags, positiveInteger, type QueryFlags, querySettings } from "../query-flags.ts";

/** The prompt's own words, and the start of each text. */
const leastTokens = (size: number) => 150 + 25 * size;

export function declare(command: Command): void {
  command.addHelpText(
    "after",
    examples(
      "wherefix windows make mined.jsonl --out windows.jsonl",
      "wherefix windows score held-out.jsonl --llm-url URL --llm-model NAME",
    ),
  );
  command
    .command("make")
    .description("write the prompts of --rerank sliding, with their answers")
    .argument("<data...>", "JSON Lines from wherefix mine")
    .requiredOption("--out <file>", "the JSON Lines to write")
    .option("--size <n>", "functions a window", positiveInteger, 10)
    .option("--tokens <n>", "estimated tokens a window; longer texts are cut", positiveInteger, 12_288)
    .addOption(new Option("--text <form>", "of reports and functions").choices(["full", "sketch"]).default("full"))
    .addOption(
      new Option("--negatives <source>", "a row's own, or what the repository's other fixes edited")
        .choices(["mined", "other-fixes"])
        .default("mined"),
    )
    .option("--filter <k>", "only for positives that the first stage ranked in its best k", positiveInteger)
    .option("--rotate", "write each window once for every place of the edited function")
    .option("--seed <n>", "the same seed and data give the same windows", positiveInteger, 1)
    .action(runMakeWindows);
  const score = command
    .command("score")
    .description("measure how often a model puts the edited function first")
    .argument("<windows>", "JSON Lines from wherefix windows make");
  addQueryFlags(score, { only: ["llm", "llmUrl", "llmModel", "llmTimeout"] }).action(runScoreWindows);
}

async function runMakeWindows(data: string[], flags: WindowOptions & { out: string }): Promise<void> {
  requireOwnOutput(data, flags.out);
  if (flags.tokens < leastTokens(flags.size)) {
    const message = `A window of ${flags.size} needs ${leastTokens(flags.size)} tokens. Raise --tokens or lower --size.`;
    throw new WherefixError("invalid-option", message);
  }
  const rows: MinedRow[] = [];
  // One file at a time, as each is in memory whole.
  for (const file of data) for (const row of await readJsonLines(file, minedRow)) rows.push(row);
  let count = 0;
  function* lines() {
    for (const window of windowsOf(rows, flags)) {
      count++;
      yield jsonLines([window]);
    }
    if (count === 0) throw new WherefixError("invalid-data", "No row makes a window. Lower --size or raise --filter.");
  }
  await writeAtomically(flags.out, lines());
  note(`Wrote ${count} windows of ${rows.length} rows to ${flags.out}.`);
}

async function runScoreWindows(file: string, flags: QueryFlags): Promise<void> {
  const settings = querySettings(flags);
  if (!llmName(settings)) {
    throw new WherefixError("invalid-option", "No model to score. Give --llm-url and --llm-model, or --llm.");
  }
  const windows = await readJsonLines(file, chatWindow);
  const chat = await Chat.open(settings);
  try {
    printJson(await withProgress((control) => scoreWindows(windows, chat, control)));
  } finally {
    chat.close();
  }
}
