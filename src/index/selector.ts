import { decode } from "../base/decode.ts";
import { fingerprint } from "../cache/file.ts";
import { Recent } from "../cache/recent.ts";
import type { Settings } from "../options/options.ts";
import { PROJECT_FILE, type ProjectFile, parseProjectFile, unreadProjectFile } from "../options/project-file.ts";
import type { Content, Repository, Snapshot, SourceFile } from "../repository/snapshot.ts";
import { withEncodings } from "./encodings.ts";
import { type Globs, rolesOf, type SelectedFiles, selectFiles, unmatchedGlobs } from "./scope.ts";

const SUBMODULES_FILE = ".gitmodules";

/** A snapshot whose files may never have to be listed. */
export interface Unlisted extends Omit<Snapshot, "files"> {
  /** Its commit, unless it is the working tree. */
  readonly rev?: string;
  list(): Promise<readonly SourceFile[]>;
}

/** All that a choice depends on, beside the snapshot. */
export interface Criteria extends Pick<Settings, "tests" | "include" | "exclude"> {
  /** The project's file as it is now. It holds at every revision. */
  readonly present: ProjectFile | undefined;
  /** The paths under which this revision has files that are excluded now. */
  readonly moved: readonly string[];
  /** Paths against which no guess counts. */
  readonly overruled: readonly string[];
}

export interface Choice extends SelectedFiles {
  /** All that narrow the choice. */
  readonly globs: readonly Globs[];
  /** The globs that bring files in, of the flags and of the project's file. */
  readonly include: readonly string[];
  readonly submodules: readonly string[];
  /** Warnings of the user's globs that match nothing. */
  readonly globWarnings: readonly string[];
  /** Stands for the paths of `files`. */
  readonly pathsKey: string;
  /** A file that bears on the choice could not be read, so the choice is to be made again next time. */
  readonly isTentative: boolean;
}

/** A project's file that cannot be read is an error, since ranking without it would show what it excludes. */
export function settingsIn(projectFile: Content | undefined): ProjectFile | undefined {
  if (projectFile && "problem" in projectFile) throw unreadProjectFile(projectFile.detail);
  return projectFile && parseProjectFile(decode(projectFile.bytes));
}

export const keyOfPaths = (files: readonly SourceFile[]) => fingerprint(files.map(({ path }) => path).join("\0"));

function submodulesIn(content: Content | undefined): string[] {
  const text = content && "bytes" in content ? decode(content.bytes) : "";
  return Array.from(text.matchAll(/^[ \t]*path *= *"?([^"\r\n]+)/gm), ([, path]) => path!.trimEnd());
}

/** Chooses a snapshot's files by the settings and the project's file, and keeps its last choice for the next process. */
export class Selector {
  private readonly subfolder: string;
  /** As JSON, which gives back objects sooner than their serialized form does. */
  private readonly recent: Recent<Buffer>;
  /** The files that the last choice read, by id. The next snapshot mostly has the same, and reading one starts git. */
  private samples: ReadonlyMap<string, Content> = new Map();

  constructor({ subfolder, cache }: Repository) {
    this.subfolder = subfolder;
    this.recent = new Recent(cache, "selection");
  }

  /** `key` stands for the snapshot and the criteria. Without it the choice is not kept. */
  async select(key: string | undefined, snapshot: Unlisted, criteria: Criteria): Promise<Choice> {
    const known = this.recent.recall(key);
    if (known) return JSON.parse(known.toString());
    const all = await snapshot.list();
    let isTentative = false;
    const samples = new Map<string, Content>();
    const read: Snapshot["read"] = async (files) => {
      const missing = files.filter(({ id }) => !this.samples.has(id));
      const fresh = (missing.length > 0 ? await snapshot.read(missing) : []).values();
      return files.map(({ id }) => {
        const content = this.samples.get(id) ?? fresh.next().value!;
        if ("bytes" in content) samples.set(id, content);
        else isTentative ||= content.problem === "unreadable";
        return content;
      });
    };
    const readOne = async (wanted: string) => (await read(all.filter(({ path }) => path === wanted)))[0];
    const [projectFile, submodulesFile, roles] = await Promise.all([
      readOne(PROJECT_FILE),
      readOne(SUBMODULES_FILE),
      rolesOf(all, read, this.subfolder),
    ]);
    this.samples = samples;
    const own = settingsIn(projectFile);
    const globs = [criteria, criteria.present, own].filter((some) => some !== undefined);
    const selected = selectFiles(all, roles, { ...criteria, subfolder: this.subfolder, globs });
    const choice = {
      globs: globs.map(({ include, exclude }) => ({ include, exclude })),
      ...selected,
      files: withEncodings(selected.files, own?.encoding ?? criteria.present?.encoding),
      include: [...new Set(globs.flatMap(({ include }) => include))].filter((glob) => !glob.startsWith("!")),
      submodules: submodulesIn(submodulesFile),
      globWarnings: unmatchedGlobs(all, [...criteria.include, ...criteria.exclude]).map(
        (glob) => `No file matches ${glob}. Globs start at the repository's root.`,
      ),
      pathsKey: keyOfPaths(selected.files),
      isTentative,
    };
    if (!isTentative) await this.recent.keep(key, Buffer.from(JSON.stringify(choice)));
    return choice;
  }
}
