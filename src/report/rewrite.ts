import type { Span } from "../text/span.ts";

type Replacement = string | ((match: RegExpExecArray) => string);

/** From `starts[i]` in the new text on, the old text lies `shifts[i]` further. */
interface Shifts {
  readonly starts: number[];
  readonly shifts: number[];
}

const PIECES_PER_JOIN = 4096;

/** A text under successive replacements, which remembers where each of its characters came from. */
export class Rewrite {
  text: string;
  readonly #rawLength: number;
  readonly #passes: Shifts[] = [];

  constructor(raw: string) {
    this.text = raw;
    this.#rawLength = raw.length;
  }

  /** Replaces every match of a global pattern, and says whether there was one. */
  replace(pattern: RegExp, replacement: Replacement): boolean {
    const { text } = this;
    const pass: Shifts = { starts: [], shifts: [] };
    let [result, copied, shift, found] = ["", 0, 0, false];
    const pieces: string[] = [];
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const piece = typeof replacement === "string" ? replacement : replacement(match);
      pieces.push(text.slice(copied, match.index), piece);
      if (pieces.length >= PIECES_PER_JOIN) result += pieces.splice(0).join("");
      copied = match.index + match[0].length;
      found = true;
      if (match[0] === "") pattern.lastIndex++;
      if (piece.length === match[0].length) continue;
      shift += match[0].length - piece.length;
      pass.starts.push(copied - shift);
      pass.shifts.push(shift);
    }
    if (found) this.text = result + pieces.join("") + text.slice(copied);
    if (pass.starts.length > 0) this.#passes.push(pass);
    return found;
  }

  rawSpan({ start, end }: Span): Span {
    const rawStart = Math.min(this.#rawOffset(start), this.#rawLength);
    if (end <= start) return { start: rawStart, end: rawStart };
    // Inserted text can map to a later place than what follows it.
    return { start: rawStart, end: Math.min(Math.max(this.#rawOffset(end - 1), rawStart) + 1, this.#rawLength) };
  }

  #rawOffset(offset: number): number {
    return this.#passes.reduceRight((at, { starts, shifts }) => {
      let [low, high] = [0, starts.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (starts[middle]! <= at) low = middle + 1;
        else high = middle;
      }
      return at + (shifts[low - 1] ?? 0);
    }, offset);
  }
}

/** One pattern that matches what any of the given ones does. */
export function anyOf(patterns: readonly RegExp[], flags = ""): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), flags);
}
