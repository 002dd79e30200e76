import { oncePer } from "../base/memo.ts";
import { CUES, cuedSpans } from "../report/cues.ts";
import type { Report } from "../report/report.ts";
import type { Span } from "../text/span.ts";
import { termsOfWord, wholeTerm } from "../text/terms.ts";
import { WordScanner } from "../text/words.ts";

/** The first prose says what is wrong; the rest is often detail. */
const OPENING_WORDS = 50;
/** Bounds the cost of a long log. The title and prose come first. */
const MAX_TERMS = 600;
const MAX_SPANS = 3;
/** In distinct terms. */
const SHORT_REPORT = 40;

/** What else a word can be part of. `lead` is a title's label, as `config` in "config: add --list". */
const MARKS = ["quoted", "called", "flag", "message", "frame", "lead", ...CUES] as const;
type Mark = (typeof MARKS)[number];

export type Zone = "title" | "opening" | "prose" | "code" | "log" | Mark;

export interface QueryTerm {
  readonly text: string;
  /** The first word that gave it, as written. */
  readonly word: string;
  readonly spans: Span[];
  /** `opening` and the marks are also counted under another place. */
  readonly counts: Record<Zone, number>;
  /** How often it stood for a whole word, not for a part of one. */
  asWord: number;
  /** Whether it stood for an identifier of several parts. */
  compound: boolean;
}

function newTerm(text: string, word: string): QueryTerm {
  const counts = {
    title: 0,
    opening: 0,
    prose: 0,
    code: 0,
    log: 0,
    quoted: 0,
    called: 0,
    flag: 0,
    message: 0,
    frame: 0,
    lead: 0,
    diagnosis: 0,
    reproduction: 0,
    aside: 0,
  };
  return { text, word, spans: [], counts, asWord: 0, compound: false };
}

export function totalCount({ counts }: QueryTerm): number {
  return counts.title + counts.prose + counts.code + counts.log;
}

/** A bit per mark for each character. */
function marksOf(report: Report): Uint16Array {
  const { text, parts, mentions, messages, traces } = report;
  const title = parts.find(({ kind }) => kind === "title") ?? { start: 0, end: 0 };
  const lead = /^[^:\]]{0,40}[:\]]/.exec(text.slice(title.start, title.end))?.[0].length ?? 0;
  const spans: Record<Mark, readonly Span[]> = {
    quoted: mentions.filter(({ quoted }) => quoted),
    called: mentions.filter(({ called }) => called),
    flag: mentions.filter(({ kind }) => kind === "flag"),
    message: messages,
    frame: traces.flatMap(({ frames }) => frames),
    lead: [{ start: title.start, end: title.start + lead }],
    ...cuedSpans(report),
  };
  const marks = new Uint16Array(text.length);
  for (const [bit, mark] of MARKS.entries()) {
    for (const { start, end } of spans[mark]) for (let at = start; at < end; at++) marks[at]! |= 1 << bit;
  }
  return marks;
}

function countMarks({ counts }: QueryTerm, bits: number): void {
  for (let bit = 0; bits >> bit > 0; bit++) counts[MARKS[bit]!] += (bits >> bit) & 1;
}

/** The report's distinct terms, with where they stand. */
export const termsOfReport = oncePer((report: Report): QueryTerm[] => {
  const terms = new Map<string, QueryTerm>();
  const marks = marksOf(report);
  const isProse = (kind: string) => Number(kind === "title" || kind === "prose");
  let proseWords = 0;

  for (const { kind, start, end } of report.parts.toSorted((a, b) => isProse(b.kind) - isProse(a.kind))) {
    if (kind === "noise") continue;
    for (const scanner = new WordScanner(report.text, start, end); scanner.next(); ) {
      const opening = kind === "prose" && proseWords++ < OPENING_WORDS;
      const texts = termsOfWord(scanner.word);
      for (let i = 0; i < texts.length; i++) {
        let term = terms.get(texts[i]!);
        if (!term && terms.size >= MAX_TERMS) continue;
        if (!term) {
          term = newTerm(texts[i]!, scanner.word);
          terms.set(term.text, term);
        }
        term.counts[kind]++;
        if (opening) term.counts.opening++;
        countMarks(term, marks[scanner.start]!);
        if (i === texts.length - 1) term.asWord++;
        if (i === texts.length - 1 && i > 0) term.compound = true;
        if (term.spans.length < MAX_SPANS) term.spans.push({ start: scanner.start, end: scanner.end });
      }
    }
  }
  return [...terms.values()];
});

/** Neighbouring words of the prose as one identifier: "rate table" may mean `RateTable`. */
export const joinedTerms = oncePer((report: Report): QueryTerm[] => {
  const terms = new Map<string, QueryTerm>();
  for (const { kind, start, end } of report.parts) {
    if (kind !== "title" && kind !== "prose") continue;
    let previous: Span | undefined;
    for (const scanner = new WordScanner(report.text, start, end); scanner.next() && terms.size < MAX_TERMS; ) {
      if (previous && scanner.start - previous.end === 1) {
        const text = wholeTerm(report.text.slice(previous.start, previous.end) + scanner.word);
        const term = terms.get(text) ?? newTerm(text, report.text.slice(previous.start, scanner.end));
        term.counts[kind]++;
        terms.set(text, term);
      }
      previous = { start: scanner.start, end: scanner.end };
    }
  }
  return [...terms.values()];
});

/** A short report says one thing, so what it points at is more than a hint. */
export function isShort(report: Report): boolean {
  return report.traces.length === 0 && termsOfReport(report).length <= SHORT_REPORT;
}
