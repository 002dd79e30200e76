// Words and terms from identifiers and prose, and the other small things done to text: names, spans, globs, quotes.

import { stem } from "porter2";
import { remembering } from "../base/memo.ts";
import { isDigit } from "./ascii.ts";
import { WordScanner } from "./words.ts";

const STOP_WORDS = new Set(
  (
    "an and are as at be been but by can do does for from had has have he how if in into is it its me my no not of on " +
    "or our self should so than that the their them then there these they this those to us was we were what when " +
    "which who will with would you your"
  ).split(" "),
);

const WORD_PART = /[A-Z]+s?(?![^A-Z0-9_])|[A-Z]?[^A-Z0-9_]+|[0-9]+/g;
const REMEMBERED_WORDS = 100_000;
export const stemOf = remembering(REMEMBERED_WORDS, stem);

function isTelling(part: string): boolean {
  const isNumber = isDigit(part.charCodeAt(0)) && /^[0-9]+$/.test(part);
  return isNumber ? part.length >= 3 && part.length <= 6 : part.length >= 2 && !STOP_WORDS.has(part);
}

/** An identifier without its case and separators, so that `max_age`, `maxAge` and `--max-age` are one name. */
export function fold(name: string): string {
  const lower = name.toLowerCase();
  return lower.includes("_") || lower.includes("-") ? lower.replace(/[-_]/g, "") : lower;
}

/** The term that stands for a whole identifier. */
export const wholeTerm = remembering(REMEMBERED_WORDS, (name) => stem(fold(name)));

export const wordParts = (word: string): string[] => word.match(WORD_PART) ?? [];

/** Empty for a part that tells nothing. */
export function termOfPart(part: string): string {
  const lower = part.toLowerCase();
  return isTelling(lower) ? stem(lower) : "";
}

/** The term of a word of several parts, likewise. */
export const compoundTerm = (word: string) => termOfPart(fold(word));

const knownTermOfPart = remembering(REMEMBERED_WORDS, termOfPart);

function stemsOf(parts: readonly string[]): string[] {
  const terms: string[] = [];
  for (let i = 0; i < parts.length; i++) {
    const term = knownTermOfPart(parts[i]!);
    if (term) terms.push(term);
  }
  return terms;
}

/** The stemmed parts of one word. */
export function partsOf(word: string): string[] {
  return stemsOf(wordParts(word));
}

/** The parts of a text's words, in lower case but not stemmed, repeats included. */
export function tellingWords(text: string): string[] {
  const words: string[] = [];
  for (const scanner = new WordScanner(text); scanner.next(); ) words.push(...wordParts(scanner.word));
  return words.map((word) => word.toLowerCase()).filter(isTelling);
}

/** The terms of one word: its parts and, after them, a compound as a whole. */
function splitWord(word: string): readonly string[] {
  const parts = wordParts(word);
  const terms = stemsOf(parts);
  if (parts[0] === word) return terms;
  const whole = compoundTerm(word);
  if (whole && whole !== terms[0]) terms.push(whole);
  return terms;
}

export const termsOfWord = remembering(REMEMBERED_WORDS, splitWord);

/** The piece of `word` that gave `term`, as it is written. */
export function spellingOf(term: string, word: string): string {
  return wordParts(word).find((part) => stemOf(part.toLowerCase()) === term) ?? word;
}

/** The terms of a text, repeats included. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const scanner = new WordScanner(text); scanner.next(); ) {
    const own = termsOfWord(scanner.word);
    for (let i = 0; i < own.length; i++) terms.push(own[i]!);
  }
  return terms;
}
