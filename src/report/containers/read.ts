// The files that a report arrives in: archives, mails, JSON, HTML and XML.
import { memoized } from "../../base/memo.ts";
import { readReport, refuseUnreadable } from "../read.ts";
import type { Report } from "../report.ts";

const MAIL_HEADER = /^(?:From \S.*\r?\n)?[\w-]+:.*\r?\n(?:(?:[\w-]+:|[ \t]).*\r?\n)+\r?\n/;
const MAX_MAIL_HEADER = 65_536;
const JSON_OPENING = /^(?:\[\s*)?\{\s*"/;
const MARKUP_OPENING = /^<(?:\?xml |!doctype html|html[ >]|testsuites?[ >])/i;
const HTML_TAG = /<(?:!doctype )?html[ >]/i;

/** Reads a report as a user gives it: text, or one saved mail or document in JSON, HTML or XML. */
export async function readGivenReport(raw: string): Promise<Report> {
  refuseUnreadable(raw);
  const text = await unwrapped(raw.trimStart());
  if (text === undefined) return readReport(raw);
  const report = readReport(text);
  // Decoding loses the offsets, so the words are looked up. Those that were encoded get an empty span.
  const offsetOf = memoized((words: string) => raw.indexOf(words));
  const rawSpan: Report["rawSpan"] = ({ start, end }) => {
    const at = offsetOf(report.text.slice(start, end));
    return at < 0 ? { start: 0, end: 0 } : { start: at, end: at + end - start };
  };
  return { ...report, rawSpan };
}

export function isMail(text: string): boolean {
  const [header = ""] = MAIL_HEADER.exec(text.slice(0, MAX_MAIL_HEADER)) ?? [];
  return /^from:/im.test(header) && /^subject:/im.test(header);
}

/** Each reader is loaded only for its own kind. */
export async function unwrapped(text: string): Promise<string | undefined> {
  if (isMail(text)) return (await import("./mail.ts")).mailText(text);
  if (JSON_OPENING.test(text)) return (await import("./json.ts")).jsonText(text);
  if (!MARKUP_OPENING.test(text) || !text.trimEnd().endsWith(">")) return undefined;
  return (await import("./markup.ts")).markupText(text, { isHtml: HTML_TAG.test(text.slice(0, 500)) });
}
