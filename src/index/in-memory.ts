import type { Commit } from "../repository/snapshot.ts";
import { Corpus, type IndexedFile } from "./corpus.ts";
import { DraftWriter } from "./draft-writer.ts";
import { draftFiles, type ReadFile } from "./file-documents.ts";
import { History, writeCommit } from "./history.ts";
import { numberingOf } from "./numbering.ts";
import { pathIndexOf } from "./path-index.ts";
import { combine, type Draft } from "./segment.ts";
import { View } from "./view.ts";

function viewOf(draft: Draft): View {
  const segment = combine([{ draft }]);
  const places = segment.entries.map((_, entry) => ({ segment, entry }));
  return new View([segment], numberingOf([segment], places));
}

/** A corpus of some files, given in the order of their paths, that has no repository or cache behind it. */
export async function corpusOf(files: readonly (IndexedFile & ReadFile)[], withTests: boolean): Promise<Corpus> {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const read = async (wanted: readonly { path: string }[]) => wanted.map(({ path }) => byPath.get(path)!);
  return new Corpus(files, viewOf(await draftFiles(files)), pathIndexOf(files), { read }, withTests);
}

/** Likewise for commits, newest first. */
export function historyOf(commits: readonly Commit[]): History {
  const writer = new DraftWriter();
  for (const commit of commits) writeCommit(writer, commit);
  return new History(
    commits.map(({ id }) => id),
    viewOf(writer.take()),
  );
}
