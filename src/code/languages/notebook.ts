import { CELL_MARK, FOLD } from "../../text/notebook.ts";
import type { Span } from "../../text/span.ts";
import { type Embedding, onlySpans } from "../embedding.ts";
import type { LanguageName } from "../languages.ts";
import type { Outline } from "../outline.ts";
import { blank } from "./conditionals.ts";

interface Cell extends Span {
  readonly language: string;
}

const SAME_NAMES =
  "python r julia scala kotlin java javascript typescript go rust ruby lua haskell ocaml swift powershell";

/** The grammar for each language that a kernel may name. */
const KERNELS = new Map<string | undefined, LanguageName>([
  ...SAME_NAMES.split(" ").map((name) => [name, name as LanguageName] as const),
  ["bash", "shell"],
  ["c#", "csharp"],
  ["c++", "cpp"],
]);

/** A cell magic hands its cell to another program, except for these, which run it as usual. */
const FOREIGN_CELL = /^%%(?!time|capture|prun|debug|px|(?:write)?file .*\.py\b|cython)\w/;
/** IPython's magics, shell commands and requests for help, perhaps assigned. `% width` and `!= 0` go on from above. */
const MAGIC =
  /(?=[%!])(?<=^[ \t]*(?:[\w, ]{1,80}= *)?)(?:%{1,2}[a-z]\w*(?= |$)|![^=\s]|! [a-z]).*|^\?{0,2}[\w.]+\?{1,2}$/gm;

function cellsOf(script: string): Cell[] {
  const marks = [...script.matchAll(CELL_MARK)];
  return marks.map(({ 0: mark, 1: language = "python", index }, i) => {
    const text = script.slice(index + mark.length, marks[i + 1]?.index);
    const end = index + mark.length + text.trimEnd().length;
    return { start: end - text.trim().length, end, language };
  });
}

const unfolded = (script: string) => script.replaceAll(FOLD, "\n");

/** Takes what `notebookAsScript` gives. Its outline has a line for each fold, until it is `folded`. */
export function notebook(script: string): Embedding {
  const cells = cellsOf(unfolded(script));
  const source = onlySpans(unfolded(script), cells);
  const kernel = cells.find(({ language }) => language !== "markdown")?.language;
  const code = onlySpans(
    source,
    cells.filter(({ start, end, language }) => language === kernel && !FOREIGN_CELL.test(source.slice(start, end))),
  );
  return {
    source,
    language: KERNELS.get(kernel),
    // A name stays in a magic's place, so that its block is not left empty.
    code: kernel === "python" ? code.replace(MAGIC, (magic) => `_${blank(magic.slice(1))}`) : code,
    readRest(found) {
      for (const [i, { start, end, language }] of cells.entries()) {
        if (start === end) continue;
        found.section({ kind: "cell", name: `cell ${i + 1}`, start, end, alone: true });
        if (language === "markdown") found.comments.push({ start, end });
      }
    },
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
  return { ...outline, units, unfolded: { text: unfolded(script), units: outline.units } };
}
