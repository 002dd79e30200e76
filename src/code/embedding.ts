import type { Span } from "../text/span.ts";
import type { Findings } from "./findings.ts";
import { blank } from "./languages/conditionals.ts";
import type { LanguageName } from "./languages.ts";

/** The code inside a file of another format, such as a component's script or a notebook's cells. */
export interface Embedding {
  readonly source: string;
  readonly language: LanguageName | undefined;
  /** The file with all but that code blanked. */
  readonly code: string;
  /** Adds what the rest of the file holds. */
  readonly readRest: (found: Findings) => void;
}

/** Blanks all but some spans, which are in order. Each character keeps its offset and its line. */
export function onlySpans(source: string, spans: readonly Span[]): string {
  let text = "";
  for (const { start, end } of spans) text += blank(source.slice(text.length, start)) + source.slice(start, end);
  return text + blank(source.slice(text.length));
}
