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
import { DEFAULT_LLM_CONTEXT, DEFAULT_LLM_TIMEOUT } from "../../options/options.ts";
import { note, printJson } from "../output.ts";
import { requireOwnOutput } from "../own-output.ts";
import { withProgress } from "../progress.ts";
import { type QueryFlags, querySettings } from "../query-flags.ts";

/** The prompt's own words, and the start of each text. */
const leastTokens = (size: number) => 150 + 25 * size;

export async function runMakeWindows(data: string[], flags: WindowOptions & { out: string }): Promise<void> {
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

export async function runScoreWindows(file: string, flags: QueryFlags): Promise<void> {
  const { llmUrl: url, llmModel: model, llmTimeout: timeoutSeconds = DEFAULT_LLM_TIMEOUT } = querySettings(flags);
  if (!url || !model) throw new WherefixError("invalid-option", "No model to score. Give --llm-url and --llm-model.");
  const windows = await readJsonLines(file, chatWindow);
  const chat = new Chat({ url, model, context: DEFAULT_LLM_CONTEXT, timeoutSeconds });
  try {
    printJson(await withProgress((control) => scoreWindows(windows, chat, control)));
  } finally {
    chat.close();
  }
}
