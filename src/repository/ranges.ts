import { MAX_COMMITS } from "../base/limits.ts";
import { type GitOptions, type GitPlace, git, isObjectId, records } from "./git.ts";

export type Rename = readonly [from: string, to: string];

export interface Tag {
  readonly name: string;
  readonly commit: string;
  /** The commit's, in seconds since 1970. */
  readonly time: number;
}

/** What one commit did to some files. */
export interface CommitEdits {
  readonly id: string;
  readonly time: number;
  readonly message: string;
  /** By path: the lines that it added or removed, each with its sign. */
  readonly lines: ReadonlyMap<string, readonly string[]>;
}

/** The branches from which others start. */
const TRUNKS = ["main", "master", "trunk", "develop"];
const TRUNK_REFS = [
  "refs/remotes/*/HEAD",
  ...TRUNKS.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/*/${name}`]),
];
/** A pull request that is blamed is a recent one, and searching all messages is slow. */
const PULL_REQUEST_SECONDS = 2 * 365 * 86_400;
/** Beyond this much of diffs, older commits go unread. */
const MAX_LOG_BYTES = 16 * 2 ** 20;

const LOG_WITH_EDITS = [
  ...["--literal-pathspecs", "-c", "core.quotePath=false", "-c", "log.follow=false", "log"],
  ...["--no-merges", "--full-history", `--max-count=${MAX_COMMITS}`, "--format=%x00%H %ct%n%B%x00", "--encoding=UTF-8"],
  ...["--patch", "--unified=0", "--text", "--no-renames", "--src-prefix=a/", "--dst-prefix=b/", "-O/dev/null"],
  ...["--diff-algorithm=myers", "--no-color", "--no-notes", "--no-ext-diff", "--no-textconv"],
];

const RENAMES = [
  ...["-z", "--name-status", "--find-renames", "-l5000", "--diff-filter=RC"],
  ...["--no-color", "--no-ext-diff", "--no-textconv", "--ignore-submodules=all", "-O/dev/null"],
];

function editedLines(diff: string): Map<string, string[]> {
  const byPath = new Map<string, string[]>();
  for (const part of diff.split(/^diff --git /m)) {
    const hunks = part.indexOf("\n@@ ");
    const path = /^(?:\+\+\+ b|--- a)\/(.*?)\t?$/m.exec(part.slice(0, hunks))?.[1];
    if (hunks >= 0 && path) byPath.set(path, part.slice(hunks).match(/^[-+].*/gm) ?? []);
  }
  return byPath;
}

/** Questions about the local history. What git cannot answer, as in a shallow or partial clone, is not there. */
export class Ranges {
  readonly #place: GitPlace;
  readonly #signal: AbortSignal | undefined;

  constructor(place: GitPlace, signal?: AbortSignal) {
    this.#place = place;
    this.#signal = signal;
  }

  async commitNamed(rev: string): Promise<string | undefined> {
    return /^-|\p{Cc}/u.test(rev) ? undefined : this.#id(["rev-parse", "--verify", "--quiet", `${rev}^{commit}`]);
  }

  /** The newest commit that `commit` shares with any of `others`. */
  mergeBase(commit: string, ...others: string[]): Promise<string | undefined> {
    return this.#id(["merge-base", commit, ...others]);
  }

  /** Where the branch of `commit` left the main line. On that line itself, only what is pushed counts as the line. */
  async branchPoint(commit: string): Promise<string | undefined> {
    const listed = await this.#output(["for-each-ref", "--format=%(HEAD)%(objectname)", ...TRUNK_REFS]);
    const trunks = listed.match(/(?<=^ )\w+/gm);
    return trunks ? this.mergeBase(commit, ...new Set(trunks)) : undefined;
  }

  async timeOf(commit: string): Promise<number> {
    return Number(await this.#output(["log", "--max-count=1", "--format=%ct", commit, "--"]));
  }

  async tagNames(): Promise<string[]> {
    return (await this.#output(["for-each-ref", "--format=%(refname:strip=2)", "refs/tags"])).split("\n").slice(0, -1);
  }

  async tag(name: string): Promise<Tag | undefined> {
    const line = await this.#output(["log", "--max-count=1", "--format=%H %ct", `refs/tags/${name}`, "--"]);
    const [commit = "", time] = line.split(" ");
    return isObjectId(commit) ? { name, commit, time: Number(time) } : undefined;
  }

  /** The ancestor of `commit` that merged or squashed a pull request, as GitHub and GitLab word it. */
  async pullRequest(number: number, commit: string): Promise<string | undefined> {
    const wording = `\\(#${number}\\)$|^Merge pull request #${number} |^See merge request .*!${number}$`;
    const since = `--max-age=${Math.max(0, (await this.timeOf(commit)) - PULL_REQUEST_SECONDS)}`;
    // The oldest, since a later commit may quote its subject.
    const found = await this.#output(["rev-list", "--extended-regexp", `--grep=${wording}`, since, commit, "--"]);
    return found.split("\n").at(-2);
  }

  /** The commits after `from` and up to `to` that edited some of `paths`, newest first. */
  async edits(from: string, to: string, paths: readonly string[]): Promise<CommitEdits[]> {
    if (paths.length === 0) return [];
    const chunks: Buffer[] = [];
    let size = 0;
    const onOutput = (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_LOG_BYTES) chunks.push(chunk);
    };
    await this.#output([...LOG_WITH_EDITS, `${from}..${to}`, "--", ...paths], { onOutput });
    const [, ...fields] = Buffer.concat(chunks)
      .toString()
      .split(/(?:^|\n)\0(\w{40,64}) (\d+)\n([^\0]*)\0/);
    const commits: CommitEdits[] = [];
    for (let at = 0; at < fields.length; at += 4) {
      const [id, time, message, diff] = fields.slice(at, at + 4) as [string, string, string, string];
      commits.push({ id, time: Number(time), message: message.trim(), lines: editedLines(diff) });
    }
    return commits;
  }

  /**
   * The renames that lead from one commit to another, in that order. Nothing where git cannot compare the files, as in
   * a partial clone.
   */
  async renames(from: string, to: string): Promise<Rename[] | undefined> {
    const log = (range: string) => this.#renames(["log", "--topo-order", "--format=", "--no-notes", ...RENAMES, range]);
    const [undone, done, overall] = await Promise.all([
      log(`${to}..${from}`),
      log(`${from}..${to}`),
      // This also sees what merges did, and a file that left a stub in its place.
      this.#renames(["diff-tree", "-r", "--break-rewrites", ...RENAMES, from, to]),
    ]);
    return undone && done && overall && [...undone.map(([a, b]): Rename => [b, a]), ...done.reverse(), ...overall];
  }

  async #renames(args: readonly string[]): Promise<Rename[] | undefined> {
    const { status, output, diagnostics } = await git(this.#place, [...args, "--"], { signal: this.#signal });
    if (status !== 0 || diagnostics.includes("detection was skipped")) return undefined;
    // Each has three fields: its kind and its two paths.
    return records(output).flatMap((path, i, fields): Rename[] => (i % 3 === 1 ? [[path, fields[i + 1]!]] : []));
  }

  async #id(args: readonly string[]): Promise<string | undefined> {
    const id = (await this.#output(args)).trim();
    return isObjectId(id) ? id : undefined;
  }

  async #output(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await git(this.#place, args, { ...options, signal: this.#signal })).output;
  }
}
