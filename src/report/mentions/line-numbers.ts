// People often give a line apart from its file: "Cart.cs throws at line 29", or "line 29 of `cart.py`".
import type { Span } from "../../text/span.ts";
import { type Line, matches } from "../lines.ts";
import type { Mention } from "../report.ts";
import { anyOf } from "../rewrite.ts";
import { lineRange } from "./links.ts";

const NUMBERS = /(\d{1,6})(?: ?(?:[-–~]|to|through|bis) ?L?(\d{1,6}))?(?!\w|[.,]\d)/.source;
const BEFORE_NUMBERS = anyOf([
  /(?<![\w-])(?:[Ll](?:ines?|ignes?|[ií]neas?|inhas?|n\.?)|Zeilen?|riga|regel|[Сс]трок[аеиу])(?: (?:number|no\.?|nr\.?))?(?: ?[:#] ?| )[`*]{0,2}/,
  /(?<![\w#/-])#?L(?=\d\d)/,
  /第 ?(?=[\d -]{1,16}行)|(?<!\d)(?=\d{1,6} ?(?:行目|번째 줄))/,
]);
const ORDINAL = /(?<![\w.])(\d{1,6})(?:st|nd|rd|th) line\b/.source;
const PHRASE = new RegExp(`(?:${BEFORE_NUMBERS.source})${NUMBERS}|${ORDINAL}`, "g");
/** All that may stand between a line and a file that follows it. */
const OF_FILE =
  /^[`*]*,? (?:of|in|from|von|der|de|du|dans|en|del|do|di|в) (?:the )?(?:(?:file|class|Datei|fichier) )?[`*"'[]*$/;
/** "Line 3 of my input", and the "line 3, column 5" of a parser, are in the reporter's own data. */
const OF_SOMETHING_ELSE =
  /^[`*]*(?: of (?!(?:the same|the|that|this) (?:source )?(?:file|class|function|method))| in (?:my|our)|,? (?:[Cc]ol|char|pos))/;
/** All that may stand between a file or class and a line that is plainly its own. */
const OWN_LINE = /^[`*"'}]*(?:,? \(?| from )$/;
/** Such a file is mostly the reporter's own, and is not what a distant line number means. */
const DATA_FILE = /\.(?:xml|json|ya?ml|toml|txt|md|ini|cfg|conf|properties)$/;
/** In characters: about a sentence. */
const NEAR = 120;

const isFile = ({ kind }: Mention) => kind === "path" || kind === "link";
/** Most languages name a class's file after it. A single capitalised word is too often no class. */
const isClass = ({ kind, text }: Mention) =>
  kind === "name" && /^[A-Z]\w*[a-z][A-Z]\w*$/.test(text) && !/Error$|Exception$/.test(text);

function fileMeant(text: string, phrase: Span, written: readonly Mention[]): Mention | undefined {
  const before = written.filter(({ end }) => end <= phrase.start);
  const after = written.filter(({ start }) => start >= phrase.end);
  const isNear = (from: number, to: number) => to - from < NEAR && !text.slice(from, to).includes("\n");
  const next = after[0];
  if (next && OF_FILE.test(text.slice(phrase.end, next.start)) && (isFile(next) || !before.some(isFile))) return next;
  if (OF_SOMETHING_ELSE.test(text.slice(phrase.end, phrase.end + NEAR))) return undefined;
  const previous = before.at(-1);
  if (previous && OWN_LINE.test(text.slice(previous.end, phrase.start))) return previous;
  const files = written.filter(isFile);
  return (
    before.findLast((mention) => isFile(mention) && isNear(mention.end, phrase.start)) ??
    after.find((mention) => isFile(mention) && isNear(phrase.end, mention.start)) ??
    (files.every((file) => file.text === files[0]!.text && !DATA_FILE.test(file.text)) ? files[0] : undefined) ??
    before.findLast((mention) => isClass(mention) && isNear(mention.end, phrase.start))
  );
}

/** A path for each line number in the prose whose file can be told. Its span is that of the number's phrase. */
export function readLineNumbers(lines: readonly Line[], text: string, mentions: readonly Mention[]): Mention[] {
  const isWritten = (part: string | undefined) => part === "title" || part === "prose";
  const written = mentions.filter((mention) => isWritten(mention.part) && (isFile(mention) || isClass(mention)));
  return lines
    .filter((line) => isWritten(line.kind) && written.length > 0 && /\d/.test(line.text))
    .flatMap((line) =>
      matches(line.text, PHRASE).flatMap(({ 0: found, 3: ordinal, 1: first = ordinal, 2: last, index }): Mention[] => {
        const phrase = { start: line.start + index, end: line.start + index + found.length };
        const isTaken = written.some((other) => isFile(other) && other.start < phrase.end && phrase.start < other.end);
        const file = isTaken ? undefined : fileMeant(text, phrase, written);
        // A link with lines has said where it points, in its own version of the file.
        if (!file || (file.kind === "link" && file.lines)) return [];
        const kind = file.kind === "link" ? "link" : "path";
        return [
          {
            ...phrase,
            kind,
            text: file.text,
            part: line.kind!,
            quoted: false,
            called: false,
            ...lineRange(first, last),
          },
        ];
      }),
    );
}
