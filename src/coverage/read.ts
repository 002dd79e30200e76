import { stat } from "node:fs/promises";
import { WherefixError } from "../base/errors.ts";
import { MAX_COVERAGE_BYTES } from "../base/limits.ts";
import { readText } from "../base/read-file.ts";
import type { FileCoverage } from "./coverage.ts";
import { readGoProfile } from "./go.ts";
import { readLcov } from "./lcov.ts";

/** The coverage of one run. */
export interface Coverage {
  /** How a message begins that is about it. */
  readonly subject: string;
  readonly files: readonly FileCoverage[];
}

const FORMATS = "LCOV, Cobertura's or JaCoCo's XML, coverage.py's or Istanbul's JSON, or a Go profile";

function refuseLarge(bytes: number, subject: string): void {
  if (bytes <= MAX_COVERAGE_BYTES) return;
  const message = `${subject} is larger than ${MAX_COVERAGE_BYTES / 2 ** 20} MB. Write LCOV, or measure fewer folders.`;
  throw new WherefixError("too-large", message);
}

async function filesIn(text: string, subject: string): Promise<FileCoverage[]> {
  if (text.startsWith("{")) return (await import("./json.ts")).readJsonCoverage(text, subject);
  if (text.startsWith("<")) return (await import("./xml.ts")).readXmlCoverage(text, subject);
  return text.startsWith("mode: ") ? readGoProfile(text) : readLcov(text);
}

/** Tells the format by the content. No error quotes it, since a wrong file may hold secrets. */
export async function readCoverage(given: string, subject: string): Promise<Coverage> {
  refuseLarge(given.length, subject);
  const text = given.trimStart();
  const files = await filesIn(text, subject);
  if (files.some(({ lines }) => lines.size > 0)) return { subject, files };
  const message = /^(?:mode: \w+\s*)?$/.test(text)
    ? `${subject} is empty. A test run that crashes may write no coverage.`
    : `${subject} holds no coverage of lines. Give ${FORMATS}.`;
  throw new WherefixError("invalid-data", message);
}

export async function readCoverageFile(file: string): Promise<Coverage> {
  refuseLarge((await stat(file).catch(() => undefined))?.size ?? 0, file);
  return readCoverage(await readText(file), file);
}
