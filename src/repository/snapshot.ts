import type { Ranges, Rename } from "./ranges.ts";

export interface SourceFile {
  /** From the repository's root, with `/`. */
  readonly path: string;
  /** Git's blob id of the content. */
  readonly id: string;
}

/** A file's bytes, or why they cannot be had. */
export type Content =
  { readonly bytes: Uint8Array } | { readonly problem: "too-large" | "unreadable"; readonly detail: string };

/** The files of one commit, or of a folder as it is now. */
export interface Snapshot {
  /** The commit that was read, or `HEAD` for a working tree; `null` without one. */
  readonly commit: string | null;
  /** Equal for two snapshots of a repository only if their `files` and `skipped` are. */
  readonly version: string;
  /** The regular files that were wanted, in the whole repository, sorted by path. */
  readonly files: readonly SourceFile[];
  /** Wanted files that could not be listed, such as unreadable or too large files of a working tree. */
  readonly skipped: readonly { path: string; problem: "too-large" | "unreadable"; detail: string }[];
  /** Contents in the order of `files`. Callers ask for a few megabytes at a time, and may overlap their calls. */
  read(files: readonly SourceFile[]): Promise<Content[]>;
}

export interface Revision extends Pick<Snapshot, "read"> {
  readonly commit: string;
}

export interface Commit {
  readonly id: string;
  /** Seconds since 1970, by the committer's clock. */
  readonly time: number;
  /** With its secrets crossed out. */
  readonly message: string;
  /** Empty for a commit whose parent is missing, as at the edge of a shallow clone. */
  readonly paths: readonly string[];
  /** Absent if there are none. Both names are among the paths. */
  readonly renames?: readonly Rename[];
  /** Set in a partial clone that cannot tell the paths now, but may after a fetch. */
  readonly lacksTrees?: boolean;
}

/** What a commit changed. */
export interface Patch {
  readonly parent: string;
  /** A unified diff from `parent`. */
  readonly diff: string;
}

export interface SnapshotRequest {
  /** Without it: the working tree, or `HEAD` of a bare repository. */
  readonly rev?: string;
  /** Files that fail this are neither opened nor listed. */
  readonly wanted?: (path: string) => boolean;
  readonly signal?: AbortSignal;
}

/** A checkout, a bare repository or a plain folder. It holds no process or descriptor between calls. */
export interface Repository {
  /** The top of the working tree, or a bare repository's folder. */
  readonly root: string;
  /** The folder that the user pointed at, from `root`, ending in `/`; empty for the root itself. */
  readonly subfolder: string;
  /** This repository's own folder in the cache, shared by its worktrees. It may not exist yet. */
  readonly cache: string;
  /** Equal for two that were opened only if one can stand for the other. */
  readonly identity: string;
  snapshot(request?: SnapshotRequest): Promise<Snapshot>;
  /**
   * Gives the result of `work` sooner, by finishing its snapshots while it runs. It may be run twice, so it must have no
   * effect outside the cache, and nothing else may take a snapshot meanwhile.
   */
  presuming<T>(work: () => Promise<T>): Promise<T>;
  /** The commit that `snapshot` would read, without the cost of listing it; nothing if it would read the working tree. */
  revision(rev: string | undefined, signal?: AbortSignal): Promise<Revision | undefined>;
  /** A file as the checkout has it now, or a bare repository at `HEAD`, even if git ignores it or it is a link. */
  presentFile(path: string, signal?: AbortSignal): Promise<Content | undefined>;
  /** Ids of `commit` and its ancestors, without merges and a shallow clone's edge, newest first, `MAX_COMMITS` at most. */
  ancestors(commit: string, signal?: AbortSignal): Promise<readonly string[]>;
  /** The commits with these ids, in their order. */
  commits(ids: readonly string[], signal?: AbortSignal): Promise<Commit[]>;
  /** Nothing for a commit without exactly one parent, with a huge diff, or whose files a partial clone lacks. */
  patch(commit: string, signal?: AbortSignal): Promise<Patch | undefined>;
  /** Tags, branches and what commits edited; nothing for a plain folder. */
  ranges(signal?: AbortSignal): Promise<Ranges | undefined>;
}
