import { readFileSync } from "node:fs";
import { join } from "node:path";
import { WherefixError } from "../base/errors.ts";
import { MAX_COMMITS } from "../base/limits.ts";
import { fingerprint, loadCacheFile, saveCacheFile } from "../cache/file.ts";
import { withoutSecrets } from "../text/secrets/secrets.ts";
import { Ancestry } from "./ancestry.ts";
import { type GitPlace, git, gitOutput, isObjectId, records } from "./git.ts";
import { findRenames } from "./renames.ts";
import type { Commit, SourceFile } from "./snapshot.ts";

/** How many commits' ancestors are remembered. Each commit has one slot, so nothing needs to be evicted. */
const SLOTS = 8;

const LOG = [
  "log",
  "--no-walk=unsorted",
  "--stdin",
  "-z",
  "--format=%x00%H%x00%ct%x00%B",
  "--encoding=UTF-8",
  "--no-color",
  "--no-notes",
  "--no-decorate",
];
const WITH_PATHS = [
  "--raw",
  "--no-abbrev",
  "--no-renames",
  "--no-ext-diff",
  "--no-textconv",
  "--ignore-submodules=all",
  "-O/dev/null",
];

/** Commits' ancestors, messages and changed paths. */
export class CommitLog {
  readonly #place: GitPlace;
  readonly #cache: string;
  readonly #slots: ({ key: string; ids: readonly string[] } | undefined)[] = [];
  #ancestry: { readonly edge: string; readonly graph: Ancestry } | undefined;

  constructor(place: GitPlace, cache: string) {
    this.#place = place;
    this.#cache = cache;
  }

  async ancestors(commit: string, signal?: AbortSignal): Promise<readonly string[]> {
    requireIds([commit]);
    // Deepening a shallow clone gives the same commit more ancestors.
    const edge = this.#shallowEdge();
    const key = fingerprint(`${commit} ${MAX_COMMITS} ${edge}`);
    const slot = Number.parseInt(key.slice(0, 4), 16) % SLOTS;
    const remembered = this.#slots[slot];
    if (remembered?.key === key) return remembered.ids;

    const file = join(this.#cache, `${slot}.ancestors`);
    let text = loadCacheFile(file)?.toString("latin1");
    if (!text?.startsWith(key)) {
      if (this.#ancestry?.edge !== edge) this.#ancestry = { edge, graph: new Ancestry(this.#place) };
      text = [key, ...(await this.#ancestry.graph.of(commit, signal)), ""].join("\n");
      await saveCacheFile(file, Buffer.from(text, "latin1"));
    }
    // What a commit at the edge of a shallow clone changed is unknown.
    const all = text.split("\n").slice(1, -1);
    const ids = edge ? all.filter((id) => !edge.includes(id)) : all;
    this.#slots[slot] = { key, ids };
    return ids;
  }

  async commits(ids: readonly string[], signal?: AbortSignal): Promise<Commit[]> {
    if (ids.length === 0) return [];
    requireIds(ids);
    const options = { input: `${ids.join("\n")}\n`, signal };
    const full = await git(this.#place, [...LOG, ...WITH_PATHS, "--"], options);
    // A clone without trees has its commits, but cannot tell what they changed.
    const output = full.status === 0 ? full.output : await gitOutput(this.#place, [...LOG, "--"], options);
    const commits = parseLog(output);
    // To git, a commit at the edge of a shallow clone adds every file.
    for (const id of this.#shallowEdge().split("\n")) commits.get(id)?.paths.splice(0);
    return ids.map((id) => ({
      ...(commits.get(id) ?? notACommit(id)),
      ...(full.status !== 0 && { lacksTrees: true }),
    }));
  }

  #shallowEdge(): string {
    try {
      return readFileSync(join(this.#place.commonFolder, "shallow"), "latin1");
    } catch {
      return "";
    }
  }
}

/** Git would take anything else for an option or a range. */
function requireIds(ids: readonly string[]): void {
  for (const id of ids) if (!isObjectId(id)) notACommit(id);
}

function notACommit(text: string): never {
  throw new WherefixError("unknown-revision", `${JSON.stringify(text)} is not a commit. Pass a commit's full id.`);
}

/**
 * Each commit is an empty field, its id, time and message, and then two fields for each file: ":oldMode newMode oldId
 * newId status", and its path.
 */
function parseLog(output: string) {
  const commits = new Map<string, Commit & { paths: string[] }>();
  const fields = records(output);
  for (let at = 0; at < fields.length; ) {
    const [id = "", time, message = ""] = fields.slice(at + 1, at + 4);
    const paths: string[] = [];
    const deleted: SourceFile[] = [];
    const added: SourceFile[] = [];
    for (at += 4; fields[at]; at += 2) {
      const [change, path] = [fields[at]!, fields[at + 1]!];
      paths.push(path);
      if (change.endsWith("D")) deleted.push({ path, id: change.split(" ")[2]! });
      else if (change.endsWith("A")) added.push({ path, id: change.split(" ")[3]! });
    }
    const renames = findRenames(deleted, added);
    const commit = { id, time: Number(time), message: withoutSecrets(message.trimEnd()), paths };
    commits.set(id, renames.length > 0 ? { ...commit, renames } : commit);
  }
  return commits;
}
