// What changed within a range, placed in the code as it is now.
import { basename } from "node:path/posix";
import { groupBy, remember } from "../../base/memo.ts";
import { indentOf } from "../../code/code-line.ts";
import { placesByLine } from "../../code/outline.ts";
import { sourceText } from "../../code/source-text.ts";
import type { Corpus } from "../../index/corpus.ts";
import type { Indexed } from "../../index/repository-index.ts";
import { sourceLines } from "../../index/source-lines.ts";
import { blobId } from "../../repository/content.ts";
import type { Repository, Snapshot, SourceFile } from "../../repository/snapshot.ts";
import type { Changes, Edited } from "./facts.ts";
import { type LineChange, lineChanges, matchLines } from "./line-diff.ts";
import type { Range, Timeline } from "./range.ts";

/** How many files' diffs are read for one query. Of a wider range, the likeliest files are chosen. */
export const MAX_DIFFS = 40;
const INDENT_MATTERS = /\.(?:pyi?|ya?ml|hs|nim|coffee|sass|haml|pug)$/;

/** One file at both ends of a range. */
interface Versions {
  readonly good: SourceFile | undefined;
  /** Absent where that is the file as it is now. */
  readonly bad: SourceFile | undefined;
}

/** Finds a file of today in an older snapshot: by its path, or else as the one namesake that has gone since. */
function finderIn({ files }: Snapshot, corpus: Corpus): (path: string) => SourceFile | undefined {
  const byPath = new Map(files.map((file) => [file.path, file]));
  let byName: Map<string, SourceFile[]> | undefined;
  return (path) => {
    if (byPath.has(path)) return byPath.get(path);
    byName ??= groupBy(files, (file) => basename(file.path));
    const gone = byName.get(basename(path))?.filter((file) => corpus.fileAt(file.path) === undefined);
    return gone?.length === 1 ? gone[0] : undefined;
  };
}

/** Nothing for a file that cannot be read, as in a partial clone. */
async function linesOf(snapshot: Snapshot, files: readonly (SourceFile | undefined)[]) {
  const contents = (await snapshot.read(files.filter((file) => file !== undefined))).values();
  return files.map((file) => {
    const content = file && contents.next().value!;
    if (!content) return [];
    return "bytes" in content ? sourceText(content.bytes, file!.path).split("\n") : undefined;
  });
}

/** For each line of an older text: its index now, or that of the line after the last one above it that stayed. */
function positionsNow(then: readonly string[], now: readonly string[]): Int32Array {
  let next = 0;
  return matchLines(then, now, false).map((index) => {
    if (index >= 0) next = index + 1;
    return index >= 0 ? index : next;
  });
}

/** The index of the line that stands for removed ones: above them if they were inside its block, else below. */
function lineOfRemoval({ at, removed }: LineChange, lines: readonly string[]): number {
  const below = lines.findIndex((line, index) => index >= at && line.trim() !== "");
  const isBelow = at === 0 || (below >= 0 && indentOf(removed[0]!) <= indentOf(lines[below]!) && below === at);
  return isBelow ? Math.max(below, 0) : at - 1;
}

