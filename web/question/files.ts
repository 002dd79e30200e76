import { MAX_REPORT_BYTES } from "../../src/base/limits.ts";
import { printable } from "../../src/text/printable.ts";
import { ask } from "../server/api.ts";
import { asTyped } from "./question.ts";
import type { Sheets } from "./sheets.ts";

/** Coverage is added to the question, and any other files become its report. Gives what the user should know. */
export async function takeFiles(files: readonly File[], sheets: Sheets, takesCoverage: boolean): Promise<string[]> {
  const read = await Promise.all(files.map(decode));
  const reports = read.filter(({ isCoverage }) => !isCoverage).map(({ text }) => asTyped(text));
  const added = read.filter(({ isCoverage }) => isCoverage).map(({ name, text }) => ({ name, text }));
  if (added.length > 0 && !takesCoverage) throw new Error("This server's pipeline makes no use of coverage.");

  // Coverage that was ranked with the last report is not that of a new one.
  const { question, isAsked } = sheets.current;
  const kept = isAsked && reports.length > 0 ? [] : question.coverage;
  const coverage = [...kept, ...added.filter(({ text }) => !kept.some((file) => file.text === text))];
  if (reports.length > 0) sheets.replace({ report: reports.join("\n\n"), coverage });
  else sheets.edit({ coverage });
  return read.flatMap(({ warning }) => warning ?? []);
}

async function decode(file: File) {
  const name = printable(file.name);
  if (file.size > MAX_REPORT_BYTES) {
    throw new Error(`${name} is larger than ${MAX_REPORT_BYTES / 2 ** 20} MB. Keep the part around the failure.`);
  }
  const base64 = await base64Of(file).catch(() => {
    throw new Error(`${name} is a folder, or cannot be read. Drop a report, a log or a coverage file.`);
  });
  if (base64 === "") throw new Error(`${name} is empty.`);
  return { name, ...(await ask("decode", { base64 })) };
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
