import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { jsonValue } from "../base/json.ts";
import { MAX_REQUEST_BYTES, reportTooLarge } from "../base/limits.ts";
import { toJson } from "../format/printable.ts";
import type { Localizer } from "../localize/localizer.ts";
import { open } from "../localize/open.ts";
import type { Source } from "../localize/source.ts";
import type { Settings } from "../options/options.ts";
import { describeFailure } from "./failure.ts";
import { inputLines, TOO_LONG } from "./input-lines.ts";
import { note, print } from "./output.ts";
import { readChunks } from "./report-input.ts";

const request = z.object({ report: z.string(), rev: z.nullish(z.string()) });

const ADVICE = 'Write each request on one line, like {"id": 1, "report": "..."}.';

/** Answers each line of the input with one line, in order. A bad line gets an error, and the rest go on. */
export async function batch(argument: string | undefined, source: Source, settings: Settings): Promise<void> {
  const localizer = await open(source);
  let line = 0;
  try {
    for await (const text of inputLines(readChunks(argument), MAX_REQUEST_BYTES)) {
      line += 1;
      if (text === TOO_LONG || text.trim() !== "") print(toJson(await answer(text, line, localizer, settings)));
    }
  } finally {
    await localizer.close();
  }
}

async function answer(text: string | typeof TOO_LONG, line: number, localizer: Localizer, settings: Settings) {
  let id: unknown;
  try {
    if (text === TOO_LONG) throw reportTooLarge();
    const value = jsonValue(text, "The line", ADVICE);
    id = (value as { id?: unknown } | null)?.id;
    const { report, rev } = readRequest(value);
    return { id, line, ...(await localizer.localize({ ...settings, report, rev: rev ?? settings.rev })) };
  } catch (error) {
    const { code, message, exitCode } = describeFailure(error);
    note(`line ${line}: ${message}`);
    if (process.exitCode !== 1) process.exitCode = exitCode;
    return { id, line, error: { code, message } };
  }
}

function readRequest(value: unknown): z.output<typeof request> {
  const { data, error } = request.safeParse(value);
  if (data) return data;
  const [field] = error.issues[0]!.path;
  const problem = field ? `The line has no text under "${String(field)}".` : "The line is not a JSON object.";
  throw new WherefixError("invalid-data", `${problem} ${ADVICE}`);
}
