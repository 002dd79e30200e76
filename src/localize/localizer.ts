import { existsSync } from "node:fs";
import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { requireObject, WherefixError } from "../base/errors.ts";
import type { RunControl } from "../base/progress.ts";
import type { Context } from "../context/context.ts";
import { type Indexed, RepositoryIndex } from "../index/repository-index.ts";
import { type IndexSummary, summaryOf } from "../index/summary.ts";
import type { ListName } from "../models/ranker.ts";
import { CONTEXT_PLACES, readMaxTokens } from "../options/budget.ts";
import type { QueryOptions, Settings } from "../options/options.ts";
import type { Move, MoveAnswer } from "../pipelines/moves/moves.ts";
import { preparePipeline, rankerOf, runPipeline, usesHistory } from "../pipelines/pipelines.ts";
import { settingsOf } from "../pipelines/settings.ts";
import { readGivenReport } from "../report/containers/read.ts";
import type { Report } from "../report/report.ts";
import { openRepository } from "../repository/open.ts";
import type { Repository } from "../repository/snapshot.ts";
import { isEndOf } from "../text/names.ts";
import type { Target } from "../text/target.ts";
import { hitMaker, round } from "./hits.ts";
import { outsideWarnings } from "./outside.ts";
import { buildQuery, runWarnings, type Searched } from "./query.ts";
import type { FileHit, Result, Verdict } from "./result.ts";
import { type LeftOut, pathEndingIn, ruleAgainstUnlisted, soughtIn, standingOf } from "./why.ts";

export type LocalizeRequest = { readonly report: string } & QueryOptions & RunControl;

export interface WithSources {
  /** Adds the text of each hit's file. Read later, it may no longer fit the hits' lines. */
  readonly sources?: boolean;
}

/** The size of a text for a language model: 3,000 tokens by default. */
export interface Budget {
  readonly maxTokens?: number;
}

export type ExploreRequest = { readonly moves: readonly Move[] } & Budget & QueryOptions & RunControl;

/** Among all the repositories of a search server, a path needs its hit's `repo`. */
type InRepository = Pick<FileHit, "repo">;

/** An open repository. It stays warm for many reports and revisions, and notices edits between calls. */
export interface Localizer {
  /** The top of the working tree, or a bare repository's folder. On a search server: the name, or for all its address. */
  readonly root: string;
  localize(request: LocalizeRequest & WithSources): Promise<Result>;
  /** The best places with their likeliest lines, as a text for a coding agent. */
  context(request: LocalizeRequest & Budget): Promise<Context>;
  /** Answers a model's questions: searches, outlines, calls and code. */
  explore(request: ExploreRequest & InRepository): Promise<MoveAnswer[]>;
  /** Where one file, or a place or class in it, ranks and why; or which rule left it out. */
  why(request: LocalizeRequest & WithSources & Target & InRepository): Promise<Verdict>;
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
  return { settings: settingsOf(options), control: { signal, onProgress } };
}

export async function reportOf(text: unknown): Promise<Report> {
  if (typeof text === "string") return readGivenReport(text);
  throw new WherefixError("invalid-report", "The report is missing. Pass its text.");
}

/** Answers reports, wherever the index is. */
export abstract class BaseLocalizer {
  abstract readonly root: string;
  /** Absent where a search server holds the code. */
  protected readonly repository?: Repository;
  protected abstract load(settings: Settings, control: RunControl, report: Report): Promise<Searched>;
  /** Asked about a path that is neither in the corpus nor left out by a rule. Fails if there is no such file. */
  protected abstract whereabouts(path: string, options: QueryOptions): Promise<"listed" | "ignored">;

