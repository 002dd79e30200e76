import { decode } from "../base/decode.ts";
import { Recent } from "../cache/recent.ts";
import type { Settings } from "../options/options.ts";
import { PROJECT_FILE, parseProjectFile } from "../options/project-file.ts";
import type { Repository, Snapshot, SourceFile } from "../repository/snapshot.ts";
import { type SelectedFiles, selectFiles, unmatchedGlobs } from "./scope.ts";

/** A snapshot whose files may never have to be listed. */
export type Unlisted = Omit<Snapshot, "files"> & { list(): Promise<readonly SourceFile[]> };

interface Choice extends SelectedFiles {
  /** Warnings of the user's globs that match nothing. */
  readonly globWarnings: readonly string[];
}

/** Chooses a snapshot's files by the settings and the project's file, and keeps its last choice for the next process. */
export class Selector {
  private readonly subfolder: string;
  /** As JSON, which gives back objects sooner than their serialized form does. */
  private readonly recent: Recent<Buffer>;

  constructor({ subfolder, cache }: Repository) {
    this.subfolder = subfolder;
    this.recent = new Recent(cache, "selection");
  }

  /** `key` stands for the snapshot and the settings. */
  async select(
    key: string,
    snapshot: Unlisted,
    settings: Pick<Settings, "tests" | "include" | "exclude">,
  ): Promise<Choice> {
    const known = this.recent.recall(key);
    if (known) return JSON.parse(known.toString());
    const all = await snapshot.list();
    const [content] = await snapshot.read(all.filter(({ path }) => path === PROJECT_FILE));
    const project = content && "bytes" in content ? parseProjectFile(decode(content.bytes)) : undefined;
    const selected = selectFiles(all, {
      subfolder: this.subfolder,
      include: [project?.include ?? [], settings.include],
      exclude: [...(project?.exclude ?? []), ...settings.exclude],
      tests: settings.tests,
    });
    const globWarnings = unmatchedGlobs(all, [...settings.include, ...settings.exclude]).map(
      (glob) => `No file matches ${glob}. Globs start at the repository's root.`,
    );
    const choice = { ...selected, globWarnings };
    // A project file that could not be read is tried again next time.
    if (project || !content) await this.recent.keep(key, Buffer.from(JSON.stringify(choice)));
    return choice;
  }
}
