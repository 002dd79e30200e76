import type { Span } from "../text/span.ts";
import type { PartKind } from "./report.ts";

/** A line that is not blank, without the space around it. Each step of reading settles more about it. */
export interface Line extends Span {
  /** Holes are blanked, so offsets hold. */
  text: string;
  readonly indent: number;
  readonly afterBlank: boolean;
  /** Unset until a step has recognised the line. */
  kind?: PartKind;
  /** The fenced block around it. */
  block?: Block;
  /** It gives a frame's place, or a diff's. */
  located?: boolean;
  /** A located line without its place, if it says more: a compiler's line also holds the error. */
  remark?: string;
  /** Noise within the line. */
  readonly holes: Span[];
}

export interface Block {
  /** In lower case; empty when the fence names none. */
  readonly language: string;
}

/** Longer lines are read in pieces, which bounds the work of every pattern. */
const MAX_LINE = 1000;
const TAB_WIDTH = 4;

export function splitLines(text: string, spans: readonly Span[]): Line[] {
  const lines: Line[] = [];
  for (const span of spans) {
    const region = text.slice(span.start, span.end);
    let afterBlank = true;
    for (let from = 0; from < region.length; ) {
      let piece = region.slice(from, from + MAX_LINE);
      const newline = piece.indexOf("\n");
      if (newline >= 0) piece = piece.slice(0, newline);
      else if (piece.length === MAX_LINE) piece = piece.slice(0, piece.lastIndexOf(" ") + 1 || MAX_LINE);
      const trimmed = piece.trim();
      if (trimmed) {
        const margin = piece.length - piece.trimStart().length;
        const start = span.start + from + margin;
        const indent = piece[0] === "\t" ? margin + TAB_WIDTH - 1 : margin;
        lines.push({ start, end: start + trimmed.length, text: trimmed, indent, afterBlank, holes: [] });
      }
      afterBlank = !trimmed;
      from += piece.length + (newline >= 0 ? 1 : 0);
    }
  }
  return lines;
}

/** Marks `line.text.slice(from, to)` as noise. */
export function punch(line: Line, from: number, to: number): void {
  line.holes.push({ start: line.start + from, end: line.start + to });
  line.text = line.text.slice(0, from) + " ".repeat(to - from) + line.text.slice(to);
}

export function punchAll(line: Line, pattern: RegExp): void {
  for (const match of matches(line.text, pattern)) punch(line, match.index, match.index + match[0].length);
}

/** `matchAll` without its copy of the pattern, which costs more than matching a short line. */
export function matches(text: string, pattern: RegExp): RegExpExecArray[] {
  const found: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) found.push(match);
  return found;
}

/** Splits lines into the longest runs in which each line belongs with the one before it. */
export function runs(lines: readonly Line[], together: (previous: Line, line: Line) => boolean): Line[][] {
  const result: Line[][] = [];
  lines.forEach((line, index) => {
    if (index > 0 && together(lines[index - 1]!, line)) result.at(-1)!.push(line);
    else result.push([line]);
  });
  return result;
}
