import { join } from "node:path";
import { WherefixError } from "../base/errors.ts";
import type { RunControl } from "../base/progress.ts";
import { fingerprint } from "../cache/file.ts";
import { Recent } from "../cache/recent.ts";
import { isWanted } from "../code/roles.ts";
import type { Settings } from "../options/options.ts";
import type { Repository, SourceFile } from "../repository/snapshot.ts";
import { type Churn, recallChurn } from "./churn.ts";
import { Corpus } from "./corpus.ts";
import { entryOf } from "./file-entry.ts";
import { type History, loadHistory } from "./history.ts";
import { type PathIndex, pathIndexOf } from "./path-index.ts";
import { FORMAT_VERSION } from "./segment-file.ts";
import { Selector, type Unlisted } from "./selector.ts";
import { Store, without } from "./store.ts";

const MAX_FILE_WARNINGS = 5;

export type IndexSettings = Pick<Settings, "rev" | "tests" | "history" | "include" | "exclude">;

interface IndexedFiles {
  /** Stands for all that the corpus was made from. */
  readonly key: string;
  readonly corpus: Corpus;
  /** The rule against each listed file that is not in the corpus. */
  readonly leftOut: ReadonlyMap<string, string>;
  /** Files that could not be read or parsed. */
  readonly problems: readonly string[];
  /** Globs that match nothing. */
  readonly globWarnings: readonly string[];
}

interface IndexedHistory {
  readonly ids: readonly string[];
  readonly key: string;
  readonly history: History | undefined;
}

/** A snapshot, ready to be searched. */
export interface Indexed extends Omit<IndexedFiles, "key" | "problems" | "globWarnings"> {
  readonly commit: string | null;
  readonly history: History | undefined;
  readonly warnings: readonly string[];
}

/** A repository's cache, and the last snapshot taken from it. */
export class RepositoryIndex {
  readonly repository: Repository;
  private readonly wanted: (path: string) => boolean;
  private readonly fileStore: Store;
  private readonly historyStore: Store;
  private readonly selector: Selector;
  private readonly paths: Recent<PathIndex>;
  private readonly churn: Recent<Churn>;
  private lastFiles: { key: string; value: IndexedFiles } | undefined;
  private lastHistory: IndexedHistory | undefined;
  /** Loads take turns, so that two never build the same files. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(repository: Repository) {
    const { subfolder } = repository;
    this.repository = repository;
    this.wanted = (path) => isWanted(path.startsWith(subfolder) ? path.slice(subfolder.length) : path);
    this.fileStore = new Store(join(repository.cache, `files-${FORMAT_VERSION}`));
    this.historyStore = new Store(join(repository.cache, `history-${FORMAT_VERSION}`));
    this.selector = new Selector(repository);
    this.paths = new Recent(repository.cache, "paths");
    this.churn = new Recent(repository.cache, "churn");
  }

  /** The snapshot as it is now, with whatever the cache lacks built first. */
  load(settings: IndexSettings, control: RunControl): Promise<Indexed> {
    const loading = this.turn.then(() => this.loadNow(settings, control));
    this.turn = loading.catch(() => {});
    return loading;
  }

  private async loadNow(settings: IndexSettings, control: RunControl): Promise<Indexed> {
    const snapshot = await this.snapshot(settings.rev, control);
    const { commit } = snapshot;
    const [past, files] = await Promise.all([
      commit && settings.history ? this.history(commit, control) : undefined,
      this.files(snapshot, settings, control),
    ]);
    const history = past?.history;
    if (history) await recallChurn(files.corpus, history, this.churn, `${files.key} ${past.key} ${history.size}`);
    // A file that is too large is left out by a rule, as it is in a commit; it is no problem.
    const skipped = snapshot.skipped.filter(
      ({ path, problem }) => problem === "unreadable" && path.startsWith(this.repository.subfolder),
    );
    const problems = [...skipped.map(({ path, detail }) => `Skipped ${path}: ${detail}`), ...files.problems];
    const warnings = problems.slice(0, MAX_FILE_WARNINGS);
    if (problems.length > warnings.length)
      warnings.push(`${problems.length - warnings.length} more files had problems.`);
    warnings.push(...files.globWarnings);
    const failure = this.fileStore.writeFailure ?? this.historyStore.writeFailure;
    if (failure) warnings.push(`The index was not saved, so the next run will build it again. ${failure}`);
    return { corpus: files.corpus, leftOut: files.leftOut, commit, history, warnings };
  }

