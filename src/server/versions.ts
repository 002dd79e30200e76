// How an answer stands to the repository as it is now: which commit is current, and where a file's lines have gone.
import { WherefixError } from "../base/errors.ts";
import { MAX_FILE_BYTES } from "../base/limits.ts";
import { sourceText } from "../code/source-text.ts";
import { matchLines } from "../evidence/runs/line-diff.ts";
import { git } from "../repository/git.ts";
import { locate } from "../repository/locate.ts";
import type { Repository } from "../repository/snapshot.ts";

/** A file as it was ranked. */
interface RankedFile {
  readonly path: string;
  readonly text: string;
  readonly rev?: string;
  readonly commit?: string;
  readonly signal?: AbortSignal;
}

const linesOf = (text: string) => text.split(/\r?\n/);

export async function head(repository: Repository | undefined, rev: string | undefined, signal?: AbortSignal) {
  const place = repository && (await locate(repository.root)).place;
  if (!place) return { commit: null, branch: null };
  // A repository without commits has no HEAD, and a detached HEAD no branch.
  const answerTo = async (...args: string[]) => (await git(place, args, { signal })).output.trim() || null;
  if (rev !== undefined) return { commit: (await repository.revision(rev, signal))!.commit, branch: null };
  const [commit, branch] = await Promise.all([
    answerTo("rev-parse", "--verify", "--quiet", "HEAD"),
    answerTo("symbolic-ref", "--quiet", "--short", "HEAD"),
  ]);
  return { commit, branch };
}

/** `current` is what a new ranking would read. */
export async function follow(repository: Repository | undefined, file: RankedFile, current: string) {
  const { path, text, rev, commit, signal } = file;
  if (text.length > MAX_FILE_BYTES) throw new WherefixError("too-large", "No ranked file is as long as this text.");
  const ranked = linesOf(text);

  async function numbersIn(version: string | undefined): Promise<number[] | null> {
    const snapshot = await repository?.snapshot({ rev: version, wanted: (other) => other === path, signal });
    const [content] = (await snapshot?.read(snapshot.files)) ?? [];
    return content && "bytes" in content ? movedLines(ranked, linesOf(sourceText(content.bytes, path))) : null;
  }
  const [inCheckout, inCommit] = await Promise.all([
    // Without a revision, the working tree has just been read.
    rev === undefined ? movedLines(ranked, linesOf(current)) : numbersIn(undefined),
    commit ? numbersIn(commit) : null,
  ]);
  return { hasChanged: linesOf(current).join("\n") !== ranked.join("\n"), inCheckout, inCommit };
}

/** For each line of `before`, its number in `after`. One that was edited or removed gets the nearest that is left. */
export function movedLines(before: readonly string[], after: readonly string[]): number[] {
  const matched = matchLines(before, after, false);
  const indices = Array.from(matched);
  for (let at = 0; at < indices.length; at++) if (matched[at]! < 0) indices[at] = (indices[at - 1] ?? -1) + 1;
  // Where lines were removed, counting on has run past the next line that stayed.
  for (let at = indices.length - 1; at >= 0; at--)
    indices[at] = Math.min(indices[at]!, indices[at + 1] ?? after.length - 1);
  return indices.map((index) => index + 1);
}
