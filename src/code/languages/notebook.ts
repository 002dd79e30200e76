import { CELL_MARK, FOLD } from "../../text/notebook.ts";
import type { Span } from "../../text/span.ts";
import { type Embedding, onlySpans } from "../embedding.ts";
import { LANGUAGE_NAMES } from "../languages.ts";
import type { Outline } from "../outline.ts";
import { blank } from "./conditionals.ts";

/** With the line that opens it. */
interface Cell extends Span {
  readonly codeStart: number;
  readonly language: string;
}

/** A cell magic hands its cell to another program, except for these, which run it as usual. */
const FOREIGN_CELL = /^\s*%%(?!time|capture|prun|debug|px|(?:write)?file .*\.py\b|cython)\w/;
/** IPython's magics, shell commands and requests for help, perhaps assigned. `% width` and `!= 0` go on from above. */
const MAGIC = /(?<=^[ \t]*(?:[\w, ]{1,80}= *)?)(?:%{1,2}[a-z]\w*(?= |$)|![^=\s]|! [a-z]).*|^\?{0,2}[\w.]+\?{1,2}$/gm;

function cellsOf(script: string): Cell[] {
  const marks = [...script.matchAll(CELL_MARK)];
  return marks.map(({ 0: mark, 1: language = "python", index: start }, i) => ({
    start,
    codeStart: start + mark.length,
    end: marks[i + 1]?.index ?? script.length,
    language,
  }));
}

/** Takes what `notebookAsScript` gives, with line breaks for its folds. */
export function notebook(script: string): Embedding {
  const cells = cellsOf(script);
  const kernel = cells.find(({ language }) => language !== "markdown")?.language;
  const spans = cells.flatMap(({ codeStart: start, end, language }) =>
    language === kernel && !FOREIGN_CELL.test(script.slice(start, end)) ? { start, end } : [],
  );
  const code = onlySpans(script, spans);
  return {
    language: LANGUAGE_NAMES.find((name) => name === (kernel === "bash" ? "shell" : kernel)),
    // A name stays in a magic's place, so that its block is not left empty.
    code: kernel === "python" ? code.replace(MAGIC, (magic) => `_${blank(magic.slice(1))}`) : code,
    readRest() {},
  };
}

/** Gives the units of an unfolded script the lines that they have in the file. */
export function folded(outline: Outline, script: string): Outline {
  if (!script.includes(FOLD)) return outline;
  const realLines = script.split("\n").flatMap((line, i) => line.split(FOLD).map(() => i + 1));
  const real = (line: number) => realLines[line - 1]!;
  const units = outline.units.map((unit) => ({
    ...unit,
    startLine: real(unit.startLine),
    endLine: real(unit.endLine),
    commentLine: real(unit.commentLine),
  }));
  return { ...outline, units };
}
