// What a stretch of a report is for, told by the words of its heading or of its sentence.
import { oncePer } from "../base/memo.ts";
import type { Span } from "../text/span.ts";
import type { Report } from "./report.ts";

/** `diagnosis` says where the fault lies or how to mend it. An `aside` speaks of other things, or of what works. */
export const CUES = ["diagnosis", "reproduction", "aside"] as const;
export type Cue = (typeof CUES)[number];

const HEADING_CUES: readonly (readonly [Cue, RegExp])[] = [
  ["aside", /work.?around|alternative|environment|version|system|platform|related|impact|use.?case|motivation/i],
  ["diagnosis", /cause|analysis|diagnos|fix|solution|propos|suggest|implement|location|affected|relevant code|why/i],
  ["reproduction", /repro|steps|example|sample|minimal|test.?case|playground/i],
];
const SENTENCE_CUES: readonly (readonly [Cue, RegExp])[] = [
  [
    "aside",
    /\b(?:work.?around|works? (?:fine|correctly|well|as expected)|unlike|not affected|unaffected|already (?:does|handles))/i,
  ],
  [
    "diagnosis",
    /\b(?:caus(?:e|ed|es)|culprit|because|due to|(?:problem|issue|bug) (?:is|lies|seems)|comes? from|introduced|fix(?:ed)?|solution|suspect|i (?:think|believe|guess)|looks like|tra(?:ced|cked)|should (?:use|call|check|be changed)|needs? to|(?:this|that) line|hard.?coded|never (?:calls|checks|sets))\b/i,
  ],
];
/** In Markdown or Jira, in bold, or a few words before a colon. */
const HEADING = /^(?:(?:#{1,4}|h[1-4]\.) .{1,80}|\*{1,2}[^*\n]{1,60}\*{1,2}:?|[A-Z][\w /]{2,30}:)[ \t]*$/gm;
const SENTENCE = /(?:[^.!?\n]|[.!?](?=\S))+/g;
/** What follows so much text is a log. */
const READ_CHARACTERS = 50_000;

const cueOf = (text: string, cues: typeof HEADING_CUES) => cues.find(([, pattern]) => pattern.test(text))?.[0];

/** The sections and sentences of each kind. */
export const cuedSpans = oncePer((report: Report): Record<Cue, Span[]> => {
  const text = report.text.slice(0, READ_CHARACTERS);
  const spans: Record<Cue, Span[]> = { diagnosis: [], reproduction: [], aside: [] };
  const pasted = report.parts.filter(({ kind, start }) => start < text.length && (kind === "code" || kind === "log"));
  const headings = [...text.matchAll(HEADING)].filter(
    ({ index }) => index > 0 && !pasted.some(({ start, end }) => start <= index && index < end),
  );
  for (const [i, heading] of headings.entries()) {
    const cue = cueOf(heading[0], HEADING_CUES);
    if (cue) spans[cue].push({ start: heading.index, end: headings[i + 1]?.index ?? text.length });
  }
  for (const part of report.parts.filter(({ kind }) => kind === "prose")) {
    for (const { 0: sentence, index } of text.slice(part.start, part.end).matchAll(SENTENCE)) {
      const cue = cueOf(sentence, SENTENCE_CUES);
      if (cue) spans[cue].push({ start: part.start + index, end: part.start + index + sentence.length });
    }
  }
  return spans;
});

export function isCued(report: Report, cue: Cue, { start }: Span): boolean {
  return cuedSpans(report)[cue].some((span) => span.start <= start && start < span.end);
}
