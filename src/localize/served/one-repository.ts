import { WherefixError } from "../../base/errors.ts";
import type { RunControl } from "../../base/progress.ts";
import { EXTRACTOR_VERSION, languageOf } from "../../code/languages.ts";
import type { Corpus } from "../../index/corpus.ts";
import { corpusOf } from "../../index/in-memory.ts";
import { scopeRule } from "../../index/scope.ts";
import type { IndexSummary } from "../../index/summary.ts";
import type { ListedFile } from "../../opensearch/layout.ts";
import { questionOf } from "../../opensearch/question.ts";
import { retrieve } from "../../opensearch/retrieve.ts";
import { type ServedRevision, ServedRevisions } from "../../opensearch/revision.ts";
import type { SearchServer } from "../../opensearch/server.ts";
import { wholeOf } from "../../opensearch/statistics.ts";
import type { QueryOptions, Settings } from "../../options/options.ts";
import { rankerOf } from "../../pipelines/pipelines.ts";
import type { Report } from "../../report/report.ts";
import { BaseLocalizer, type Localizer, readRequest } from "../localizer.ts";
import type { Searched } from "../query.ts";

const NOT_RETRIEVED = "too little in the report points at it: it was not among the files that the server retrieved";

const isRanked = ({ role }: ListedFile, { tests }: Settings) => tests || role !== "test";

/** One repository on a search server. Nothing of it need be on this machine. */
export class ServedRepository extends BaseLocalizer implements Localizer {
  readonly root: string;
  protected readonly server: SearchServer;
  private revisions: ServedRevisions;
  /** A small repository is retrieved whole, and so is the same for every report. */
  private last: { key: string; corpus: Corpus } | undefined;

  constructor(server: SearchServer, name: string) {
    super();
    this.root = name;
    this.server = server;
    this.revisions = new ServedRevisions(server, name);
  }

  async index(request: QueryOptions & RunControl = {}): Promise<IndexSummary> {
    const { settings, control } = readRequest(request);
    return this.reading(settings, control, async ({ head }) => {
      const { commit, files, functions, commits } = head.revision;
      return { commit, files, functions, commits, leftOut: {}, warnings: [] };
    });
  }

  async files(request: QueryOptions & RunControl = {}): Promise<{ path: string; lines: number }[]> {
    const { settings, control } = readRequest(request);
    return this.reading(settings, control, async (_, files) =>
      files.filter((file) => isRanked(file, settings)).map(({ path, lines }) => ({ path, lines })),
    );
  }

  async source({ path, ...request }: Parameters<Localizer["source"]>[0]): Promise<string> {
    const { settings, control } = readRequest(request);
    const [stored] = await this.reading(settings, control, (revision, files) =>
      revision.read(
        files.filter((file) => file.path === path),
        control.signal,
      ),
    );
    if (stored) return stored.text;
    throw new WherefixError("not-found", `${path} is not among the ranked files. Give a path from a result.`);
  }

  async close(): Promise<void> {
    this.revisions = new ServedRevisions(this.server, this.root);
    this.last = undefined;
  }

  protected load(settings: Settings, { signal }: RunControl, report: Report): Promise<Searched> {
    const question = questionOf(report, rankerOf(settings).words);
    return this.reading(settings, { signal }, async (revision, files) => {
      const reading = settings.history ? revision.history(signal) : Promise.resolve(undefined);
      const retrieving = retrieve(this.server, { report, question, files, history: reading, signal });
      const [retrieved, history] = await Promise.all([retrieving, reading]);
      const taken = files.filter((file) => retrieved.files.has(file));
      const corpus = await this.corpusOf(revision, taken, settings.tests, signal);
      const against = scopeRule({ subfolder: "", globs: [settings] });
      const others = revision.listing.files.filter((file) => !retrieved.files.has(file));
      return {
        corpus,
        history,
        whole: retrieved.tallies && wholeOf(corpus, files, retrieved.tallies),
        commit: revision.head.revision.commit,
        leftOut: new Map(others.map(({ path }) => [path, against(path) ?? NOT_RETRIEVED])),
        warnings: [],
      };
    });
  }

  protected async whereabouts(path: string): Promise<never> {
    const advice =
      "Give its path from the repository's root; wherefix why in a clone names the rule that leaves a file out.";
    throw new WherefixError("not-found", `${this.server.host} has no file ${path} in ${this.root}. ${advice}`);
  }

  /** Runs `read` on one whole revision, with those of its files that the settings leave in. */
  private reading<T>(
    settings: Settings,
    { signal }: RunControl,
    read: (revision: ServedRevision, files: readonly ListedFile[]) => Promise<T>,
  ): Promise<T> {
    const { rev, include, exclude } = settings;
    const against = scopeRule({ subfolder: "", globs: [settings] });
    return this.revisions.whole((revision) => {
      const { commit } = revision.head.revision;
      if (rev !== undefined && !(rev.length >= 4 && commit?.startsWith(rev))) {
        const held = `${this.server.host} holds ${this.root} ${commit ? `at ${commit.slice(0, 7)} only` : "without a commit"}`;
        throw new WherefixError(
          "unknown-revision",
          `${held}. Leave out --rev, or index that revision by another --name.`,
        );
      }
      const all = revision.listing.files;
      const files = include.length + exclude.length > 0 ? all.filter(({ path }) => !against(path)) : all;
      if (files.some((file) => isRanked(file, settings))) return read(revision, files);
      const advice = "Check --include, --exclude and --tests.";
      throw new WherefixError("no-source-files", `No source files to rank in ${this.root}. ${advice}`);
    }, signal);
  }

  private async corpusOf(revision: ServedRevision, files: readonly ListedFile[], tests: boolean, signal?: AbortSignal) {
    const key = `${tests} ${files.map((file) => file.key)}`;
    if (this.last?.key === key) return this.last.corpus;
    const given = (await revision.read(files, signal)).map(({ text, outline, extractor }, at) => {
      const { key: id, path, role, language: parsedAs } = files[at]!;
      // The query decides whether tests are read by function. Those that were not indexed so are parsed here.
      const whole = role === "test" && !tests;
      const language = whole ? undefined : (parsedAs ?? languageOf(path));
      const current = extractor === EXTRACTOR_VERSION ? outline : null;
      return {
        id,
        path,
        role,
        language,
        whole,
        trusted: true,
        bytes: Buffer.from(text),
        outline: current ?? undefined,
      };
    });
    this.last = { key, corpus: await corpusOf(given, tests) };
    return this.last.corpus;
  }
}
