import type { Span } from "../../text/span.ts";
import { commentPatternOf, commentsIn } from "../comments.ts";
import { Findings } from "../findings.ts";
import { type Format, formatOf } from "../formats.ts";
import { extensionOf, scriptOf } from "../languages.ts";
import { MAX_READ_DATA_LINES, type Outline } from "../outline.ts";
import { assemble } from "../units.ts";
import { readFlatKeys, readNestedKeys } from "./keys.ts";
import { readIndentedMarkup, readMarkup, readXml } from "./markup.ts";
import { readGrammar, readMakefile } from "./rules.ts";
import { readStrings } from "./scan.ts";
import { EQUATION, readDefinitions } from "./source.ts";
import { readSql } from "./sql.ts";
import { readIndentedStylesheet, readStylesheet } from "./stylesheet.ts";

function readPassages(found: Findings, span: Span): void {
  found.section({ ...span, kind: "passage", name: "" });
}

const READERS: Readonly<Record<Format, (found: Findings, span: Span) => void>> = {
  stylesheet: readStylesheet,
  indentedStylesheet: readIndentedStylesheet,
  markup: readMarkup,
  indented: readIndentedMarkup,
  xml: readXml,
  nestedKeys: readNestedKeys,
  flatKeys: readFlatKeys,
  sql: readSql,
  grammar: readGrammar,
  makefile: readMakefile,
  source: readDefinitions,
  equations: (found, span) => readDefinitions(found, span, [EQUATION]),
  text(found, span) {
    readPassages(found, span);
    readStrings(found, span);
  },
};

const DATA_FORMATS: readonly Format[] = ["xml", "nestedKeys", "flatKeys", "text"];

/** Splits a file that no grammar reads into units, by what its path says of it. */
export function outlineOfText(source: string, path: string): Outline {
  const found = new Findings(source);
  const format = !extensionOf(path) && scriptOf(source) ? "source" : formatOf(path);
  const whole = { start: 0, end: source.length };
  if (DATA_FORMATS.includes(format) && found.lines.count > MAX_READ_DATA_LINES) {
    readPassages(found, whole);
  } else {
    for (const comment of commentsIn(source, commentPatternOf(path), whole)) found.comments.push(comment);
    READERS[format](found, whole);
  }
  return assemble(found);
}
