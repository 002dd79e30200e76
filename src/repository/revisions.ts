import { WherefixError } from "../base/errors.ts";
import { BlobReader } from "./blobs.ts";
import { headOf } from "./checkout.ts";
import { unreadable } from "./content.ts";
import { type GitPlace, git, gitOutput, isObjectId, records } from "./git.ts";
import type { Content, Revision, Snapshot, SnapshotRequest, SourceFile } from "./snapshot.ts";
import type { WorkingTree } from "./working-tree.ts";

/** The files of any commit, read from git's objects. */
export class Revisions {
  readonly #place: GitPlace;
  readonly #workingTree: WorkingTree | undefined;
  #resolved: string | undefined;
  #atHead: { key: string | undefined; content: Content | undefined } | undefined;
  #last: { commit: string; files: SourceFile[] } | undefined;

  constructor(place: GitPlace, workingTree: WorkingTree) {
    this.#place = place;
    this.#workingTree = place.bare ? undefined : workingTree;
  }

  async open(rev = "HEAD", signal?: AbortSignal): Promise<Revision> {
    const known = rev === "HEAD" ? headOf(this.#place) : rev === this.#resolved ? rev : undefined;
    const commit = known && isObjectId(known) ? known : await this.#resolve(rev, signal);
    this.#resolved = commit;
    const blobs = new BlobReader(this.#place, commit);
    // Most of a commit is usually checked out, and a file is read in a fraction of the time that git takes to start.
    const read: Revision["read"] = async (files) => {
      const local = this.#workingTree?.readUnchanged(files) ?? [];
      const ids = files.flatMap(({ id }, i) => (local[i] ? [] : id));
      const stored = (await blobs.read(ids, files)).values();
      return files.map((_, i) => local[i] ?? stored.next().value!);
    };
    return { commit, read };
  }

  async scan({ rev, wanted, signal }: SnapshotRequest): Promise<Omit<Snapshot, "version">> {
    const { commit, read } = await this.open(rev, signal);
    let tree = this.#last;
    if (tree?.commit !== commit) tree = { commit, files: await this.#list(commit, signal) };
    this.#last = tree;
    return { commit, files: tree.files.filter(({ path }) => wanted?.(path) ?? true), skipped: [], read };
  }

  /** A file of `HEAD`, or the one in that commit that it links to. */
  async readAtHead(path: string, signal?: AbortSignal): Promise<Content | undefined> {
    const head = headOf(this.#place);
    const key = head && isObjectId(head) ? `${head}:${path}` : undefined;
    if (key && this.#atHead?.key === key) return this.#atHead.content;
    const args = ["cat-file", "--batch-check", "--follow-symlinks"];
    const answer = await gitOutput(this.#place, args, { input: `${key ?? `HEAD:${path}`}\n`, signal });
    const [id = "", kind] = answer.trimEnd().split(" ");
    let content: Content | undefined;
    if (kind === "blob") [content] = await new BlobReader(this.#place, "HEAD").read([id]);
    else if (!answer.endsWith(" missing\n")) content = unreadable("it leads to no file of the repository");
    this.#atHead = { key, content };
    return content;
  }

  async #resolve(rev: string, signal?: AbortSignal): Promise<string> {
    if (!/^-|\p{Cc}/u.test(rev)) {
      // All that follows ":/" is a pattern to find in messages, and it can only find a commit.
      const name = rev.startsWith(":/") ? rev : `${rev}^{commit}`;
      const commit = (await git(this.#place, ["rev-parse", "--verify", "--quiet", name], { signal })).output.trim();
      if (isObjectId(commit)) return commit;
      // A repository that git cannot open at all is not the revision's fault.
      await gitOutput(this.#place, ["rev-parse", "--git-dir"], { signal });
    }
    const message = `No commit ${JSON.stringify(rev)} in ${this.#place.root}. Fetch it, or pass another --rev.`;
    throw new WherefixError("unknown-revision", message);
  }

  async #list(commit: string, signal?: AbortSignal): Promise<SourceFile[]> {
    const output = await gitOutput(this.#place, ["ls-tree", "-r", "-z", "--full-tree", commit], { signal });
    const idStart = "100644 blob ".length;
    const idEnd = idStart + commit.length;
    return records(output)
      .filter((record) => record.startsWith("100"))
      .map((record) => ({ path: record.slice(idEnd + 1), id: record.slice(idStart, idEnd) }));
  }
}
