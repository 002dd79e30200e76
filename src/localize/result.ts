// What every interface returns. The types and schema/result.schema.json are both made from this schema.
import * as z from "zod/mini";
import type { ListName } from "../models/ranker.ts";
import { RERANKERS } from "../options/llm.ts";
import { PIPELINES } from "../options/options.ts";

export const described = <T extends z.ZodMiniType>(schema: T, description: string) =>
  schema.check(z.describe(description));

const line = () => z.int().check(z.positive());
const offset = z.int().check(z.nonnegative());

const evidence = z.object({
  signal: described(z.string(), "The kind of evidence."),
  weight: described(z.number(), "Its share of the hit's score above the average candidate's."),
  reason: described(z.string(), "A sentence with the fact in it."),
  reportSpans: described(
    z.array(z.object({ start: offset, end: offset })),
    "What it rests on in the report, as UTF-16 offsets; end is excluded.",
  ),
  lines: described(z.array(line()), "What it rests on in the file, as line numbers from 1."),
});

const fileHit = z.object({
  repo: described(z.optional(z.string()), "Its repository's name, when all those of a search server were searched."),
  path: described(z.string(), "From the repository's root, with forward slashes."),
  score: described(z.number(), "Comparable only within one list of one result."),
  confidence: described(
    z.nullable(z.number().check(z.gte(0), z.lte(1))),
    "The chance that the fix edits this; null where the pipeline is not calibrated.",
  ),
  evidence: described(z.array(evidence), "Strongest first."),
});

const unitHit = z.extend(fileHit, {
  id: described(z.string(), "path:name:startLine"),
  kind: z.enum(["function", "method", "class"]),
  name: described(z.string(), "Joined with dots, without the package."),
  startLine: described(line(), "From 1; decorators and attributes are inside."),
  endLine: described(line(), "Included."),
  snippet: described(z.optional(z.string()), "The code from startLine to endLine, with the snippets option."),
});

const placeHit = z.extend(unitHit, {
  kind: described(z.string(), "function or method, or another kind of code, such as constant, rule, key or passage."),
  focus: described(z.array(line()), "Up to five lines where the edit most likely falls, the likeliest first."),
});

const rankedSource = z.object({ repo: fileHit.shape.repo, path: fileHit.shape.path, text: z.string() });

const repositoryHit = z.object({
  name: z.string(),
  commit: described(z.nullable(z.string()), "The commit that the server holds; null without one."),
  confidence: described(
    z.number().check(z.gte(0), z.lte(1)),
    "The chance that it is the one, if any on the server is.",
  ),
});

const commitHit = z.object({
  id: z.string(),
  subject: z.string(),
  date: described(z.string(), "When it was committed, in ISO 8601."),
  share: described(z.number().check(z.gte(0), z.lte(1)), "Its share of the suspicion of all places."),
  reasons: described(z.array(z.string()), "Strongest first."),
});

const reranking = z.object({
  model: z.string(),
  method: z.enum(RERANKERS),
  calls: described(z.int(), "Replies that were used."),
  cachedCalls: described(z.int(), "How many of those came from the cache."),
  inputTokens: described(z.int(), "As the server counted them, or else estimated; cached replies included."),
  outputTokens: z.int(),
  error: described(z.optional(z.string()), "Why the endpoint failed. The lists are then those of the first ranking."),
});

export const resultSchema = z.object({
  schemaVersion: z.literal(1),
  pipeline: z.enum(PIPELINES),
  commit: described(
    z.nullable(z.string()),
    "The commit that was read, or HEAD's for a working tree; null without one.",
  ),
  repositories: described(
    z.optional(z.array(repositoryHit)),
    "When all repositories of a search server were searched.",
  ),
  places: described(
    z.array(placeHit),
    "The code to look at, of any kind: one function, or else at most 80 lines. Best first, ties by path and line.",
  ),
  functions: z.array(unitHit),
  classes: described(z.array(unitHit), "Each ranked by its best member."),
  files: z.array(fileHit),
  tests: described(z.array(fileHit), "Test files that concern the report."),
  commits: described(
    z.optional(z.array(commitHit)),
    "The commits that most likely brought the fault in, best first, when it is known in which range to look.",
  ),
  sources: described(
    z.optional(z.array(rankedSource)),
    "With the sources option: the hits' files as they were ranked, which later edits leave as they are.",
  ),
  warnings: z.array(z.string()),
  query: described(z.optional(z.array(z.string())), "From iqloc: the keywords of the report, then of the code."),
  llm: described(z.optional(reranking), "What a language model was asked, if one was named."),
});

export type Frozen<T> = T extends object ? { readonly [Key in keyof T]: Frozen<T[Key]> } : T;

export type Evidence = Frozen<z.output<typeof evidence>>;
export type FileHit = Frozen<z.output<typeof fileHit>>;
export type UnitHit = Frozen<z.output<typeof unitHit>>;
export type PlaceHit = Frozen<z.output<typeof placeHit>>;
export type CommitHit = Frozen<z.output<typeof commitHit>>;
export type RankedSource = Frozen<z.output<typeof rankedSource>>;
export type RepositoryHit = Frozen<z.output<typeof repositoryHit>>;
export type Result = Frozen<z.output<typeof resultSchema>>;

/** Where one file, class or place stands for a report. */
export type Verdict =
  | {
      readonly outcome: "ranked";
      readonly list: ListName;
      /** From 1. */
      readonly rank: number;
      readonly outOf: number;
      readonly hit: FileHit | UnitHit | PlaceHit;
      readonly sources?: readonly RankedSource[];
    }
  | { readonly outcome: "left-out"; readonly path: string; readonly name?: string; readonly reason: string };
