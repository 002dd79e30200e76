import { byExtent, type LineRange } from "./line-table.ts";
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

/** Lines in a row that lie in no function, and the innermost section around them. */
export interface LineRun extends LineRange {
  readonly within: Section | undefined;
}

/** All lines outside functions, in order. */
export function runsOf(sections: readonly Section[], { inFunction }: Layout, lineCount: number): LineRun[] {
  const sorted = sections.toSorted(byExtent);
  const runs: LineRun[] = [];
  const open: Section[] = [];
  let functionStart = 0;
  for (let first = inFunction.indexOf(0, 1), next = 0; first <= lineCount; ) {
    while (next < sorted.length && sorted[next]!.first <= first) open.push(sorted[next++]!);
    while (open.length > 0 && open.at(-1)!.last < first) open.pop();
    if (functionStart >= 0 && functionStart < first) functionStart = inFunction.indexOf(1, first);
    const within = open.at(-1);
    const turn = Math.min(sorted[next]?.first ?? Infinity, functionStart < 0 ? Infinity : functionStart);
    const last = Math.min(turn - 1, within?.last ?? lineCount, lineCount);
    runs.push({ first, last, within });
    first = inFunction.indexOf(0, last + 1);
  }
  return runs;
}
