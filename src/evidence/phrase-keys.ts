import type { Corpus } from "../index/corpus.ts";
import { phraseKey } from "../index/keys.ts";
import type { Span } from "../text/span.ts";
import { WordScanner } from "../text/words.ts";

export interface Phrase extends Span {
  readonly key: number;
}

/** Visits each run of three words in a text, as the index stores them, until `visit` returns true. */
export function somePhrase(text: string, visit: (phrase: Phrase) => unknown, start?: number, end?: number): boolean {
  let [first, second, firstStart, secondStart] = [0, 0, -1, -1];
  for (const scanner = new WordScanner(text, start, end); scanner.next(); ) {
    if (
      firstStart >= 0 &&
      visit({ key: phraseKey(first, second, scanner.hash), start: firstStart, end: scanner.end })
    ) {
      return true;
    }
    first = second;
    firstStart = secondStart;
    second = scanner.hash;
    secondStart = scanner.start;
  }
  return false;
}

/** For each unit that holds some of a piece of code's phrases, the share that it holds. */
export function unitsQuoting(corpus: Corpus, code: string): Map<number, number> {
  const keys = new Set<number>();
  somePhrase(code, ({ key }) => void keys.add(key));
  const shares = new Map<number, number>();
  for (const key of keys) {
    for (const unit of corpus.postings(key).documents) shares.set(unit, (shares.get(unit) ?? 0) + 1 / keys.size);
  }
  return shares;
}
