import * as z from "zod/mini";
import { joinedTerms, termsOfReport } from "../../evidence/query-terms.ts";
import type { Report } from "../../report/report.ts";
import { countDocumentsWith, groups, type Tally, tallyOf } from "../frequencies.ts";
import type { LiveHead } from "../heads.ts";
import { uploadOf } from "../layout.ts";
import { aboutQuery, type Question, scoringQuery, type Weighted } from "../question.ts";
import { anyOf, MissingDocument, onlyFields, search } from "../reading.ts";
import type { SearchServer } from "../server.ts";
import { type Naming, namingOf } from "./naming.ts";

/** So many repositories are scored, and words are counted in the best of them. */
const SCORED = 200;
const CANDIDATES = 50;
const MAX_PHRASES = 60;
const TITLE_PHRASE_WEIGHT = 2;

export interface Asked {
  readonly report: Report;
  readonly question: Question;
  readonly heads: readonly LiveHead[];
  readonly signal?: AbortSignal;
}

export interface Candidate {
  readonly head: LiveHead;
  /** The scores of its best file and of its description, as shares of the best repository's. */
  readonly code: number;
  readonly about: number;
  readonly naming: Naming;
}

/** What the server knows of a report's words. */
export interface Clues {
  readonly candidates: readonly Candidate[];
  readonly terms: readonly Weighted[];
  /** Those of the terms that are identifiers of several parts. */
  readonly identifiers: readonly Weighted[];
  /** Neighbouring words as one identifier. */
  readonly phrases: readonly Weighted[];
  /** By term, how many of each candidate's files hold it, and whether its description does. */
  readonly inCode: ReadonlyMap<string, Tally>;
  readonly inDescriptions: ReadonlyMap<string, Tally>;
}

/** Some documents of some repositories. */
interface Scope {
  readonly heads: readonly LiveHead[];
  readonly filter: readonly object[];
  readonly expected: (head: LiveHead) => number;
}

/** Reading every listing would take too long, so the files of a revision that is being deleted count too. */
function filesOf(heads: readonly LiveHead[]): Scope {
  const names = heads.map(({ name }) => name);
  const unfinished = heads.map(({ name, generation }) => uploadOf(name, generation + 1));
  const isFile = { exists: { field: "role" } };
  const filter = [anyOf("repository", names), isFile, { bool: { must_not: anyOf("upload", unfinished) } }];
  return { heads, filter, expected: ({ revision }) => revision.files };
}

function descriptionsOf(heads: readonly LiveHead[]): Scope {
  const listings = heads.map(({ revision }) => revision.listing);
  return { heads, filter: [anyOf("key", listings)], expected: () => 1 };
}

const byRepository = ({ heads }: Scope) => ({ field: "repository", size: heads.length });

/** Each search may reach other replicas, so each must show that it saw every repository whole. */
function checkSeen(server: SearchServer, { heads, expected }: Scope, seen: Tally): void {
  const lacking = heads.find((head) => (seen.get(head.name) ?? 0) < expected(head));
  if (lacking) throw new MissingDocument(server, lacking.name);
}

const hit = z.object({ _score: z.number(), fields: z.object({ repository: z.tuple([z.string()]) }) });
const answer = z.object({ hits: z.object({ hits: z.array(hit) }), aggregations: z.object({ groups }) });

/** For each repository that holds any of the words, the score of its best document as a share of the best of all. */
async function bestShares(server: SearchServer, scope: Scope, query: object, signal?: AbortSignal) {
  const aggs = { groups: { terms: byRepository(scope) } };
  const body = { size: SCORED, query, collapse: { field: "repository" }, aggs, ...onlyFields("repository") };
  const { hits, aggregations } = await search(server, server.documents, { body, answer, scored: true, signal });
  checkSeen(server, scope, tallyOf(aggregations.groups));
  const matches = hits.hits.filter(({ _score }) => _score > 0);
  return new Map(matches.map(({ _score, fields }) => [fields.repository[0], _score / matches[0]!._score]));
}

async function candidatesFor(server: SearchServer, { report, question, heads, signal }: Asked): Promise<Candidate[]> {
  const [files, descriptions] = [filesOf(heads), descriptionsOf(heads)];
  const [code, about] = await Promise.all([
    bestShares(server, files, scoringQuery(question, files.filter), signal),
    bestShares(server, descriptions, aboutQuery(question, descriptions.filter), signal),
  ]);
  const promise = ({ code, about, naming }: Candidate) => code + about + naming.whole.length;
  return heads
    .filter(({ name }) => code.has(name))
    .map((head) => ({
      head,
      code: code.get(head.name)!,
      about: about.get(head.name) ?? 0,
      naming: namingOf(report, head.name),
    }))
    .sort((a, b) => promise(b) - promise(a))
    .slice(0, CANDIDATES);
}

export async function gatherClues(server: SearchServer, asked: Asked): Promise<Clues> {
  const { report, question, signal } = asked;
  const { terms } = question;
  const compounds = new Set(termsOfReport(report).flatMap(({ text, compound }) => (compound ? text : [])));
  const identifiers = terms.filter(({ text }) => compounds.has(text));
  const phrases = joinedTerms(report)
    .slice(0, MAX_PHRASES)
    .map(({ text, counts }) => ({ text, weight: counts.title > 0 ? TITLE_PHRASE_WEIGHT : 1 }));

  async function count(scope: Scope, field: string, terms: readonly string[]) {
    if (scope.heads.length === 0) return new Map();
    const request = { filter: scope.filter, by: byRepository(scope), field, terms, signal };
    const { all, holding } = await countDocumentsWith(server, request);
    checkSeen(server, scope, all);
    return holding;
  }

  const candidates = await candidatesFor(server, asked);
  const heads = candidates.map(({ head }) => head);
  const names = candidates.flatMap(({ naming }) => [...naming.whole, ...naming.parts, ...naming.owner]);
  const textOf = ({ text }: Weighted) => text;
  const [inCode, inDescriptions] = await Promise.all([
    count(filesOf(heads), "body", [...new Set([...identifiers.map(textOf), ...phrases.map(textOf), ...names])]),
    count(descriptionsOf(heads), "about", terms.map(textOf)),
  ]);
  return { candidates, terms, identifiers, phrases, inCode, inDescriptions };
}