  async localize(given: LocalizeRequest & WithSources): Promise<Result> {
    const { sources, ...request } = requireObject(given, '{ report: "text" }');
    const { query, indexed, settings, ranker, rank } = await this.prepare(request);
    const ranking = await rank();
    const cut = (list: ListName) => ranking[list].slice(0, settings.top);
    const [functions, classes, files, tests] = [cut("functions"), cut("classes"), cut("files"), cut("tests")];
    const places = cut("places");
    const shown = { places, others: [...functions, ...classes, ...files, ...tests] };
    const { fileHit, unitHit, placeHit, withSources } = await hitMaker(query, shown, { ...settings, sources }, ranker);
    return {
      schemaVersion: 1,
      pipeline: settings.pipeline,
      commit: indexed.commit,
      places: places.map(placeHit),
      functions: functions.map(unitHit),
      classes: classes.map(unitHit),
      files: files.map(fileHit),
      tests: tests.map(fileHit),
      ...(ranking.commits && {
        commits: ranking.commits.slice(0, settings.top).map((commit) => ({ ...commit, share: round(commit.share) })),
      }),
      ...withSources,
      warnings: [
        ...indexed.warnings,
        ...outsideWarnings(query, indexed),
        ...runWarnings(query, settings),
        ...(ranking.warnings ?? []),
      ],
      ...(ranking.query && { query: ranking.query }),
      ...(ranking.llm && { llm: ranking.llm }),
    };
  }

  async context(given: LocalizeRequest & Budget): Promise<Context> {
    const { maxTokens, top = CONTEXT_PLACES, ...request } = requireObject(given, '{ report: "text" }');
    const tokens = readMaxTokens(maxTokens);
    const { query, indexed, settings, ranker, rank } = await this.prepare({ ...request, top });
    const warnings = [...runWarnings(query, settings), ...outsideWarnings(query, indexed), ...indexed.warnings];
    const { contextOf } = await import("../context/context.ts");
    return contextOf(query, ranker, await rank(), { root: this.root, maxTokens: tokens, top, warnings });
  }

  async explore({ moves, maxTokens, ...request }: ExploreRequest): Promise<MoveAnswer[]> {
    const tokens = readMaxTokens(maxTokens);
    const { answerMoves, reportFor } = await import("../pipelines/moves/moves.ts");
    const { settings, control } = readRequest(request);
    const [ranker, report] = [rankerOf(settings), reportFor(moves)];
    const { corpus, history } = await this.load({ ...settings, history: usesHistory(settings) }, control, report);
    const query = { report, corpus, history, wordModel: ranker.words };
    return answerMoves(query, { ranker, settings, control }, moves, tokens);
  }

  async why({ path: given, name, line, sources, ...request }: Parameters<Localizer["why"]>[0]): Promise<Verdict> {
    const { query, indexed, settings, ranker, rank } = await this.prepare(request);
    const { path, rule } = await this.fileAt(given, indexed, settings);
    const leftOut = ({ reason }: LeftOut): Verdict => ({
      outcome: "left-out",
      path,
      ...(name ? { name } : {}),
      reason,
    });
    const sought = rule === undefined ? soughtIn(query.corpus, { path, name, line }) : { reason: rule };
    if ("reason" in sought) return leftOut(sought);
    const ranking = await rank();
    const standing = standingOf(ranking, sought);
    if ("reason" in standing) return leftOut(standing);
    const { list, position } = standing;
    const ranked = ranking[list][position]!;
    const shown = { places: [ranked], others: [] };
    const { fileHit, unitHit, placeHit, withSources } = await hitMaker(query, shown, { ...settings, sources }, ranker);
    const hit = (list === "places" ? placeHit : ranked.unit === undefined ? fileHit : unitHit)(ranked);
    return { outcome: "ranked", list, rank: position + 1, outOf: ranking[list].length, hit, ...withSources };
  }

