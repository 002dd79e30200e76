import { MAX_FILE_BYTES } from "../base/limits.ts";
import { type GitPlace, git, isObjectId } from "./git.ts";
import type { Patch } from "./snapshot.ts";

const DIFF = [
  ...["-c", "diff.suppressBlankEmpty=false"],
  "diff-tree",
  "--patch",
  "--find-renames",
  "--format=%P",
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--ignore-submodules=all",
];

export async function readPatch(place: GitPlace, commit: string, signal?: AbortSignal): Promise<Patch | undefined> {
  if (!isObjectId(commit)) return undefined;
  const chunks: Buffer[] = [];
  let size = 0;
  const onOutput = (chunk: Buffer) => {
    size += chunk.length;
    if (size <= MAX_FILE_BYTES) chunks.push(chunk);
  };
  const { status } = await git(place, [...DIFF, commit, "--"], { signal, onOutput });
  const output = Buffer.concat(chunks).toString();
  // Git prints nothing for a merge, a first commit or an empty one.
  const parent = output.slice(0, commit.length);
  if (status !== 0 || size > MAX_FILE_BYTES || !isObjectId(parent)) return undefined;
  return { parent, diff: output.slice(commit.length).trimStart() };
}
