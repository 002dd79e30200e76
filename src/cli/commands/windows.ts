import type * as z from "zod/mini";
import { WherefixError } from "../../config/errors.ts";
import { DEFAULT_LLM_CONTEXT, DEFAULT_LLM_TIMEOUT } from "../../config/options.ts";
import { writeAtomically } from "../../config/write-file.ts";
import { jsonLines, parseJson } from "../../dataset/json-lines.ts";
import { Chat } from "../../models/chat/chat.ts";
import { chatWindow, minedRow, scoreWindows, type WindowOptions, windowsOf } from "../../train/windows.ts";
import { inputLines } from "../input-lines.ts";
import { note, printJson } from "../output.ts";
import { requireOwnOutput } from "../own-output.ts";
import { withProgress } from "../progress.ts";
import { type QueryFlags, querySettings } from "../query-flags.ts";
import { readChunks } from "../report-input.ts";

/** The prompt's own words, and the start of each text. */
const leastTokens = (size: number) => 150 + 25 * size;

export async function runMakeWindows(data: string[], flags: WindowOptions & { out: string }): Promise<void> {
  requireOwnOutput(data, flags.out);
  if (flags.tokens < leastTokens(flags.size)) {
    const message = `A window of ${flags.size} needs ${leastTokens(flags.size)} tokens. Raise --tokens or lower --size.`;
    throw new WherefixError("invalid-option", message);
  }
  const rows = await readAll(data, minedRow);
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
  const windows = await readAll([file], chatWindow);
  const chat = new Chat({ url, model, context: DEFAULT_LLM_CONTEXT, timeoutSeconds });
  try {
    printJson(await withProgress((control) => scoreWindows(windows, chat, control)));
  } finally {
    chat.close();
  }
}

/** Line by line, because a mined file can be longer than a string may be. */
async function readAll<T extends z.ZodMiniType>(files: readonly string[], schema: T): Promise<z.output<T>[]> {
  const rows: z.output<T>[] = [];
  for (const file of files) {
    let number = 0;
    for await (const line of inputLines(readChunks(file), Number.POSITIVE_INFINITY)) {
      number++;
      if (typeof line === "string" && line.trim()) rows.push(parseJson(line, schema, `${file} line ${number}`));
    }
  }
  if (rows.length === 0) throw new WherefixError("invalid-data", `${files[0]} is empty. Write one JSON object a line.`);
  return rows;
}
