import * as z from "zod/mini";
import { softmax } from "../models/network.ts";
import { countFiles } from "./frequencies.ts";
import type { LiveHead } from "./heads.ts";
import { uploadOf } from "./layout.ts";
import { type Question, scoringQuery } from "./question.ts";
import { anyOf, search } from "./reading.ts";
import type { SearchServer } from "./server.ts";

/** The repositories with the best files are looked at more closely. */
const CANDIDATES = 12;

/** What the server knows of one repository and a report. */
export interface Candidate {
  readonly head: LiveHead;
  /** The score of its best file. */
  readonly best: number;
  /** How many of its files hold each of the question's terms, and define each of its names. */
  readonly terms: readonly number[];
  readonly names: readonly number[];
}

const answer = z.object({
  hits: z.object({
    hits: z.array(z.object({ _score: z.number(), fields: z.object({ repository: z.array(z.string()) }) })),
  }),
});

export async function candidatesFor(
  server: SearchServer,
  heads: readonly LiveHead[],
  question: Question,
  signal?: AbortSignal,
): Promise<Candidate[]> {
  const published = (some: readonly LiveHead[]) => {
    const names = some.map(({ name }) => name);
    const unfinished = some.map(({ name, generation }) => uploadOf(name, generation + 1));
    return [anyOf("repository", names), { bool: { must_not: anyOf("upload", unfinished) } }];
  };
  const query = scoringQuery(question, published(heads));
  const body = { size: CANDIDATES, query, collapse: { field: "repository" }, _source: false };
  const { hits } = await search(server, server.documents, { body, answer, signal });
  const found = hits.hits.map(({ _score, fields }) => ({
    head: heads.find(({ name }) => name === fields.repository[0])!,
    best: _score,
  }));
  if (found.length === 0) return [];

  const { terms, names } = question;
  const { holding } = await countFiles(server, {
    filter: published(found.map(({ head }) => head)),
    by: { field: "repository", size: CANDIDATES },
    terms: [
      ...terms.map(({ text }) => ["body", text] as const),
      ...names.map(({ text }) => ["defines", text] as const),
    ],
    signal,
  });
  return found.map(({ head, best }) => {
    const counts = holding.map((tally) => tally.get(head.name) ?? 0);
    return { head, best, terms: counts.slice(0, terms.length), names: counts.slice(terms.length) };
  });
}

export interface Lead {
  readonly head: LiveHead;
  readonly confidence: number;
}

/** The repositories that a report may belong to, likeliest first. Their chances add up to one. */
export function leadsOf(candidates: readonly Candidate[], _question: Question): Lead[] {
  const highest = Math.max(...candidates.map(({ best }) => best));
  const chances = softmax(Float64Array.from(candidates, ({ best }) => (10 * best) / highest));
  return candidates
    .map(({ head }, at) => ({ head, confidence: chances[at]! }))
    .sort((a, b) => b.confidence - a.confidence || (a.head.name < b.head.name ? -1 : 1));
}