  private async snapshot(rev: string | undefined, { signal }: RunControl): Promise<Unlisted> {
    const take = (at: string | undefined) => this.repository.snapshot({ rev: at, wanted: this.wanted, signal });
    const revision = await this.repository.revision(rev, signal);
    if (revision) {
      const { commit } = revision;
      return { ...revision, version: commit, skipped: [], list: async () => (await take(commit)).files };
    }
    const snapshot = await take(rev);
    return { ...snapshot, list: async () => snapshot.files };
  }

  private async history(commit: string, control: RunControl): Promise<IndexedHistory | undefined> {
    const ids = await this.repository.ancestors(commit, control.signal);
    if (ids.length < 2) return undefined;
    if (this.lastHistory?.ids === ids) return this.lastHistory;
    const key = fingerprint(ids.join());
    this.lastHistory = { ids, key, history: await loadHistory(this.repository, this.historyStore, ids, key, control) };
    return this.lastHistory;
  }

  private async files(snapshot: Unlisted, settings: IndexSettings, control: RunControl): Promise<IndexedFiles> {
    const { tests, include, exclude } = settings;
    const key = JSON.stringify([snapshot.version, this.repository.subfolder, tests, include, exclude]);
    if (this.lastFiles?.key === key) return this.lastFiles.value;

    const selected = await this.selector.select(key, snapshot, settings);
    const pathsOf = (some: readonly SourceFile[]) => fingerprint(some.map(({ path }) => path).join("\0"));
    const selectedPaths = pathsOf(selected.files);
    const entries = () => selected.files.map(entryOf);
    const { view, absent } = await this.fileStore.view(key + selectedPaths, entries, async (missing, add) => {
      const { indexFiles } = await import("./indexer.ts");
      const jobs = missing.map((position) => selected.files[position]!);
      await indexFiles(snapshot, jobs, add, control);
    });
    const files = without(selected.files, absent);
    const paths = absent.size === 0 ? selectedPaths : pathsOf(files);
    const corpus = new Corpus(files, view, await this.paths.get(paths, () => pathIndexOf(files)), snapshot, tests);

    const leftOut = new Map(selected.leftOut);
    for (const { path, detail } of snapshot.skipped) leftOut.set(path, detail);
    const unread = Array.from(absent, (position) => selected.files[position]!);
    for (const { path } of unread) leftOut.set(path, "could not be read");
    const problems = [
      ...unread.map(({ path }) => `Skipped ${path}: it could not be read.`),
      ...corpus.files
        .filter((_, file) => corpus.isUnparsable(file))
        .map(({ path }) => `Could not parse ${path}, so it is ranked as a whole file.`),
    ];
    const { globWarnings } = selected;
    this.requireSource(corpus, leftOut.size, globWarnings[0]);
    const value = { key: key + paths, corpus, leftOut, problems, globWarnings };
    // What could not be read is tried again next time.
    this.lastFiles = unread.length === 0 ? { key, value } : undefined;
    return value;
  }

  private requireSource(corpus: Corpus, leftOut: number, globWarning: string | undefined): void {
    if (corpus.files.some((_, file) => corpus.listOf(file) === "files")) return;
    const { root, subfolder } = this.repository;
    let advice = "Point --repo at the project's code.";
    if (corpus.files.some(({ role }) => role === "test")) advice = "It holds only tests: add --tests to rank them.";
    else if (leftOut > 0) advice = globWarning ?? "Check --repo, --include and --exclude.";
    throw new WherefixError("no-source-files", `No source files to rank in ${join(root, subfolder)}. ${advice}`);
  }
}
