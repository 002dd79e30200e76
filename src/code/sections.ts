import type { LineRange } from "./line-table.ts";
import type { StretchKind } from "./outline.ts";

/** A part of a file that is no function, such as a table, a rule or a key. Sections nest, and may hold functions. */
export interface Section extends LineRange {
  readonly kind: StretchKind;
  /** Without one, it only gives its lines their kind. */
  readonly name: string;
  /** It is never merged with its neighbours, or into the section around it. */
  readonly alone?: boolean;
  readonly test?: boolean;
}

/** What is known of a file's lines before they are cut into stretches. The arrays are by line. */
export interface Layout {
  /** 1 in a function, or the comment above one. */
  readonly inFunction: Uint8Array;
  /** 1 where a line holds nothing but a comment. */
  readonly inComment: Uint8Array;
}
