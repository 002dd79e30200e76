import { join } from "node:path";
import type { RunControl } from "../base/progress.ts";
import { Recent } from "../cache/recent.ts";
import type { Repository } from "../repository/snapshot.ts";
import { Corpus } from "./corpus.ts";
import { encodingWarnings, inUtf8 } from "./encodings.ts";
import { entryOf } from "./file-entry.ts";
import { type PathIndex, pathIndexOf } from "./path-index.ts";
import { Resources } from "./resources.ts";
import { FORMAT_VERSION } from "./segment-file.ts";
import { type Choice, type Criteria, keyOfPaths, Selector, type Unlisted } from "./selector.ts";
import { Store, without } from "./store.ts";

export interface IndexedFiles extends Omit<Choice, "files" | "leftOut" | "pathsKey" | "isTentative"> {
  /** Stands for all that the corpus was made from, unless it was made for one report. */
  readonly key: string | undefined;
  readonly corpus: Corpus;
  readonly resources: Resources;
  /** The rule against each listed file that is not in the corpus. */
  readonly leftOut: ReadonlyMap<string, string>;
  /** Files that could not be read or parsed. */
  readonly problems: readonly string[];
}

/** Turns a repository's snapshots into corpora. */
export class FileIndex {
  readonly store: Store;
  private readonly repository: Repository;
  private readonly subfolder: string;
  private readonly selector: Selector;
  private readonly paths: Recent<PathIndex>;
  /** The last corpus with all guesses standing, and the last with some overruled. */
  private readonly last = new Map<boolean, { made: string; files: IndexedFiles }>();

  constructor(repository: Repository) {
    this.store = new Store(join(repository.cache, `files-${FORMAT_VERSION}`));
    this.repository = repository;
    this.subfolder = repository.subfolder;
    this.selector = new Selector(repository);
    this.paths = new Recent(repository.cache, "paths");
  }

  async load(snapshot: Unlisted, criteria: Criteria, control: RunControl): Promise<IndexedFiles> {
    const made = JSON.stringify([snapshot.version, this.subfolder, criteria]);
    const isUsual = criteria.overruled.length === 0;
    const last = this.last.get(isUsual);
    if (last?.made === made) return last.files;

    // The next process will want the usual corpus, so an unusual one does not take its place in the cache.
    const keyOf = (text: string) => (isUsual ? text : undefined);
    const {
      files: selected,
      pathsKey,
      isTentative,
      ...choice
    } = await this.selector.select(keyOf(made), snapshot, criteria);
    const key = (text: string) => (isTentative ? undefined : keyOf(text));
    const entries = () => selected.map(entryOf);
    const { view, absent } = await this.store.view(key(made + pathsKey), entries, async (missing, add) => {
      const { indexFiles } = await import("./indexer.ts");
      const jobs = missing.map((position) => selected[position]!);
      await indexFiles(inUtf8(snapshot), jobs, add, control);
    });
    const files = without(selected, absent);
    const paths = absent.size === 0 ? pathsKey : keyOfPaths(files);
    const pathIndex = await this.paths.get(key(paths), () => pathIndexOf(files));
    const corpus = new Corpus(files, view, pathIndex, inUtf8(snapshot), criteria.tests);

    const leftOut = new Map(choice.leftOut);
    for (const { path, detail } of snapshot.skipped) leftOut.set(path, detail);
    const unread = Array.from(absent, (position) => selected[position]!);
    for (const { path } of unread) leftOut.set(path, "could not be read");
    const problems = [
      ...encodingWarnings(corpus),
      ...unread.map(({ path }) => `Skipped ${path}: it could not be read.`),
      ...corpus.files
        .filter((_, file) => corpus.isUnparsable(file))
        .map(({ path }) => `Could not parse ${path}, so its functions may be missing.`),
    ];
    const filter = { subfolder: this.subfolder, globs: choice.globs, moved: criteria.moved };
    const resources = new Resources(this.repository, snapshot, filter);
    const indexed = { ...choice, key: key(made + paths), corpus, resources, leftOut, problems };
    // What could not be read is tried again next time.
    if (unread.length === 0 && !isTentative) this.last.set(isUsual, { made, files: indexed });
    return indexed;
  }
}
