// The markup of trackers, which says what is code, a quotation or a template's own text.
import type { Span } from "../../text/span.ts";

/** The opening of a block of code or output, with its place in the line. */
interface Fence extends Span {
  readonly language: string;
  readonly closing: RegExp;
}

export interface Markup {
  fence(line: string): Fence | undefined;
  /** Matches the marks of a line that is a heading. */
  readonly heading: RegExp;
  /** Tags and images within prose. */
  readonly decoration: RegExp;
  /** Code within prose. */
  readonly inlineCode: RegExp;
}
