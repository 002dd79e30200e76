import { createHash } from "node:crypto";
import { WherefixError } from "../base/errors.ts";
import type { RunControl } from "../base/progress.ts";
import { EXTRACTOR_VERSION } from "../code/languages.ts";
import { isPlace } from "../code/outline.ts";
import type { Corpus } from "../index/corpus.ts";
import { entryOf } from "../index/file-entry.ts";
import { condensed } from "../index/history.ts";
import type { Repository } from "../repository/snapshot.ts";
import { fieldsOf } from "./file-fields.ts";
import type { ListedFile, Manifest, StoredFile } from "./layout.ts";
import { digestOfKey, type Upload } from "./upload.ts";

const FILES_PER_READ = 400;
const RUNS_PER_READ = 10;

/** What makes a revision's listing: its name, the one before it, and where to send what that lacks. */
export interface Drafting extends RunControl {
  readonly name: string;
  readonly before: Manifest;
  readonly upload: Upload;
}

export function digestOf(...parts: readonly unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("base64url").slice(0, 16);
}

const byDigest = <T extends { readonly key: string }>(items: readonly T[]) =>
  new Map(items.map((item) => [digestOfKey(item.key), item]));

/** Sends the files that are new or changed. */
export async function listFiles(
  corpus: Corpus,
  { name, before, upload, signal, onProgress }: Drafting,
): Promise<{ files: ListedFile[]; sent: number }> {
  const known = byDigest(before.files);
  const digests = corpus.files.map((file) => digestOf(name, file.path, file.role, entryOf(file)));
  const listed = digests.map((digest) => known.get(digest));
  const missing = [...listed.keys()].filter((file) => !listed[file] && corpus.listOf(file));
  for (let done = 0; done < missing.length; done += FILES_PER_READ) {
    signal?.throwIfAborted();
    const group = missing.slice(done, done + FILES_PER_READ);
    for (const [at, text] of (await corpus.source(group)).entries()) {
      const file = group[at]!;
      const { path, role, language, whole } = corpus.files[file]!;
      if (text === undefined) {
        throw new WherefixError("git-failed", `${path} changed while it was indexed. Try again, or add --rev HEAD.`);
      }
      const outline = corpus.outline(file);
      const stored: StoredFile = { text, outline: whole ? null : outline, extractor: EXTRACTOR_VERSION };
      const key = await upload.add(path, digests[file]!, stored, fieldsOf(corpus.files[file]!, text, outline));
      const lines = corpus.lineCount(corpus.firstUnit(file));
      listed[file] = {
        key,
        path,
        role,
        language,
        characters: text.length,
        lines,
        units: outline.units.filter(isPlace).length,
      };
    }
    onProgress?.({ stage: "Sending files", done: done + group.length, total: missing.length });
  }
  return { files: listed.filter((file) => file !== undefined), sent: missing.length };
}

/** Runs end at ids that start with 00, so that new commits leave the older runs as they were. */
function runsOf(ids: readonly string[]): string[][] {
  const runs: string[][] = [];
  for (const [at, id] of ids.entries()) {
    if (at === 0 || id.startsWith("00")) runs.push([]);
    runs.at(-1)!.push(id);
  }
  return runs;
}

/** Sends the runs of commits that are new: their messages and the names of their files. */
export async function listHistory(
  repository: Repository,
  ids: readonly string[],
  { name, before, upload, signal }: Drafting,
): Promise<Manifest["history"]> {
  const known = byDigest(before.history);
  const runs = runsOf(ids);
  const missing = runs.filter((run) => !known.has(digestOf(name, run)));
  for (let done = 0; done < missing.length; done += RUNS_PER_READ) {
    const group = missing.slice(done, done + RUNS_PER_READ);
    const read = await repository.commits(group.flat(), signal);
    for (const run of group) {
      const commits = read
        .splice(0, run.length)
        .filter(({ lacksTrees }) => !lacksTrees)
        .map(condensed);
      // Named for what it holds, so that a fuller clone replaces what a partial one sent.
      const digest = digestOf(
        name,
        commits.map(({ id }) => id),
      );
      const key = known.get(digest)?.key ?? (await upload.add("a run of commits", digest, commits));
      known.set(digestOf(name, run), { key, commits: commits.length });
    }
  }
  return runs.map((run) => known.get(digestOf(name, run))!);
}
