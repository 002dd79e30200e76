// Raw text into a `Report`: its parts, traces, names, messages and diffs.
import { WherefixError } from "../base/errors.ts";
import { MAX_REPORT_BYTES, reportTooLarge } from "../base/limits.ts";
import { withoutSecrets } from "../text/secrets/secrets.ts";
import { classify, markTitle } from "./classify.ts";
import { clean } from "./clean.ts";
import { focus } from "./focus.ts";
import { readHunks } from "./hunks.ts";
import { type Line, splitLines } from "./lines.ts";
import { markBlocks } from "./markup/blocks.ts";
import { markTemplate } from "./markup/template.ts";
import { readLineNumbers } from "./mentions/line-numbers.ts";
import { readLinks } from "./mentions/links.ts";
import { readMentions } from "./mentions/read.ts";
import { readMessages } from "./messages.ts";
import { markNoise, punchNoise } from "./noise.ts";
import { toParts } from "./parts.ts";
import type { Mention, Report } from "./report.ts";
import { markEchoes } from "./runs/echoes.ts";
import { readFailures } from "./runs/failures.ts";
import { readTraces } from "./traces/read.ts";

const SAMPLE_CHARS = 8192;
const MAX_LOG_PREFIX = 80;
/** Text has almost no control characters besides white space and a terminal's; compressed data has a tenth. */
const MAX_CONTROL_SHARE = 0.02;

/** Reads a bug report, feature request or log. Throws a `WherefixError` if it is empty, binary or too large. */
export function readReport(raw: string): Report {
  refuseUnreadable(raw);
  const cleaned = clean(raw);
  const text = withoutSecrets(cleaned.text);
  if (!/\S/.test(text)) {
    throw new WherefixError("invalid-report", "The report is empty. Give a file, an issue's URL or the text itself.");
  }
  const wasStamped = ({ start, indent }: Line) => {
    const end = cleaned.rawSpan({ start, end: start }).start;
    const before = raw.slice(Math.max(0, end - indent - MAX_LOG_PREFIX), end);
    const prefix = before.slice(before.lastIndexOf("\n") + 1);
    return /\d\d:\d\d:\d\d|^[\w.-]+ +\| /.test(prefix);
  };

  const searched = focus(text);
  const lines = splitLines(text, searched);
  // The surest readers claim their lines first.
  markBlocks(lines);
  const hunks = readHunks(lines);
  const searchedText = searched.map(({ start, end }) => text.slice(start, end)).join("\n");
  const traces = readTraces(lines, searchedText);
  const failures = readFailures(lines, searchedText);
  if (failures.length > 0) markEchoes(lines);
  markTitle(lines, wasStamped);
  markTemplate(lines);
  markNoise(lines);
  classify(lines, wasStamped);
  const links = lines.flatMap(readLinks);
  lines.forEach(punchNoise);
  const mentions = inOrder([...links, ...readMentions(lines)]);

  const sources = new Set(traces.flatMap(({ frames }) => frames.map(({ source }) => source)));
  return {
    text,
    parts: toParts(lines, searched),
    traces,
    failures,
    mentions: inOrder([...mentions, ...readLineNumbers(lines, text, mentions)]),
    messages: readMessages(lines, text, sources),
    hunks,
    rawSpan: (span) => cleaned.rawSpan(span),
  };
}

function inOrder(mentions: Mention[]): Mention[] {
  return mentions.sort((a, b) => a.start - b.start);
}

export function refuseUnreadable(raw: string): void {
  if (Buffer.byteLength(raw) > MAX_REPORT_BYTES) throw reportTooLarge();
  if (isBinary(raw)) {
    const message =
      "The report is binary data, or UTF-16 without a byte-order mark. Save it as UTF-8, or give --encoding.";
    throw new WherefixError("invalid-report", message);
  }
}

export function isBinary(raw: string): boolean {
  const sample = raw.slice(0, SAMPLE_CHARS);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it counts
  const controls = sample.match(/[\0-\x06\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  return controls > Math.max(1, sample.length * MAX_CONTROL_SHARE);
}
