import { type QueryTerm, termsOfReport, totalCount } from "../evidence/query-terms.ts";
import { backgroundShare, type WordModel } from "../models/ranker.ts";
import type { Report } from "../report/report.ts";
import { lastName } from "../text/names.ts";

/** With two more clauses for each of the leading terms, these stay far below the servers' limit of 1,024. */
const MAX_TERMS = 150;
const LEADING_TERMS = 40;
const MAX_NAMES = 60;

export interface Weighted {
  readonly text: string;
  readonly weight: number;
}

/** What the server is asked of a report. Both lists are heaviest first. */
export interface Question {
  readonly terms: readonly Weighted[];
  /** Names that some code may define. */
  readonly names: readonly Weighted[];
}

const heaviest = (all: Weighted[], limit: number) => all.sort((a, b) => b.weight - a.weight).slice(0, limit);

function weightOf(term: QueryTerm, background: Readonly<Record<string, number>>): number {
  const { title, opening, prose, quoted, frame, message } = term.counts;
  const place = title > 0 ? 3 : opening + quoted > 0 ? 1.5 : prose + frame + message > 0 ? 1 : 0.7;
  // A word of every project's reports says little about this one.
  const share = backgroundShare(background, term.text);
  return (place * (1 + Math.log(totalCount(term)) / 2)) / (1 + 8 * share);
}

export function questionOf(report: Report, { background }: WordModel): Question {
  const names = new Map<string, number>();
  const add = (name: string, weight: number) => names.set(name, Math.max(weight, names.get(name) ?? 0));
  for (const { frames } of report.traces) {
    for (const [depth, { name }] of frames.entries()) if (name) add(lastName(name), 1 / Math.sqrt(1 + depth / 3));
  }
  for (const { kind, text, part } of report.mentions) {
    if (kind !== "name") continue;
    for (const step of text.split(".").slice(-2)) add(step, part === "title" ? 2 : part === "prose" ? 1.2 : 0.7);
  }
  return {
    terms: heaviest(
      termsOfReport(report).map((term) => ({ text: term.text, weight: weightOf(term, background) })),
      MAX_TERMS,
    ),
    names: heaviest(
      Array.from(names, ([text, weight]) => ({ text, weight })),
      MAX_NAMES,
    ),
  };
}

/** Only `term` clauses carry the report's text, so none of it is syntax. */
const clauses = (field: string, list: readonly Weighted[], scale = 1) =>
  list.map(({ text, weight }) => ({ term: { [field]: { value: text, boost: weight * scale } } }));

/** BM25 over the files that pass `filter`. Those without any term are found too, with a score of 0, and so are counted. */
export function scoringQuery({ terms, names }: Question, filter: readonly object[]): object {
  const leading = terms.slice(0, LEADING_TERMS);
  const should = [
    ...clauses("body", terms),
    ...clauses("names", leading, 0.5),
    ...clauses("path", leading, 0.7),
    ...clauses("defines", names, 1.5),
  ];
  return { bool: { should, filter } };
}

/** Likewise over the repositories' descriptions. */
export function aboutQuery({ terms }: Question, filter: readonly object[]): object {
  return { bool: { should: clauses("about", terms), filter } };
}
