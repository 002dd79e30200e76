// The package's main file is a UMD module, which cannot be bundled.
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser/lib/esm/main.js";
import * as z from "zod/mini";
import { loadEncoding } from "../base/decode.ts";
import { WherefixError } from "../base/errors.ts";
import { jsonValue } from "../base/json.ts";
import { MAX_REQUEST_BYTES, reportTooLarge } from "../base/limits.ts";
import type { Localizer } from "../localize/localizer.ts";
import { open } from "../localize/open.ts";
import type { Source } from "../localize/source.ts";
import type { Settings } from "../options/options.ts";
import { undecodedWarning } from "../report/containers/file.ts";
import { toJson } from "../text/printable.ts";
import { describeFailure } from "./failure.ts";
import { inputLines, TOO_LONG } from "./input-lines.ts";
import { note, print, warn } from "./output.ts";
import { type ReportFlags, readChunks } from "./report-input.ts";
import { sourceOf } from "./search-flags.ts";

const request = z.object({ report: z.string(), rev: z.nullish(z.string()) });

const ADVICE = 'Write each request on one line, like {"id": 1, "report": "..."}.';

/** Answers each line of the input with one line, in order. A bad line gets an error, and the rest go on. */
export async function batch(
  argument: string | undefined,
  flags: Source & ReportFlags,
  settings: Settings,
): Promise<void> {
  const encoding = await loadEncoding(flags.encoding);
  const localizer = await open(sourceOf(flags));
  let line = 0;
  try {
    for await (const text of inputLines(readChunks(argument), MAX_REQUEST_BYTES, encoding)) {
      line += 1;
      if (text !== TOO_LONG && text.trim() === "") continue;
      if (text !== TOO_LONG && text.includes("\ufffd")) warn([undecodedWarning(line, encoding)]);
      const { id, ...fields } = await answer(text, line, localizer, settings);
      const json = toJson(fields);
      print(id === undefined ? json : `{"id":${id},${json.slice(1)}`);
    }
  } finally {
    await localizer.close();
  }
}

/** The request's `id` as JSON text, with each number as it was written: JavaScript would round one of 64 bits. */
function idOf(value: unknown, request: string): string | undefined {
  const id = (value as { id?: unknown } | null)?.id;
  if (id === undefined) return undefined;
  const isExact = typeof id === "string" || Number.isSafeInteger(id);
  return isExact ? toJson(id) : jsonOf(findNodeAtLocation(parseTree(request)!, ["id"])!, request);
}

function jsonOf({ type, value, children = [], offset, length }: Node, request: string): string {
  const parts = children.map((child) => jsonOf(child, request));
  if (type === "object") return `{${parts.join()}}`;
  if (type === "array") return `[${parts.join()}]`;
  if (type === "property") return parts.join(":");
  return type === "number" ? request.slice(offset, offset + length) : toJson(value);
}

async function answer(text: string | typeof TOO_LONG, line: number, localizer: Localizer, settings: Settings) {
  let id: string | undefined;
  try {
    if (text === TOO_LONG) throw reportTooLarge();
    const value = jsonValue(text, "The line", ADVICE);
    id = idOf(value, text);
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
