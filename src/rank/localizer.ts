import { existsSync } from "node:fs";
import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { requireObject, WherefixError } from "../config/errors.ts";
import { type QueryOptions, type RunControl, readSettings, type Settings } from "../config/options.ts";
import type { Query } from "../evidence/query.ts";
import { searchedFunctions } from "../index/find-units.ts";
import { type Indexed, RepositoryIndex } from "../index/repository-index.ts";
import { readGivenReport } from "../report/containers/read.ts";
import type { Report } from "../report/report.ts";
import { openRepository } from "../repository/open.ts";
import type { Repository } from "../repository/snapshot.ts";
import { hitMaker } from "./hits.ts";
import { PIPELINE_TABLE, rankerOf } from "./pipelines/all.ts";
import type { Ranking } from "./ranking.ts";
import type { FileHit, Result, Verdict } from "./result.ts";
import type { Target } from "./target.ts";
import { type LeftOut, ruleAgainstUnlisted, soughtIn, standingOf } from "./why.ts";

export type LocalizeRequest = { readonly report: string } & QueryOptions & RunControl;

export interface IndexSummary {
  readonly commit: string | null;
  readonly files: number;
  readonly functions: number;
  readonly commits: number;
  /** How many files each rule left out. */
  readonly leftOut: Record<string, number>;
  readonly warnings: string[];
}

/** Among all the repositories of a search server, a path needs its hit's `repo`. */
type InRepository = Pick<FileHit, "repo">;

/** An open repository. It stays warm for many reports and revisions, and notices edits between calls. */
export interface Localizer {
  /** The top of the working tree, or a bare repository's folder. On a search server: the name, or for all its address. */
  readonly root: string;
  localize(request: LocalizeRequest): Promise<Result>;
  /** Where one file, or a function or class in it, ranks and why; or which rule left it out. */
  why(request: LocalizeRequest & Target & InRepository): Promise<Verdict>;
  /** Builds the index ahead of a query. */
  index(request?: QueryOptions & RunControl): Promise<IndexSummary>;
  /** The files that can stand in the list of files, by path. */
  files(request?: QueryOptions & RunControl): Promise<{ path: string; lines: number }[]>;
  /** The text of a file that can be ranked. */
  source(request: { readonly path: string } & InRepository & QueryOptions & RunControl): Promise<string>;
  /** Frees the index's memory. */
  close(): Promise<void>;
}

export function readRequest({ signal, onProgress, ...options }: QueryOptions & RunControl) {
  signal?.throwIfAborted();
  return { settings: readSettings(options), control: { signal, onProgress } };
}

export async function reportOf(text: unknown): Promise<Report> {
  if (typeof text === "string") return readGivenReport(text);
  throw new WherefixError("invalid-report", "The report is missing. Pass its text.");
}

export function summaryOf({ corpus, history, commit, leftOut, warnings }: Indexed): IndexSummary {
  const byContent = corpus.files.flatMap((_, file) => corpus.ruleAgainst(file) ?? []);
  const counts: Record<string, number> = {};
  for (const rule of [...leftOut.values(), ...byContent]) counts[rule] = (counts[rule] ?? 0) + 1;
  return {
    commit,
    files: corpus.files.length - byContent.length,
    functions: searchedFunctions(corpus).length,
    commits: history?.size ?? 0,
    leftOut: counts,
    warnings: [...warnings],
  };
}

/** What a report is ranked against: a snapshot, or the part of one that a search server retrieved for it. */
export type Searched = Indexed & Pick<Query, "whole">;

/** Answers reports, wherever the index is. */
export abstract class Answerer {
  protected abstract load(settings: Settings, control: RunControl, report: Report): Promise<Searched>;
  /** Asked about a path that is neither in the corpus nor left out by a rule. Fails if there is no such file. */
  protected abstract whereabouts(path: string, options: QueryOptions): Promise<"listed" | "ignored">;

  async localize(request: LocalizeRequest): Promise<Result> {
    const { query, indexed, settings, rank } = await this.prepare(request);
    const { ranking, llm } = await rank();
    const cut = (list: Exclude<keyof Ranking, "warnings" | "query">) => ranking[list].slice(0, settings.top);
    const [functions, classes, files, tests] = [cut("functions"), cut("classes"), cut("files"), cut("tests")];
    const { fileHit, unitHit } = await hitMaker(query, [...functions, ...classes, ...files, ...tests], settings);
    return {
      schemaVersion: 1,
      pipeline: settings.pipeline,
      commit: indexed.commit,
      functions: functions.map(unitHit),
      classes: classes.map(unitHit),
      files: files.map(fileHit),
      tests: tests.map(fileHit),
      warnings: [...indexed.warnings, ...(ranking.warnings ?? [])],
      ...(ranking.query && { query: ranking.query }),
      ...(llm && { llm }),
    };
  }

