import { createReadStream, readFileSync, type Stats, statSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { ENCODING_EXAMPLES, isEncoding, loadEncoding } from "../base/decode.ts";
import { WherefixError } from "../base/errors.ts";
import { MAX_REPORT_BYTES, reportTooLarge } from "../base/limits.ts";
import { languageOf } from "../code/languages.ts";
import { readSaved } from "../report/containers/file.ts";
import { caller } from "./caller.ts";
import { GROUPS, optionIn } from "./help.ts";
import { warn } from "./output.ts";

/** The endings that reports are saved under. `RateTable.band` is a query. */
const SAVED = /\.(?:txt|text|md|markdown|rst|log|out|eml|html|xml|ipynb|jsonl?|diff|patch|gz|zip|pdf|png|jpe?g)$/i;
const ISSUE_NUMBER = /^(?:[\w.-]+\/[\w.-]+)?#\d+$/;
const HAS_FOLDER = /^(?:[.~]{0,2}[\\/]|[!-.0-~]*[\\/])/;
const MAX_WORDS_OF_NAME = 4;

export interface ReportFlags {
  readonly encoding?: string;
}

export function addReportFlags(command: Command): Command {
  const help = `of the report's file or input, such as ${ENCODING_EXAMPLES} (default: UTF-8)`;
  return command.addOption(optionIn(GROUPS.rare)("--encoding <name>", help).argParser(encodingName));
}

function encodingName(name: string): string {
  if (isEncoding(name)) return name;
  throw new InvalidArgumentError(`Give a name such as ${ENCODING_EXAMPLES}.`);
}

/** The text that a REPORT argument stands for: a file, `-` or piped input, an issue's URL, or the text itself. */
export async function readReport(argument: string | undefined, { encoding }: ReportFlags = {}): Promise<string> {
  const isInput = argument === undefined || argument === "-";
  const status = isInput ? undefined : fileStatus(argument);
  if (!isInput && !status) return readUnsaved(argument);
  const bytes = argument && status?.isFile() ? readFile(argument, status) : await readStream(argument);
  const { text, warning } = await readSaved(bytes, await loadEncoding(encoding));
  if (warning) warn([warning]);
  return text;
}

async function readUnsaved(argument: string): Promise<string> {
  if (/\s/.test(argument)) {
    const mayBeFile = SAVED.test(argument) && argument.split(/\s/).length <= MAX_WORDS_OF_NAME;
    if (mayBeFile) warn([`There is no file ${argument}, so these words are the report.`]);
    return argument;
  }
  if (/^https?:\/\//i.test(argument)) return readIssue(argument);
  if (ISSUE_NUMBER.test(argument)) {
    throw new WherefixError(
      "invalid-report",
      `${argument} looks like an issue's number. Give the issue's URL, or pipe in its text.`,
    );
  }
  if (HAS_FOLDER.test(argument) || SAVED.test(argument) || languageOf(argument)) throw missingFile(argument);
  return argument;
}

/** The bytes of a file, or of standard input for `-` or no argument. */
export async function* readChunks(argument: string | undefined): AsyncGenerator<Buffer> {
  const stream = argument === undefined || argument === "-" ? standardInput(argument) : openFile(argument);
  try {
    yield* stream;
  } catch (cause) {
    throw unreadable(argument ?? "-", cause);
  }
}

/** Nothing where `text` names no file, as when it is too long for a path. */
export function fileStatus(text: string): Stats | undefined {
  try {
    return statSync(text);
  } catch {
    return undefined;
  }
}

/** Starting a stream takes far longer than reading a report. */
function readFile(path: string, { size }: Stats): Buffer {
  if (size > MAX_REPORT_BYTES) throw reportTooLarge();
  try {
    return readFileSync(path);
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

async function readStream(argument: string | undefined): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of readChunks(argument)) {
    size += chunk.length;
    if (size > MAX_REPORT_BYTES) throw reportTooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function standardInput(argument: "-" | undefined): AsyncIterable<Buffer> {
  if (argument === "-" || !caller().terminals().input) return caller().input();
  const advice = "Pass a file, an issue's URL or the text in quotes, or pipe it in. See wherefix --help.";
  throw new WherefixError("invalid-report", `No report was given. ${advice}`);
}

function openFile(path: string): AsyncIterable<Buffer> {
  const status = fileStatus(path);
  if (!status) throw missingFile(path);
  if (!status.isDirectory()) return createReadStream(path);
  throw new WherefixError("invalid-report", `${path} is a folder, not a report. To search it, pass it as --repo.`);
}

function missingFile(path: string): WherefixError {
  return new WherefixError("not-found", `There is no file ${path}. Check the path, or pipe in text to search for.`);
}

function unreadable(path: string, cause: unknown): WherefixError {
  const message = `Cannot read ${path} (${(cause as Error).message}). Check the file and its permissions.`;
  return new WherefixError("invalid-report", message, { cause });
}

async function readIssue(url: string): Promise<string> {
  const { fetchIssue } = await import("../github/issue.ts");
  return (await fetchIssue(url)).report;
}
