import { type Table, tableOf } from "../../models/table.ts";
import type { Tally } from "../frequencies.ts";
import type { Weighted } from "../question.ts";
import type { Candidate, Clues } from "./clues.ts";
import type { Naming } from "./naming.ts";

/** Added to a repository's files, so that one file of three does not make a word its own. */
const PRIOR_FILES = 30;
/** Added to a word's share of the files, so that a name which no code holds counts fully. */
const PRIOR_DENSITY = 0.002;
/** No single word is more surprising than this, however many repositories lack it. */
const LEAST_CHANCE = 0.02;
/** Brings logarithms near the range of the shares. */
const LOG_SCALE = 3;

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

/** A name like `json` is in everybody's code, so each counts by its own repository's share of its density in all. */
function named({ candidates, inCode }: Clues, kind: keyof Naming): number[] {
  return candidates.map((own) => {
    const shares = own.naming[kind].map((term) => {
      const density = ({ head }: Candidate) =>
        (inCode.get(term)!.get(head.name) ?? 0) / (head.revision.files + PRIOR_FILES);
      return (density(own) + PRIOR_DENSITY) / (sum(candidates.map(density)) + PRIOR_DENSITY);
    });
    return Math.sqrt(Math.max(0, ...shares));
  });
}

/** How surprising it is that each candidate knows these terms: more so if few others do, and its vocabulary is small. */
function surprise(
  candidates: readonly Candidate[],
  terms: readonly Weighted[],
  tallies: ReadonlyMap<string, Tally>,
  vocabularyOf: (candidate: Candidate) => number,
): number[] {
  const allVocabularies = sum(candidates.map(vocabularyOf));
  const norm = LOG_SCALE * Math.hypot(...terms.map(({ weight }) => weight)) || 1;
  return candidates.map((candidate) => {
    const surprises = terms.map(({ text, weight }) => {
      const holders = tallies.get(text)!;
      if (!holders.has(candidate.head.name)) return 0;
      const byChance = 1 - Math.exp((-holders.size * vocabularyOf(candidate)) / allVocabularies);
      return weight * Math.log1p(1 / Math.max(LEAST_CHANCE, byChance));
    });
    return sum(surprises) / norm;
  });
}

/** One row per candidate. */
export function routingTable(clues: Clues): Table {
  const { candidates, terms, identifiers, phrases, inCode, inDescriptions } = clues;
  // Heaps' law.
  const codeVocabulary = ({ head }: Candidate) => Math.sqrt(head.revision.files);
  // A lead means more when it rests on many words.
  const length = Math.log1p(terms.length) / LOG_SCALE;
  const columns = {
    code: candidates.map(({ code }) => code),
    "code.length": candidates.map(({ code }) => code * length),
    about: candidates.map(({ about }) => about),
    "about.length": candidates.map(({ about }) => about * length),
    // Beside `about`, it tells a description that dwells on the words from one that is merely long.
    "about.words": surprise(candidates, terms, inDescriptions, () => 1),
    identifiers: surprise(candidates, identifiers, inCode, codeVocabulary),
    phrases: surprise(candidates, phrases, inCode, codeVocabulary),
    named: named(clues, "whole"),
    "named.part": named(clues, "parts"),
    "named.owner": named(clues, "owner"),
  };
  return tableOf(
    candidates.length,
    Object.entries(columns).map(([name, values]) => ({ name, values })),
  );
}