  async why({ path, name, line, ...request }: Parameters<Localizer["why"]>[0]): Promise<Verdict> {
    const { query, indexed, settings, rank } = await this.prepare(request);
    const leftOut = ({ reason }: LeftOut): Verdict => ({
      outcome: "left-out",
      path,
      ...(name ? { name } : {}),
      reason,
    });
    const sought =
      query.corpus.fileAt(path) !== undefined
        ? soughtIn(query.corpus, { path, name, line })
        : { reason: indexed.leftOut.get(path) ?? ruleAgainstUnlisted(path, await this.whereabouts(path, settings)) };
    if ("reason" in sought) return leftOut(sought);
    const { ranking } = await rank();
    const standing = standingOf(ranking, sought);
    if ("reason" in standing) return leftOut(standing);
    const { list, position } = standing;
    const ranked = ranking[list][position]!;
    const { fileHit, unitHit } = await hitMaker(query, [ranked], settings);
    const hit = ranked.unit === undefined ? fileHit(ranked) : unitHit(ranked);
    return { outcome: "ranked", list, rank: position + 1, outOf: ranking[list].length, hit };
  }

  private async prepare(given: LocalizeRequest) {
    const { report: text, ...request } = requireObject(given, '{ report: "text" }');
    const { settings, control } = readRequest(request);
    const report = await reportOf(text);
    const ranker = rankerOf(settings);
    const pipeline = PIPELINE_TABLE[settings.pipeline];
    const history = settings.history && pipeline.usesHistory;
    const indexed = await this.load({ ...settings, history }, control, report);
    control.signal?.throwIfAborted();
    const { corpus, whole } = indexed;
    const query: Query = { report, corpus, history: indexed.history, wordModel: ranker.words, whole };
    const rank = async () => {
      const ranking = await pipeline.rank(query, { ranker, settings, control });
      if (!settings.llmUrl) return { ranking, llm: undefined };
      return (await import("./rerank/rerank.ts")).rerank(query, ranking, settings, control);
    };
    return { query, indexed, settings, rank };
  }
}

class OpenRepository extends Answerer implements Localizer {
  readonly root: string;
  private readonly repository: Repository;
  private cache: RepositoryIndex;

  constructor(repository: Repository) {
    super();
    this.root = repository.root;
    this.repository = repository;
    this.cache = new RepositoryIndex(repository);
  }

  override async why(request: Parameters<Localizer["why"]>[0]): Promise<Verdict> {
    const { path, rev } = request;
    // A mistyped path should not have to wait for the index.
    if (rev !== undefined || !existsSync(join(this.root, path))) await this.whereabouts(path, { rev });
    return super.why(request);
  }

  async index(request: QueryOptions & RunControl = {}): Promise<IndexSummary> {
    const { settings, control } = readRequest(request);
    const indexed = await this.cache.load(settings, control);
    await PIPELINE_TABLE[settings.pipeline].prepare?.(indexed.corpus, settings, control);
    return summaryOf(indexed);
  }

  async files(request: QueryOptions & RunControl = {}): Promise<{ path: string; lines: number }[]> {
    const { settings, control } = readRequest(request);
    const { corpus } = await this.cache.load({ ...settings, history: false }, control);
    return corpus.files.flatMap(({ path }, file) =>
      corpus.listOf(file) === "files" ? { path, lines: corpus.lineCount(corpus.firstUnit(file)) } : [],
    );
  }

  async source({ path, ...request }: Parameters<Localizer["source"]>[0]): Promise<string> {
    const { settings, control } = readRequest(request);
    const { corpus } = await this.cache.load({ ...settings, history: false }, control);
    const file = corpus.fileAt(path);
    const [text] = await corpus.source(file !== undefined && corpus.listOf(file) ? [file] : []);
    if (text !== undefined) return text;
    throw new WherefixError("not-found", `${path} is not among the ranked files. Give a path from a result.`);
  }

  async close(): Promise<void> {
    this.cache = new RepositoryIndex(this.repository);
  }

  protected load(settings: Settings, control: RunControl): Promise<Indexed> {
    return this.cache.load(settings, control);
  }

  protected async whereabouts(path: string, { rev }: QueryOptions): Promise<"listed" | "ignored"> {
    const { files, skipped } = await this.repository.snapshot({ rev, wanted: (other) => other === path });
    if (files.length + skipped.length > 0) return "listed";
    const isInside = !path.split(/[\\/]/).includes("..");
    const status =
      rev === undefined && isInside ? await lstat(join(this.root, path)).catch(() => undefined) : undefined;
    if (status && !status.isDirectory()) return "ignored";
    const place = rev === undefined ? this.root : `${this.root} at ${rev}`;
    throw new WherefixError("not-found", `There is no file ${path} in ${place}. Give its path from that folder.`);
  }
}

/** A checkout, a bare repository, a plain folder or a git URL; by default, the repository around this folder. */
export async function openAsked(repo: string | undefined, control: RunControl): Promise<Repository> {
  const repository = await openRepository(repo ?? ".", control);
  // Only a subfolder that was asked for limits the candidates.
  return repo === undefined ? { ...repository, subfolder: "" } : repository;
}

/** Opens a repository with the embedded index. */
export async function open({ repo, ...control }: { readonly repo?: string } & RunControl = {}): Promise<Localizer> {
  return new OpenRepository(await openAsked(repo, control));
}
