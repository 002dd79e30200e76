import * as z from "zod/mini";
import { softmax } from "../models/network.ts";
import type { Report } from "../report/report.ts";
import { wholeTerm } from "../text/terms.ts";
import { countFiles } from "./frequencies.ts";
import type { LiveHead } from "./heads.ts";
import { uploadOf } from "./layout.ts";
import { aboutQuery, type Question, scoringQuery } from "./question.ts";
import { anyOf, search } from "./reading.ts";
import type { SearchServer } from "./server.ts";

const CANDIDATES = 200;
const SEARCHED_FOR_NAMES = 200_000;
/**
 * Of three numbers from 0 to 1: how well a repository's best file and its description fit the report, and how surely
 * the report names it. Fitted by a softmax on the issues of half the training repositories.
 */
const WEIGHTS = { code: 6, about: 5.6, named: 6.1 };

/** A repository that a report may belong to. */
export interface Lead {
  readonly head: LiveHead;
  readonly confidence: number;
}

const answer = z.object({
  hits: z.object({
    hits: z.array(z.object({ _score: z.number(), fields: z.object({ repository: z.array(z.string()) }) })),
  }),
});

/** For each repository, the score of its best document as a share of the best of all. */
async function bestShares(server: SearchServer, query: object, signal?: AbortSignal): Promise<Map<string, number>> {
  const only = { stored_fields: "_none_", docvalue_fields: ["repository"] };
  const body = { size: CANDIDATES, query, collapse: { field: "repository" }, ...only };
  const { hits } = (await search(server, server.documents, { body, answer, signal })).hits;
  return new Map(hits.map(({ _score, fields }) => [fields.repository[0]!, _score / hits[0]!._score]));
}

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const projectOf = ({ name }: LiveHead) => wordsOf(name.slice(name.lastIndexOf("/") + 1));

/**
 * The projects that a report names anywhere, its links and version dumps included. A name like `json` or `console` is
 * in everybody's code, so each counts by its own repository's share of the name's density in all.
 */
async function namedShares(
  server: SearchServer,
  { report, heads, filter, signal }: Asked & { readonly filter: readonly object[] },
): Promise<Map<string, number>> {
  const text = ` ${wordsOf(report.text.slice(0, SEARCHED_FOR_NAMES)).join(" ")} `;
  const named = heads
    .filter((head) => [" ", ""].some((gap) => text.includes(` ${projectOf(head).join(gap)} `)))
    .slice(0, CANDIDATES);
  if (named.length === 0) return new Map();
  const terms = named.map((head) => ["body", wholeTerm(projectOf(head).join(""))] as const);
  const holders = { bool: { should: terms.map(([field, term]) => ({ term: { [field]: term } })) } };
  const by = { field: "repository", size: CANDIDATES };
  const { holding } = await countFiles(server, { filter: [...filter, holders], by, terms, signal });
  return new Map(
    named.map((own, at) => {
      const density = ({ name, revision }: LiveHead) => (holding[at]!.get(name) ?? 0) / (revision.files + 30);
      const all = heads.reduce((sum, head) => sum + density(head), 0);
      return [own.name, Math.sqrt((density(own) + 0.002) / (all + 0.002))];
    }),
  );
}

interface Asked {
  readonly report: Report;
  readonly question: Question;
  readonly heads: readonly LiveHead[];
  readonly signal?: AbortSignal;
}

/** The repositories that a report may belong to, likeliest first. Their chances add up to one. */
export async function leadsFor(server: SearchServer, asked: Asked): Promise<Lead[]> {
  const { question, heads, signal } = asked;
  const unfinished = heads.map(({ name, generation }) => uploadOf(name, generation + 1));
  const filter = [
    anyOf(
      "repository",
      heads.map(({ name }) => name),
    ),
    { bool: { must_not: anyOf("upload", unfinished) } },
  ];
  const [code, about, named] = await Promise.all([
    bestShares(server, scoringQuery(question, filter), signal),
    bestShares(server, aboutQuery(question, filter), signal),
    namedShares(server, { ...asked, filter }),
  ]);
  const candidates = heads.filter(({ name }) => code.has(name));
  const scoreOf = ({ name }: LiveHead) =>
    WEIGHTS.code * code.get(name)! + WEIGHTS.about * (about.get(name) ?? 0) + WEIGHTS.named * (named.get(name) ?? 0);
  const chances = softmax(Float64Array.from(candidates, scoreOf));
  return candidates.map((head, at) => ({ head, confidence: chances[at]! })).sort((a, b) => b.confidence - a.confidence);
}