/** Python's documentation is no comment, and yet editing it breaks nothing. */
function withoutDocstrings(lines: readonly string[]): string[] {
  const blanked = lines.join("\n").replace(/("""|''')[\s\S]*?\1/g, (string, _, at: number, text: string) => {
    const isDocstring = /(?:^|:\s*\n)\s*r?$/.test(text.slice(Math.max(0, at - 80), at));
    return isDocstring ? string.replace(/[^\n]/g, "") : string;
  });
  return blanked.split("\n");
}

function placeChanges(corpus: Corpus, file: number, texts: Record<"good" | "bad" | "now", readonly string[]>) {
  const { good, bad, now } = texts;
  const { units } = corpus.outline(file);
  const places = placesByLine(units);
  const positions = bad === now ? undefined : positionsNow(bad, now);
  const edited = new Map<number, Edited>();
  const editAt = (index: number) => {
    const line = Math.min(positions?.[index] ?? index, places.length - 1);
    const edit = remember(edited, corpus.firstUnit(file) + places[line]!, () => ({
      lines: [],
      added: [],
      removed: [],
    }));
    if (edit.lines.at(-1) !== line + 1) edit.lines.push(line + 1);
    return edit;
  };
  const { path } = corpus.files[file]!;
  const [before, after] = /\.py[iw]?$/.test(path) ? [withoutDocstrings(good), withoutDocstrings(bad)] : [good, bad];
  for (const change of lineChanges(before, after, INDENT_MATTERS.test(path))) {
    const removed = change.removed.map((line) => line.trim());
    const target = editAt(change.added[0] ?? lineOfRemoval(change, bad));
    for (const line of removed) target.removed.push(line);
    for (const index of change.added) editAt(index).added.push(bad[index]!.trim());
  }
  return edited;
}

/** On Windows git may check every file out with CRLF, which is no edit. */
async function convertedFiles(corpus: Corpus, versions: ReadonlyMap<number, Versions>): Promise<number[]> {
  const files = [...versions.keys()].filter((file) => versions.get(file)!.good);
  const sample = await corpus.source(files.filter((_, i) => i % MAX_DIFFS === 0));
  if (!sample.some((text) => text?.includes("\r\n"))) return [];
  const texts = await corpus.source(files);
  return files.filter((file, i) => {
    const { id } = versions.get(file)!.good!;
    return blobId(Buffer.from(texts[i]?.replaceAll("\r\n", "\n") ?? ""), id.length === 40 ? "sha1" : "sha256") === id;
  });
}

/** Nothing if no code that can be ranked has changed. The files in `ignored` count as unchanged. */
export async function changesIn(
  range: Range,
  { ranges, head }: Timeline,
  {
    repository,
    corpus,
    leftOut,
    signal,
  }: Pick<Indexed, "corpus" | "leftOut"> & { repository: Repository; signal?: AbortSignal },
  ignored: readonly number[] = [],
): Promise<Changes | undefined> {
  const wanted = (path: string) => !leftOut.has(path);
  const take = (rev: string) => repository.snapshot({ rev, wanted, signal });
  const [first, last] = await Promise.all([take(range.good), range.bad === undefined ? undefined : take(range.bad)]);
  const [findGood, findBad] = [finderIn(first, corpus), last && finderIn(last, corpus)];
  const versions = new Map<number, Versions>();
  for (const [file, now] of corpus.files.entries()) {
    if (corpus.listOf(file) !== "files" || ignored.includes(file)) continue;
    const bad = findBad ? findBad(now.path) : now;
    const good = bad && findGood(bad.path);
    if (bad && bad.id !== good?.id) versions.set(file, { good, bad: bad.id === now.id ? undefined : bad });
  }

  if (!last && versions.size > MAX_DIFFS)
    for (const file of await convertedFiles(corpus, versions)) versions.delete(file);

  const files = new Set(versions.keys());
  const edited = new Map<number, Edited>();
  const unread = new Set(files);
  async function read(wanted: readonly number[]): Promise<void> {
    const room = MAX_DIFFS - (versions.size - unread.size);
    const chosen = [...new Set(wanted)].filter((file) => unread.has(file)).slice(0, room);
    const at = (end: keyof Versions) => chosen.map((file) => versions.get(file)![end]);
    const [goods, bads, nows] = await Promise.all([
      linesOf(first, at("good")),
      linesOf(last ?? first, at("bad")),
      sourceLines(corpus, chosen),
    ]);
    for (const [i, file] of chosen.entries()) {
      unread.delete(file);
      const now = nows.get(file)!;
      const [good, bad] = [goods[i], versions.get(file)!.bad ? bads[i] : now];
      if (!good || !bad || now.length === 0) continue;
      const found = placeChanges(corpus, file, { good, bad, now });
      for (const [unit, edit] of found) edited.set(unit, edit);
      if (found.size === 0) files.delete(file);
    }
  }

  async function commits(wanted: readonly number[]) {
    const pathsNow = new Map(
      wanted.flatMap((file) => {
        const { path } = corpus.files[file]!;
        const { good, bad } = versions.get(file) ?? {};
        return [path, good?.path ?? path, bad?.path ?? path].map((then) => [then, path]);
      }),
    );
    const found = range.good === head ? [] : await ranges.edits(range.good, range.bad ?? head, [...pathsNow.keys()]);
    return found.map((commit) => ({
      ...commit,
      lines: new Map(Array.from(commit.lines, ([path, lines]) => [pathsNow.get(path) ?? path, lines])),
    }));
  }

  if (files.size <= MAX_DIFFS) await read([...files]);
  const created = new Set([...files].filter((file) => !versions.get(file)!.good));
  return files.size > 0 ? { when: range.when, spans: range.spans, files, created, edited, read, commits } : undefined;
}
