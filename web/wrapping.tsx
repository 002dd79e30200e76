import { printable } from "../src/text/printable.ts";

const AFTER_PART = /(?<=\w\.(?=[\w$]{4})|\/|, (?!…))/;
const AFTER_WORD = /(?<=[^_][_-])(?!_)|(?<=\p{Ll})(?=\p{Lu})/u;

/** A name or a path that is never cut: it breaks between its parts, or else between the words of a part. */
export function Wrapping({ text }: { text: string }) {
  return printable(text)
    .split(AFTER_PART)
    .map((part, at) => (
      <span key={at} class="part">
        {part.split(AFTER_WORD).flatMap((word, at) => (at === 0 ? word : [<wbr key={at} />, word]))}
      </span>
    ));
}
