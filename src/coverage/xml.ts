import { Parser } from "htmlparser2";
import { WherefixError } from "../base/errors.ts";
import { remember } from "../base/memo.ts";
import { type FileCoverage, fileCoverage, markLine } from "./coverage.ts";

type Attributes = Readonly<Record<string, string | undefined>>;
type Files = Map<string, FileCoverage>;

/** The parser's work for each tag grows with the depth, and both formats stay far below this. */
const MAX_DEPTH = 100;

/** Names are relative to one of the `<source>` folders. A method's first line is that of its body, not of its name. */
function coberturaReader(files: Files) {
  let file: FileCoverage | undefined;
  return (tag: string, { filename, number, hits }: Attributes) => {
    if (tag === "class" && filename) file = remember(files, filename, fileCoverage);
    if (tag === "line" && file) markLine(file, Number(number), Number(hits) > 0);
  };
}

/** `ci` counts a line's instructions that ran. */
function jacocoReader(files: Files) {
  let folder = "";
  let file: FileCoverage | undefined;
  return (tag: string, { name, nr, ci }: Attributes) => {
    if (tag === "package") folder = name ? `${name}/` : "";
    if (tag === "sourcefile") file = remember(files, folder + name, fileCoverage);
    if (tag === "line" && file) markLine(file, Number(nr), Number(ci) > 0);
  };
}

const READERS = new Map([
  ["coverage", coberturaReader],
  ["report", jacocoReader],
]);

/** Cobertura's or JaCoCo's XML. */
export function readXmlCoverage(text: string, subject: string): FileCoverage[] {
  const files: Files = new Map();
  let read: ((tag: string, attributes: Attributes) => void) | undefined;
  let depth = 0;
  new Parser(
    {
      onopentag(tag, attributes) {
        if (depth === 0) read = READERS.get(tag)?.(files);
        if (++depth > MAX_DEPTH) throw new WherefixError("too-large", `${subject} nests more than ${MAX_DEPTH} deep.`);
        read?.(tag, attributes);
      },
      onclosetag: () => depth--,
    },
    { xmlMode: true },
  ).end(text);
  return [...files.values()];
}
