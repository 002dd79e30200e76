import { append, oncePer, remembering } from "../../base/memo.ts";
import { isCatalogue } from "../../code/resources/names.ts";
import { addMatches, best } from "../../index/bm25.ts";
import { excerpt } from "../../text/lines.ts";
import type { Span } from "../../text/span.ts";
import type { LabelUse } from "../bridges/labels.ts";
import { sharedRuns } from "../lines-with.ts";
import { searchersOf } from "../matches.ts";
import type { Query } from "../query.ts";
import { isShort, termsOfReport } from "../query-terms.ts";
import { blankFeatures, type Signal, saturate } from "../signal.ts";

/** printf, `str.format`, template strings and shell variables. */
const PLACEHOLDER = /%(?:\(\w+\))?[-+#0]?[\d.*$]{0,6}(?:hh|ll|[hlzjt])?[a-zA-Z]|[$#]?\{[^{}]{0,40}\}|\$\w+|\n/;
const CHECKED_UNITS = 80;
/** Fewer fixed letters than this could be anybody's words. */
const MIN_LETTERS = 11;
const LONGEST_VALUE = 200;
const MAX_SEARCHED = 200_000;
const MAX_OCCURRENCES = 20;
/** The fixed letters that count as half of the most. */
const HALF_LETTERS = 15;
/** A term of the title, of a quotation or of output is likelier to be printed than one of the prose. */
const PRINTED_WEIGHT = 2;
/** In a long report or beside a trace, a message is mostly the symptom of a fault elsewhere. */
const MARGINS = { short: 4, long: 1 };
const REMEMBERED_LITERALS = 20_000;

interface Printed extends Span {
  readonly unit: number;
  readonly literal: string;
  /** Its longest fixed piece. */
  readonly anchor: string;
  readonly letters: number;
  /** Set if the text is in a translation catalogue, and the unit has only its key. */
  readonly use?: LabelUse;
}

/** The searched parts of the report, with white space collapsed as wrapping and indenting leave it. */
function flatten({ report }: Query): { text: string; offsets: number[] } {
  let text = "";
  const offsets: number[] = [];
  for (const { kind, start, end } of report.parts) {
    if (kind === "noise" || text.length > MAX_SEARCHED) continue;
    for (const word of report.text.slice(start, end).matchAll(/\S+/g)) {
      if (text.length > MAX_SEARCHED) break;
      text += `${word[0]} `;
      for (let i = 0; i <= word[0].length; i++) offsets.push(start + word.index + i);
    }
  }
  return { text, offsets };
}

/** Where the fixed pieces of a format string stand in `text`, in order and close together. */
function locate(pieces: readonly string[], text: string): Span | undefined {
  for (let start = text.indexOf(pieces[0]!), tries = 0; start >= 0 && tries < MAX_OCCURRENCES; tries++) {
    let end = start;
    const fits = pieces.every((piece) => {
      const at = text.slice(end, end + LONGEST_VALUE + piece.length).indexOf(piece);
      end += at + piece.length;
      return at >= 0;
    });
    if (fits) return { start, end };
    start = text.indexOf(pieces[0]!, start + 1);
  }
  return undefined;
}

/** Unicode's classes take milliseconds to compile, and most messages do without them. */
function lettersIn(text: string): number {
  return text.match(/[^\0-~]/.test(text) ? /\p{L}/gu : /[a-z]/gi)?.length ?? 0;
}

/** What a format string prints whatever its values are. */
const fixedTextOf = remembering(REMEMBERED_LITERALS, (literal) => {
  const pieces = literal
    .split(PLACEHOLDER)
    .filter((piece) => lettersIn(piece) > 0)
    .map((piece) => piece.replace(/^[\s:.,]+|[\s:.,]+$/g, "").replace(/\s+/g, " "));
  const anchor = pieces.reduce((a, b) => (b.length > a.length ? b : a), "");
  return { pieces, anchor, letters: lettersIn(pieces.join("")) };
});

/** The string literals whose output the report shows. */
export const printedLiterals = oncePer((query: Query): Printed[] => {
  const { literal: searcher } = searchersOf(query);
  const scores = new Float32Array(query.corpus.unitCount);
  for (const { text, counts } of termsOfReport(query.report)) {
    const matches = searcher.match(text);
    addMatches(scores, matches, matches.idf * (counts.log + counts.quoted + counts.title > 0 ? PRINTED_WEIGHT : 1));
  }
  const { text, offsets } = flatten(query);
  const printed: Printed[] = [];
  for (const unit of best(scores, CHECKED_UNITS)) {
    for (const literal of query.corpus.unit(unit).literals) {
      if (literal.length < MIN_LETTERS || !literal.includes(" ")) continue;
      const { pieces, anchor, letters } = fixedTextOf(literal);
      const span = letters >= MIN_LETTERS && text.includes(anchor) ? locate(pieces, text) : undefined;
      if (span) printed.push({ unit, literal, anchor, letters, start: offsets[span.start]!, end: offsets[span.end]! });
    }
  }
  return printed;
});

function printedLabels({ report, labels = [] }: Query): Printed[] {
  return labels.map((use) => {
    const { start, end, letters } = use.label;
    const literal = report.text.slice(start, end);
    return { unit: use.unit, literal, anchor: literal, letters, start, end, use };
  });
}

/** String literals, format strings and translated labels whose output the report shows. */
export const messages: Signal = {
  name: "message",
  absent: "the report shows none of its messages",
  measure(query) {
    const { report, corpus } = query;
    const { values, features } = blankFeatures("unit", ["printed", "asError", "innermost"]);
    const labels = printedLabels(query);
    // A catalogue only stores a text. The code that asks for it prints it.
    const isStored = ({ unit, start, end }: Printed) =>
      isCatalogue(corpus.pathOf(unit)) && labels.some((label) => label.start < end && start < label.end);
    const written = printedLiterals(query);
    const stored = written.filter(isStored);
    const literals = written.filter((printed) => !stored.includes(printed));
    const isNew = ({ unit, start }: Printed) => !literals.some((other) => other.unit === unit && other.start === start);
    const found = [...literals, ...labels.filter(isNew)];
    const shown = [...found, ...stored];
    const printers = new Map<string, Printed[]>();
    for (const printed of found) append(printers, printed.anchor, printed);
    const messageAround = (printed: Printed): Span | undefined =>
      report.messages.find(({ start, end }) => start < printed.end && printed.start < end) ??
      (printed.use?.label.isQuoted && isShort(report) ? printed.use.label : undefined);

    for (const printed of found) {
      const strength = saturate(printed.letters, HALF_LETTERS) / Math.sqrt(printers.get(printed.anchor)!.length);
      values.printed.raise(printed.unit, strength);
      if (messageAround(printed)) values.asError.raise(printed.unit, strength);
    }
    // Errors are wrapped from the left, so the last piece of the first message comes from where the fault arose.
    const inMessages = found.filter(messageAround).sort((a, b) => a.start - b.start);
    const first = inMessages[0] && messageAround(inMessages[0]);
    const innermost = inMessages
      .filter((printed) => messageAround(printed) === first)
      .sort((a, b) => b.end - a.end || b.letters - a.letters)[0];
    const isClear = innermost && printers.get(innermost.anchor)!.every(({ unit }) => unit === innermost.unit);
    if (isClear) values.innermost.set(innermost.unit, 1);
    const margin = isShort(report) ? MARGINS.short : MARGINS.long;
    return {
      features,
      pointer: isClear ? { unit: innermost.unit, margin } : undefined,
      explain(target) {
        const own = shown.filter(({ unit }) => unit === target.unit).sort((a, b) => b.letters - a.letters)[0];
        if (!own) return undefined;
        if (own.use) {
          const reason = `the report shows the label "${excerpt(own.literal)}", whose key ${excerpt(own.use.spelling)} it uses`;
          return { reason, spans: [own], lines: [own.use.line] };
        }
        const reason = `the report shows its message "${excerpt(own.literal)}"`;
        // In the code, escapes and line breaks can stand within a message.
        const [run] = sharedRuns(corpus, target, own.anchor, [{ start: 0, end: own.anchor.length }]);
        return { reason, spans: [own], lines: run?.lines };
      },
    };
  },
};
