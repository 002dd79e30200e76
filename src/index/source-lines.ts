import { oncePer } from "../base/memo.ts";
import type { Corpus } from "./corpus.ts";

/** A resident process is often asked about the same files. It keeps about this many characters of them. */
const KEPT_CHARACTERS = 8_000_000;

const keptBy = oncePer((_: Corpus) => ({ lines: new Map<number, readonly string[]>(), characters: 0 }));

/** The lines of each file. One that has changed or gone since it was listed has none. */
export async function sourceLines(corpus: Corpus, files: readonly number[]): Promise<Map<number, readonly string[]>> {
  const kept = keptBy(corpus);
  const found = new Map(files.map((file) => [file, kept.lines.get(file) ?? []]));
  const missing = [...found.keys()].filter((file) => !kept.lines.has(file));
  for (const [i, text] of (await corpus.source(missing)).entries()) {
    if (text === undefined) continue;
    if (kept.characters > KEPT_CHARACTERS) Object.assign(kept, { lines: new Map(), characters: 0 });
    const lines = text.split(text.includes("\r") ? /\r?\n/ : "\n");
    found.set(missing[i]!, lines);
    kept.lines.set(missing[i]!, lines);
    kept.characters += text.length;
  }
  return found;
}
