// Grammars and makefiles: a rule starts at the margin with its name, and runs up to the next.
import type { Span } from "../../text/span.ts";
import type { Findings } from "../findings.ts";
import { indentsIn, linesOf, readExpressions } from "./scan.ts";
import { readDefinitions } from "./source.ts";

/** The name, perhaps with a type or a label, and then the mark of yacc, ANTLR, BNF, a PEG or ungrammar. */
const PRODUCTION =
  /^(?:fragment |pub )?[?!<]?([A-Za-z_][\w-]*)>?(?:\s*(?:\[[^\]]*\]|\(memo\)|"[^"]*"))*\s*(?:::=|<-|=|:(?!:))/;
/** A target, or a variable. Those that start with a dot are directives. */
const TARGET = /^(?:(?:export|override) +)?(?:define +([\w.-]+)|([\w$%(][\w$%(){}./-]*)[^:=#]*(?::|=))/;

function readRules(found: Findings, span: Span, nameAt: (line: number, head: string) => string | undefined): void {
  const { lines } = found;
  const indents = indentsIn(found, span);
  let rule: { kind: "rule"; name: string; first: number; last: number } | undefined;
  found.section({ ...span, kind: "rule", name: "" });
  for (const [line, head] of linesOf(found, indents)) {
    const name = indents[line] === 0 ? nameAt(line, head) : undefined;
    if (name) {
      rule = { kind: "rule", name, first: line, last: line };
      found.sections.push(rule);
      found.note("defines", lines.startOf(line), name);
    } else if (indents[line] === 0 && !/^(?:[|;:{}/)]|endef)/.test(head)) {
      rule = undefined;
    } else if (rule) {
      rule.last = line;
    }
  }
}

export function readGrammar(found: Findings, span: Span): void {
  // The mark may stand on the next line.
  readRules(found, span, (line, head) => PRODUCTION.exec(`${head} ${found.lines.head(line + 1)}`)?.[1]);
  // Around its rules, a grammar may have functions in the parser's language.
  readDefinitions(found, span);
}

export function readMakefile(found: Findings, span: Span): void {
  readRules(found, span, (_, head) => TARGET.exec(head)?.slice(1).find(Boolean));
  readExpressions(found, span);
}
