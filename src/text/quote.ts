import { excerpt } from "./lines.ts";
import type { Span } from "./span.ts";

const [OPENING, CLOSING] = ["([{", ")]}"];

/** A short quotation of a span whose brackets all close. An ellipsis stands for what lies between it and a bracket. */
export function quote(text: string, { start, end }: Span): string {
  let [before, shown] = ["", excerpt(text.slice(start, end))];
  const awaited: string[] = [];
  for (const character of shown) {
    if (OPENING.includes(character)) awaited.unshift(CLOSING[OPENING.indexOf(character)]!);
    else if (CLOSING.includes(character) && !awaited.shift()) before = OPENING[CLOSING.indexOf(character)] + before;
  }
  if (before) before += /[([{]/.test(text[start - 1] ?? "") ? "" : "…";
  if (awaited.length === 0) return before + shown;
  const next = /^["'`]?[)\]}]+/.exec(text.slice(end, end + awaited.length + 1))?.[0];
  if (!shown.endsWith("…")) shown += next?.endsWith(awaited.join("")) ? next.slice(0, -awaited.length) : "…";
  return before + shown + awaited.join("");
}
