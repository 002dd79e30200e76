import { Recent } from "../cache/recent.ts";
import type { Label } from "../code/resources/labels.ts";
import { isEnglishCatalogue, isManifest } from "../code/resources/names.ts";
import { rawText, sourceText } from "../code/source-text.ts";
import type { Repository, Snapshot, SourceFile } from "../repository/snapshot.ts";
import { type PathFilter, scopeRule } from "./scope.ts";
import type { Unlisted } from "./selector.ts";

/** What a manifest or an English catalogue says. */
export interface ResourceSummary extends SourceFile {
  readonly packageName?: string;
  readonly labels?: readonly Label[];
}

/** Files that were listed for one query. */
export interface ResourceFiles {
  readonly files: readonly SourceFile[];
  /** Empty for a file that cannot be read. So is one that fails `isOfUse`, which spares the search for its secrets. */
  texts(files: readonly SourceFile[], isOfUse?: (text: string) => boolean): Promise<string[]>;
}

async function textsOf(
  snapshot: Pick<Snapshot, "read">,
  files: readonly SourceFile[],
  isOfUse?: (text: string) => boolean,
) {
  const contents = files.length > 0 ? await snapshot.read(files) : [];
  return contents.map((content, i) => {
    const { path } = files[i]!;
    if (!("bytes" in content) || (isOfUse && !isOfUse(rawText(content.bytes, path)))) return undefined;
    return sourceText(content.bytes, path);
  });
}

async function summaryOf(file: SourceFile, text: string): Promise<ResourceSummary> {
  if (isManifest(file.path)) {
    const { packageName } = await import("../code/resources/manifest.ts");
    return { ...file, packageName: packageName(text, file.path) };
  }
  const { labelsIn } = await import("../code/resources/labels.ts");
  return { ...file, labels: labelsIn(text, file.path) };
}

/** A snapshot's files that are read for what they say about the code, whether or not they are ranked. */
export class Resources {
  private readonly repository: Repository;
  private readonly snapshot: Unlisted;
  private readonly filter: PathFilter;
  private known: readonly ResourceSummary[] | undefined;

  constructor(repository: Repository, snapshot: Unlisted, filter: PathFilter) {
    this.repository = repository;
    this.snapshot = snapshot;
    this.filter = filter;
  }

  /** Any report may name a package or show a label. So these are kept, and a file is read again only once it changes. */
  async summaries(): Promise<readonly ResourceSummary[]> {
    if (this.known) return this.known;
    const recent = new Recent<{ key: string; summaries: ResourceSummary[] }>(this.repository.cache, "resources");
    const key = JSON.stringify([this.snapshot.version, this.filter]);
    const last = recent.recall("");
    if (last?.key === key) {
      this.known = last.summaries;
      return this.known;
    }
    const ruleAgainst = scopeRule(this.filter);
    const files = (await this.snapshot.list()).filter(
      ({ path }) => (isManifest(path) || isEnglishCatalogue(path)) && !ruleAgainst(path),
    );
    const byVersion = new Map(last?.summaries.map((summary) => [summary.id + summary.path, summary]));
    const changed = files.filter(({ id, path }) => !byVersion.has(id + path));
    for (const [i, text] of (await textsOf(this.snapshot, changed)).entries()) {
      const file = changed[i]!;
      if (text !== undefined) byVersion.set(file.id + file.path, await summaryOf(file, text));
    }
    const summaries = files.flatMap(({ id, path }) => byVersion.get(id + path) ?? []);
    // What could not be read is tried again next time.
    const isComplete = summaries.length === files.length;
    await recent.keep("", { key: isComplete ? key : "", summaries });
    if (isComplete) this.known = summaries;
    return summaries;
  }

  /** Lists the snapshot again, for files that few reports need and that its own listing passes over. */
  async find(isWanted: (path: string) => boolean): Promise<ResourceFiles> {
    const ruleAgainst = scopeRule(this.filter);
    const wanted = (path: string) => isWanted(path) && !ruleAgainst(path);
    const snapshot = await this.repository.snapshot({ rev: this.snapshot.rev, wanted });
    return {
      files: snapshot.files,
      texts: async (files, isOfUse) => (await textsOf(snapshot, files, isOfUse)).map((text) => text ?? ""),
    };
  }
}
