import type { Matches } from "../../index/bm25.ts";
import type { Corpus } from "../../index/corpus.ts";
import { oncePer, remember } from "../../text/memo.ts";
import { termsOfWord } from "../../text/terms.ts";
import { WordScanner } from "../../text/words.ts";
import { bm25, bm25Features, sharedWords, tellingTerms } from "../lexical.ts";
import { searchersOf } from "../matches.ts";
import type { Query } from "../query.ts";
import type { Feature, Finding, Signal, Target } from "../signal.ts";
import { wordWeights } from "../word-weights.ts";

const SHOWN_LINES = 3;
/** The words of a longer unit are looked for in its first lines only. */
const READ_LINES = 1500;
const READ_COLUMNS = 400;

/** Units stand in several lists, and each time their lines are the costliest part of a reason. */
const explained = oncePer((_: Query) => new Map<number, { terms: string[]; lines: number[] }>());

/** One of the report's terms, with the last line that it was found in. */
interface Sighting {
  readonly text: string;
  readonly weight: number;
  line: number;
}

/** Finds the report's terms in a scanner's word. It goes by the word's hash, so that only a new word costs a string. */
const spotterOf = oncePer((query: Query) => {
  const sightings = new Map<string, Sighting>();
  for (const [text, { weight }] of tellingTerms(query)) sightings.set(text, { text, weight, line: 0 });
  const known = new Map<number, readonly Sighting[]>();
  const learn = ({ word, hash }: WordScanner) => {
    const found: Sighting[] = [];
    for (const term of termsOfWord(word)) if (sightings.has(term)) found.push(sightings.get(term)!);
    known.set(hash, found);
    return found;
  };
  return (scanner: WordScanner) => known.get(scanner.hash) ?? learn(scanner);
});

/** The report's terms in a unit, and the lines that hold most of them. */
function readUnit(query: Query, { unit, lines }: Target): { terms: string[]; lines: number[] } {
  const { commentLine, endLine } = query.corpus.unit(unit);
  const spot = spotterOf(query);
  const seen: Sighting[] = [];
  const rows: { line: number; weight: number }[] = [];
  for (let line = commentLine, last = Math.min(endLine, commentLine + READ_LINES, lines.length); line <= last; line++) {
    const text = lines[line - 1]!;
    let weight = 0;
    for (const scanner = new WordScanner(text, 0, Math.min(text.length, READ_COLUMNS)); scanner.next(); ) {
      const found = spot(scanner);
      for (let i = 0; i < found.length; i++) {
        const sighting = found[i]!;
        if (sighting.line === 0) seen.push(sighting);
        if (sighting.line !== line) weight += sighting.weight;
        sighting.line = line;
      }
    }
    if (weight > (rows[SHOWN_LINES - 1]?.weight ?? 0)) {
      rows.push({ line, weight });
      rows.sort((a, b) => b.weight - a.weight).splice(SHOWN_LINES);
    }
  }
  for (const sighting of seen) sighting.line = 0;
  return { terms: seen.map(({ text }) => text), lines: rows.map(({ line }) => line) };
}

/** The words that a unit shares with the report. */
export function explainWords(query: Query, target: Target): Finding | undefined {
  if (target.lines.length === 0) return undefined;
  const { terms, lines } = remember(explained(query), target.unit, () => readUnit(query, target));
  const shared = sharedWords(query, terms);
  if (!shared) return undefined;
  const { name } = query.corpus.unit(target.unit);
  const subject = target.isFile && name ? `${name} shares` : "shares";
  return { reason: `${subject} ${shared.reason} with the report`, spans: shared.spans, lines };
}

/**
 * What a sum over terms hides: a unit's one most telling term, how many it holds whatever its length, and those that
 * set it apart within its file, where the file's own topic is in every function.
 */
function termFeatures(query: Query): Feature[] {
  const { corpus } = query;
  const [strongest, present, local] = [1, 2, 3].map(() => new Float32Array(corpus.unitCount)) as [
    Float32Array,
    Float32Array,
    Float32Array,
  ];
  const inFile = new Uint32Array(corpus.files.length);
  const { fileOf, firstUnits } = corpus;
  const addTerm = ({ members, strengths }: Matches, weight: number) => {
    for (let i = 0; i < members.length; i++) inFile[fileOf[members[i]!]!]!++;
    for (let i = 0; i < members.length; i++) {
      const unit = members[i]!;
      const file = fileOf[unit]!;
      const others = 1 - inFile[file]! / (firstUnits[file + 1]! - firstUnits[file]! + 2);
      if (weight * strengths[i]! > strongest[unit]!) strongest[unit] = weight * strengths[i]!;
      present[unit]! += weight;
      local[unit]! += weight * strengths[i]! * others * others * others * others;
    }
    for (let i = 0; i < members.length; i++) inFile[fileOf[members[i]!]!] = 0;
  };
  for (const [term, { chance }] of wordWeights(query)) {
    const matches = searchersOf(query).body.match(term);
    addTerm(matches, chance * matches.idf);
  }
  return [
    { name: "strongest", level: "unit", values: strongest, relative: "share" },
    { name: "present", level: "unit", values: present, relative: "rank", pull: 0.7 },
    { name: "local", level: "unit", values: local, relative: "rank" },
  ];
}

function bestFunction(corpus: Corpus, scores: Float32Array, file: number): number {
  let highest = 0;
  for (let unit = corpus.firstUnit(file), end = corpus.firstUnit(file + 1); unit < end; unit++) {
    if (scores[unit]! > highest && corpus.isFunction(unit)) highest = scores[unit]!;
  }
  return highest;
}

/** BM25 of each part of the report against a unit's code and its string literals. */
export const words: Signal = {
  name: "words",
  absent: "shares no words with the report",
  measure(query) {
    const { corpus } = query;
    const scores = bm25(query, "body", "odds");
    const bestInFile = new Map<number, number>();
    const bestIn = (file: number) => bestFunction(corpus, scores, file);
    const readings = { odds: 2, chance: 1, title: 0.5, all: 0.3, opening: 0, prose: 0, code: 0, log: 0, quoted: 0 };
    return {
      features: [
        ...bm25Features(query, "body", { ...readings, joined: 0, asName: 0, message: 0, flag: 0 }),
        ...bm25Features(query, "literal", { odds: 0, title: 0, log: 0 }),
        ...termFeatures(query),
        {
          name: "withinFile",
          level: "unit",
          values: (unit) => Math.min(1, scores[unit]! / (remember(bestInFile, corpus.fileOf[unit]!, bestIn) || 1)),
        },
      ],
      explain: (target) => explainWords(query, target),
    };
  },
};
