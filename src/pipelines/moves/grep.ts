import { remember } from "../../base/memo.ts";
import { headingOf, numbered } from "../../context/listing.ts";
import type { Corpus } from "../../index/corpus.ts";
import { keyOf } from "../../index/keys.ts";
import { count } from "../../text/count.ts";
import { partsOf } from "../../text/terms.ts";
import { WordScanner } from "../../text/words.ts";
import type { MoveOutput } from "./answer.ts";

const FILES_AT_ONCE = 200;
/** Reading more takes seconds. */
const MAX_READ_FILES = 5000;
/** More than any answer has room for. */
const MAX_PLACES = 300;
const LINES_PER_PLACE = 3;
/** Of a long line, this many characters before the match are kept. */
const LEAD = 100;

/** The files with every word of the text, by the index. */
function filesWithWords(corpus: Corpus, text: string): Set<number> {
  let files: Set<number> | undefined;
  for (const scanner = new WordScanner(text); scanner.next(); ) {
    for (const term of partsOf(scanner.word)) {
      const holding = Array.from(corpus.postings(keyOf("body", term)).documents, (unit) => corpus.fileOf[unit]!);
      files = new Set(holding.filter((file) => files?.has(file) ?? true));
    }
  }
  return files ?? new Set();
}

/** The numbered lines with `text`, by the unit around them. */
async function matchesIn(corpus: Corpus, files: readonly number[], text: string, signal?: AbortSignal) {
  const wanted = text.toLowerCase();
  const matches = new Map<number, string[]>();
  let next = 0;
  for (; next < Math.min(files.length, MAX_READ_FILES) && matches.size < MAX_PLACES; next += FILES_AT_ONCE) {
    signal?.throwIfAborted();
    const some = files.slice(next, next + FILES_AT_ONCE);
    for (const [i, source] of (await corpus.source(some)).entries()) {
      if (!source?.toLowerCase().includes(wanted)) continue;
      for (const [row, line] of source.split(/\r?\n/).entries()) {
        const column = line.toLowerCase().indexOf(wanted);
        if (column < 0) continue;
        const shown = column > 2 * LEAD ? `…${line.slice(column - LEAD)}` : line;
        const unit = corpus.unitAt(some[i]!, row + 1) ?? corpus.firstUnit(some[i]!);
        remember(matches, unit, () => []).push(numbered(row + 1, shown.trim()));
      }
    }
  }
  return { matches, unread: Math.max(0, files.length - next) };
}

/** The lines that hold a text, in any case, under their places. Tests come last. */
export async function grep(corpus: Corpus, text: string, signal?: AbortSignal): Promise<MoveOutput> {
  const listed = (["files", "tests"] as const).flatMap((list) =>
    [...corpus.files.keys()].filter((file) => corpus.listOf(file) === list),
  );
  const likely = filesWithWords(corpus, text);
  const among = (isLikely: boolean) => listed.filter((file) => likely.has(file) === isLikely);
  let { matches, unread } = await matchesIn(corpus, among(true), text, signal);
  // The index knows only whole words, and the text may start or end inside one.
  if (matches.size === 0 && unread === 0) ({ matches, unread } = await matchesIn(corpus, among(false), text, signal));

  const total = `In ${count(matches.size, "place")}${unread > 0 ? `; ${count(unread, "more file")} not read` : ""}.`;
  const lines = Array.from(matches, ([unit, own]) => {
    const more = own.length > LINES_PER_PLACE ? ` (${own.length} lines)` : "";
    return [headingOf(corpus, unit) + more, ...own.slice(0, LINES_PER_PLACE)];
  });
  return { lines: [total, ...lines.flat()] };
}
