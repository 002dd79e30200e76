// The content-addressed index, and the `Corpus` and `History` that queries search through it.
import { join } from "node:path";
import { WherefixError } from "../base/errors.ts";
import type { RunControl } from "../base/progress.ts";
import { fingerprint } from "../cache/file.ts";
import { isWanted } from "../code/roles.ts";
import type { Settings } from "../options/options.ts";
import { PROJECT_FILE } from "../options/project-file.ts";
import type { Report } from "../report/report.ts";
import type { Repository } from "../repository/snapshot.ts";
import { FileIndex, type IndexedFiles } from "./file-index.ts";
import { type History, loadHistory } from "./history.ts";
import { movedOutOfScope } from "./moved.ts";
import { includedAgainstGuess, reportedAgainstGuess, yieldsToReport } from "./overrule.ts";
import { FORMAT_VERSION } from "./segment-file.ts";
import { settingsIn, type Unlisted } from "./selector.ts";
import { Store } from "./store.ts";

const MAX_FILE_WARNINGS = 5;

export type IndexSettings = Pick<Settings, "rev" | "tests" | "history" | "include" | "exclude">;

/** What can ask for files that a guess leaves out: a report, or whoever follows one of its hits. */
export interface Asking {
  readonly report?: Report;
  readonly path?: string;
}

interface IndexedHistory {
  readonly ids: readonly string[];
  readonly key: string;
  readonly history: History | undefined;
}

/** A snapshot, ready to be searched. */
export interface Indexed extends Pick<IndexedFiles, "corpus" | "leftOut"> {
  /** A search server has none. */
  readonly resources?: IndexedFiles["resources"];
  readonly submodules?: readonly string[];
  readonly commit: string | null;
  readonly history: History | undefined;
  readonly warnings: readonly string[];
}

/** A repository's cache, and the last snapshot taken from it. */
export class RepositoryIndex {
  readonly repository: Repository;
  private readonly wanted: (path: string) => boolean;
  private readonly fileIndex: FileIndex;
  private readonly historyStore: Store;
  private lastHistory: IndexedHistory | undefined;
  /** Loads take turns, so that two never build the same files. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(repository: Repository) {
    const { subfolder } = repository;
    this.repository = repository;
    this.wanted = (path) => isWanted(path.startsWith(subfolder) ? path.slice(subfolder.length) : path);
    this.fileIndex = new FileIndex(repository);
    this.historyStore = new Store(join(repository.cache, `history-${FORMAT_VERSION}`));
  }

  /** The snapshot as it is now, with whatever the cache lacks built first. */
  load(settings: IndexSettings, control: RunControl, asking: Asking = {}): Promise<Indexed> {
    const loading = this.turn.then(() => this.loadNow(settings, control, asking));
    this.turn = loading.catch(() => {});
    return loading;
  }

  private async loadNow(settings: IndexSettings, control: RunControl, asking: Asking): Promise<Indexed> {
    const snapshot = await this.snapshot(settings.rev, control);
    const { commit } = snapshot;
    const [past, files] = await Promise.all([
      commit && settings.history ? this.history(commit, control) : undefined,
      this.files(snapshot, settings, control, asking),
    ]);
    const history = past?.history;
    // A file that is too large is left out by a rule, as it is in a commit; it is no problem.
    const skipped = snapshot.skipped.filter(
      ({ path, problem }) => problem === "unreadable" && path.startsWith(this.repository.subfolder),
    );
    const problems = [...skipped.map(({ path, detail }) => `Skipped ${path}: ${detail}`), ...files.problems];
    const warnings = problems.slice(0, MAX_FILE_WARNINGS);
    if (problems.length > warnings.length)
      warnings.push(`${problems.length - warnings.length} more files had problems.`);
    warnings.push(...files.globWarnings);
    const failure = this.fileIndex.store.writeFailure ?? this.historyStore.writeFailure;
    if (failure) warnings.push(`The index was not saved, so the next run will build it again. ${failure}`);
    return {
      corpus: files.corpus,
      resources: files.resources,
      leftOut: files.leftOut,
      submodules: files.submodules,
      commit,
      history,
      warnings,
    };
  }

  private async snapshot(rev: string | undefined, { signal }: RunControl): Promise<Unlisted> {
    const take = (at: string | undefined) => this.repository.snapshot({ rev: at, wanted: this.wanted, signal });
    const revision = await this.repository.revision(rev, signal);
    if (revision) {
      const { commit } = revision;
      return { ...revision, rev: commit, version: commit, skipped: [], list: async () => (await take(commit)).files };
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

  private async files(
    snapshot: Unlisted,
    settings: IndexSettings,
    control: RunControl,
    { report, path }: Asking,
  ): Promise<IndexedFiles> {
    const { tests, include, exclude } = settings;
    const present = settingsIn(await this.repository.presentFile(PROJECT_FILE, control.signal));
    const request = { rev: settings.rev && snapshot.rev, wanted: this.wanted, signal: control.signal };
    const moved = await movedOutOfScope(this.repository, { exclude, present }, request);
    const load = (overruled: readonly string[]) =>
      this.fileIndex.load(snapshot, { tests, include, exclude, present, moved, overruled }, control);
    const usual = await load([]);
    const asked = new Set([
      ...includedAgainstGuess(usual, usual.include),
      ...(report ? reportedAgainstGuess(usual, report) : []),
      ...(path !== undefined && yieldsToReport(usual, path) ? [path] : []),
    ]);
    const files = asked.size > 0 ? await load([...asked].sort()) : usual;
    this.requireSource(files);
    return files;
  }

  private requireSource({ corpus, leftOut, globWarnings }: IndexedFiles): void {
    if (corpus.files.some((_, file) => corpus.listOf(file) === "files")) return;
    const { root, subfolder } = this.repository;
    let advice = "Point --repo at the project's code.";
    if (corpus.files.some(({ role }) => role === "test")) advice = "It holds only tests: add --tests to rank them.";
    else if (leftOut.size > 0) advice = globWarnings[0] ?? "Check --repo, --include and --exclude.";
    throw new WherefixError("no-source-files", `No source files to rank in ${join(root, subfolder)}. ${advice}`);
  }
}
