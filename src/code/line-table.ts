import { SPACE, TAB } from "../text/ascii.ts";
import { lineStarts } from "../text/lines.ts";
import type { Span } from "../text/span.ts";

/** Whole lines, from 1 and with both ends. */
export interface LineRange {
  readonly first: number;
  readonly last: number;
}

export const sizeOf = ({ first, last }: LineRange) => last - first + 1;

/** The indent of a line that says nothing of the structure around it, as a blank one does. */
export const NO_INDENT = -1;

/** What a line declares stands at its start. Reading no further keeps patterns quick on any input. */
const READ_COLUMNS = 240;
const TAB_WIDTH = 4;

/** A text's lines, numbered from 1. */
export class LineTable {
  readonly count: number;
  /** By line. */
  readonly indents: Int32Array;
  readonly #source: string;
  readonly #starts: readonly number[];

  constructor(source: string) {
    this.#source = source;
    this.#starts = lineStarts(source);
    this.count = this.lineAt(source.length - 1);
    this.indents = new Int32Array(this.count + 2).fill(NO_INDENT);
    for (let line = 1; line <= this.count; line++) {
      let indent = 0;
      let at = this.#starts[line - 1]!;
      const end = this.#starts[line]!;
      for (; at < end && source.charCodeAt(at) <= SPACE; at++) indent += source.charCodeAt(at) === TAB ? TAB_WIDTH : 1;
      if (at < end) this.indents[line] = indent;
    }
  }

  lineAt(offset: number): number {
    let low = 1;
    for (let high = this.#starts.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.#starts[middle]! <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  isBlank(line: number): boolean {
    return this.indents[line] === NO_INDENT;
  }

  /** The beginning of a line, without the white space around it. */
  head(line: number): string {
    return this.text(line).trim().slice(0, READ_COLUMNS);
  }

  /** With its line break. */
  text(first: number, last = first): string {
    return this.#source.slice(this.#starts[first - 1], this.#starts[last]);
  }

  startOf(line: number): number {
    return this.#starts[line - 1]!;
  }

  spanOf(first: number, last: number): Span {
    return { start: this.#starts[first - 1]!, end: this.#starts[last]! };
  }

  rangeOf({ start, end }: Span): LineRange {
    return { first: this.lineAt(start), last: this.lineAt(Math.max(start, end - 1)) };
  }
}

/** Outer before inner. */
export const byExtent = (a: LineRange, b: LineRange) => a.first - b.first || b.last - a.last;
