// Which commits of a range are to blame: each place's chance goes to the commits that wrote its changed lines. Lines
// are followed by their text, which, unlike their numbers, survives merges.
import { append, remember } from "../../base/memo.ts";
import type { Query } from "../../evidence/query.ts";
import type { Changes, Edited } from "../../evidence/runs/facts.ts";
import { tellingTerms } from "../../evidence/shared-words.ts";
import { saturate } from "../../evidence/signal.ts";
import type { SuspectCommit } from "../../ranker/ranking.ts";
import type { CommitEdits } from "../../repository/ranges.ts";
import { count } from "../../text/count.ts";
import { withoutSecrets } from "../../text/secrets/secrets.ts";
import { termsOf } from "../../text/terms.ts";
import { likeTests } from "./changed.ts";
import { twistedLines } from "./edit-shape.ts";
import type { Suspect } from "./rescore.ts";

/** The history of only so many files is read, for so many places. */
const MAX_FILES = 8;
const MAX_PLACES = 50;
/** A place that did not change may still be broken by a commit to its file, which then gets this much of its chance. */
const SAME_FILE = 0.3;
/** How much more a line counts if it shares words with the report or the failed tests. */
const TELLING_LINE = 3;
/** And if only one literal or operator of it changed. Its root is about the odds that the run model gives such an edit. */
const TWISTED_LINE = 16;
const MAX_REASONS = 3;

/** By path and signed line: the commits that added or removed such a line, newest first. */
function authorsOf(commits: readonly CommitEdits[]): Map<string, CommitEdits[]> {
  const authors = new Map<string, CommitEdits[]>();
  for (const commit of commits) {
    for (const [path, lines] of commit.lines) {
      const signed = new Set(lines.map((line) => line[0] + line.slice(1).trim()));
      for (const line of signed) append(authors, `${path}\0${line}`, commit);
    }
  }
  return authors;
}

/** Each commit's part in an edit. A commit of many lines is likelier at fault than one of few, but not in proportion. */
function partsIn(query: Query, path: string, edit: Edited, authors: ReadonlyMap<string, CommitEdits[]>) {
  const weights = new Map<CommitEdits, number>();
  const twisted = new Set(twistedLines(edit).map((text) => `+${text}`));
  for (const line of [...edit.added.map((text) => `+${text}`), ...edit.removed.map((text) => `-${text}`)]) {
    const commits = /\w/.test(line) ? (authors.get(`${path}\0${line}`) ?? []) : [];
    const terms = termsOf(line);
    const inReport = terms.reduce((most, term) => Math.max(most, tellingTerms(query).get(term)?.weight ?? 0), 0);
    const telling = 1 + TELLING_LINE * (saturate(inReport, 0.5) + likeTests(query, terms));
    const weight = (telling * (twisted.has(line) ? TWISTED_LINE : 1)) / commits.length;
    for (const commit of commits) weights.set(commit, (weights.get(commit) ?? 0) + weight);
  }
  const total = [...weights.values()].reduce((sum, weight) => sum + Math.sqrt(weight), 0);
  return new Map(Array.from(weights, ([commit, weight]) => [commit, Math.sqrt(weight) / total]));
}

/** `places` are best first. */
export async function suspectCommits(
  query: Query,
  changes: Changes,
  places: readonly Suspect[],
): Promise<SuspectCommit[]> {
  const { corpus } = query;
  const suspects = places.flatMap((place, rank) => (changes.files.has(place.file) ? { ...place, rank } : []));
  const files = [...new Set(suspects.map(({ file }) => file))].slice(0, MAX_FILES);
  const commits = await changes.commits(files);
  const authors = authorsOf(commits);
  const blamed = new Map<CommitEdits, { chance: number; reason: string }[]>();
  for (const { file, unit, rank, share } of suspects.filter(({ file }) => files.includes(file)).slice(0, MAX_PLACES)) {
    const { path } = corpus.files[file]!;
    const edit = changes.edited.get(unit!);
    const parts = edit ? partsIn(query, path, edit, authors) : new Map<CommitEdits, number>();
    const inFile = commits.filter(({ lines }) => lines.has(path));
    const name = corpus.unit(unit!).name || "code";
    for (const commit of parts.size > 0 ? parts.keys() : inFile) {
      const chance = share * (parts.get(commit) ?? SAME_FILE / inFile.length);
      const reason = parts.has(commit)
        ? `edited ${name} in ${path} (place ${rank + 1})`
        : `edited ${count(commit.lines.get(path)!.length, "line")} elsewhere in ${path}`;
      remember(blamed, commit, () => []).push({ chance, reason });
    }
  }
  return Array.from(blamed, ([{ id, time, message }, grounds]) => ({
    id,
    subject: withoutSecrets(message).split("\n", 1)[0]!,
    date: new Date(time * 1000).toISOString(),
    share: grounds.reduce((sum, { chance }) => sum + chance, 0),
    reasons: [...new Set(grounds.sort((a, b) => b.chance - a.chance).map(({ reason }) => reason))].slice(
      0,
      MAX_REASONS,
    ),
  })).sort((a, b) => b.share - a.share);
}