  /** The file at a path, or else the one whose path ends in it; with the rule against it, if it is not in the corpus. */
  private async fileAt(path: string, indexed: Searched, settings: Settings): Promise<{ path: string; rule?: string }> {
    const { corpus, leftOut } = indexed;
    if (corpus.fileAt(path) !== undefined) return { path };
    try {
      return { path, rule: leftOut.get(path) ?? ruleAgainstUnlisted(path, await this.whereabouts(path, settings)) };
    } catch (error) {
      const indexedPaths = corpus.files.map((file) => file.path);
      const full = error instanceof WherefixError && pathEndingIn(path, indexedPaths, [...leftOut.keys()]);
      if (!full) throw error;
      return this.fileAt(full, indexed, settings);
    }
  }

  private async prepare(given: LocalizeRequest) {
    const { report: text, ...request } = requireObject(given, '{ report: "text" }');
    const { settings, control } = readRequest(request);
    const report = await reportOf(text);
    const ranker = rankerOf(settings);
    const indexed = await this.load({ ...settings, history: usesHistory(settings) }, control, report);
    control.signal?.throwIfAborted();
    const query = await buildQuery(report, indexed, ranker.words, {
      settings,
      repository: this.repository,
      ...control,
    });
    const rank = () => runPipeline(query, { ranker, settings, control });
    return { query, indexed, settings, ranker, rank };
  }
}

class OpenRepository extends BaseLocalizer implements Localizer {
  readonly root: string;
  protected override readonly repository: Repository;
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
    const mayExist = rev === undefined && existsSync(join(this.root, path));
    if (!mayExist && !(await this.lists((other) => isEndOf(path, other), rev))) throw this.noFile(path, rev);
    return super.why(request);
  }

  async index(request: QueryOptions & RunControl = {}): Promise<IndexSummary> {
    const { settings, control } = readRequest(request);
    const indexed = await this.cache.load(settings, control);
    await preparePipeline(indexed.corpus, { ranker: rankerOf(settings), settings, control });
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
    const { corpus } = await this.cache.load({ ...settings, history: false }, control, { path });
    const file = corpus.fileAt(path);
    const [text] = await corpus.source(file !== undefined && corpus.listOf(file) ? [file] : []);
    if (text !== undefined) return text;
    throw new WherefixError("not-found", `${path} is not among the ranked files. Give a path from a result.`);
  }

  async close(): Promise<void> {
    this.cache = new RepositoryIndex(this.repository);
  }

  protected load(settings: Settings, control: RunControl, report: Report): Promise<Indexed> {
    return this.cache.load(settings, control, { report });
  }

  protected async whereabouts(path: string, { rev }: QueryOptions): Promise<"listed" | "ignored"> {
    if (await this.lists((other) => other === path, rev)) return "listed";
    const isInside = !path.split(/[\\/]/).includes("..");
    const status =
      rev === undefined && isInside ? await lstat(join(this.root, path)).catch(() => undefined) : undefined;
    if (status && !status.isDirectory()) return "ignored";
    throw this.noFile(path, rev);
  }

  private async lists(wanted: (path: string) => boolean, rev?: string): Promise<boolean> {
    const { files, skipped } = await this.repository.snapshot({ rev, wanted });
    return files.length + skipped.length > 0;
  }

  private noFile(path: string, rev?: string): WherefixError {
    const folder = rev === undefined ? this.root : `${this.root} at ${rev}`;
    return new WherefixError("not-found", `There is no file ${path} in ${folder}. Give its path from that folder.`);
  }
}

/** A checkout, a bare repository, a plain folder or a git URL; by default, the repository around this folder. */
export async function openAsked(repo: string | undefined, control: RunControl): Promise<Repository> {
  const repository = await openRepository(repo ?? ".", control);
  // Only a subfolder that was asked for limits the candidates.
  return repo === undefined ? { ...repository, subfolder: "" } : repository;
}

export function localizerOf(repository: Repository): Localizer {
  return new OpenRepository(repository);
}

/** Opens a repository with the embedded index. */
export async function open({ repo, ...control }: { readonly repo?: string } & RunControl = {}): Promise<Localizer> {
  return localizerOf(await openAsked(repo, control));
}
