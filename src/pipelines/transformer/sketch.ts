// Short forms of reports and functions, for a small transformer. Punctuation and repeats are most of code's tokens and
// little of its meaning, so that 64 tokens of a sketch hold what 300 of the source do.

import { oncePer } from "../../base/memo.ts";
import type { PartKind, Report } from "../../report/report.ts";
import { lastName } from "../../text/names.ts";
import { stemOf, tellingWords } from "../../text/terms.ts";
import { termWeights } from "./digest.ts";

const REPORT_WORDS = 112;
/** What each kind of text may take before the others have had their turn. */
const FIRST_TURN = { title: 24, prose: 60, frames: 10, code: 24, log: 8 };
const BODY_WORDS = 44;
const PATH_STEPS = 3;
/** Bounds the work on one part of a report. */
const READ_CHARS = 8000;

/** Words of syntax, which every function has. */
const KEYWORDS = new Set(
  (
    "def class return else elif const let var func fn fun function public private protected static final void pub " +
    "mut new none null nil true false try end override param int str"
  ).split(" "),
);

function wordsOf(text: string): string[] {
  return tellingWords(text).filter((word) => !KEYWORDS.has(word) && !/^\d/.test(word));
}

/** The title's words, then the other distinct words of the report without its boilerplate. */
export const reportSketch = oncePer(({ text, parts, traces }: Report): string => {
  const read = (kind: PartKind) =>
    parts
      .flatMap((part) => (part.kind === kind ? text.slice(part.start, part.end) : []))
      .join("\n")
      .slice(0, READ_CHARS);
  const frames = (traces[0]?.frames ?? []).slice(0, FIRST_TURN.frames).map(({ name }) => lastName(name ?? ""));
  const texts = {
    title: read("title"),
    prose: read("prose"),
    frames: frames.join(" "),
    code: read("code"),
    log: read("log"),
  };
  const kinds = (Object.keys(texts) as (keyof typeof texts)[]).map((kind) => ({
    quota: FIRST_TURN[kind],
    words: wordsOf(texts[kind]),
    kept: [] as string[],
  }));
  const seen = new Set<string>();
  for (const isFirstTurn of [true, false]) {
    for (const { quota, words, kept } of kinds) {
      for (const word of words) {
        if (seen.size >= REPORT_WORDS || (isFirstTurn && kept.length >= quota)) break;
        if (!seen.has(word)) kept.push(word);
        seen.add(word);
      }
    }
  }
  return kinds.flatMap(({ kept }) => (kept.length > 0 ? kept.join(" ") : [])).join(" . ");
});

/**
 * The end of a function's path, its name, and the distinct words of its code, from its text by `documentsOf`. Of a long
 * function it shows the window that shares most with `report`. Windows have fixed places, so their vectors can be cached.
 */
export function functionSketch(document: string, report?: Report): string {
  const headEnd = document.indexOf("\n");
  const steps = document.slice(0, headEnd).split("/");
  const fileStep = steps.findLastIndex((step) => step.includes("."));
  const path = steps.slice(Math.max(0, fileStep + 1 - PATH_STEPS), fileStep + 1).join(" ");
  const names = steps.slice(fileStep + 1).map((name) => tellingWords(name).join(" ") || name);
  const named = new Set(names.join(" ").split(" "));
  const words = [...new Set(wordsOf(document.slice(headEnd)))].filter((word) => !named.has(word));

  let best = { start: 0, shared: 0 };
  for (let next = 0; report && next < words.length; next += BODY_WORDS) {
    const start = Math.max(0, Math.min(next, words.length - BODY_WORDS));
    const window = words.slice(start, start + BODY_WORDS);
    const shared = window.reduce((sum, word) => sum + (termWeights(report).get(stemOf(word)) ?? 0), 0);
    if (shared > best.shared) best = { start, shared };
  }
  const place = [...new Set(tellingWords(path.replace(/\.\w+$/, "")))].join(" ");
  return `${place} / ${names.join(" . ")} : ${words.slice(best.start, best.start + BODY_WORDS).join(" ")}`;
}
