import { lastName } from "../../text/names.ts";
import type { Span } from "../../text/span.ts";
import type { Findings } from "../findings.ts";
import { levelsUp } from "../names.ts";

/** An import, perhaps after the head of a block on the same line. */
const START = /(?:(?:if|elif|else|try|except|finally)\b[^:\n"']*:[ \t]*)?(?=(?:import|from)\b)/y;
const GAP = /(?:#.*|[\s\\])+/g;
const IMPORT = /^(?:from\b([. ]*)([^ .][^ ]* )??)?import\b(.*)/;
/** A dotted name, and what it is imported as. */
const NAME = /([^ ,()*]+)(?: as ([^ ,()]+))?/g;

function readImport(text: string, found: Findings): void {
  const [, dots, module = "", list] = IMPORT.exec(text.trim()) ?? [];
  if (list === undefined) return;
  const names = Array.from(list.matchAll(NAME), (match) => ({ name: match[1]!, alias: match[2] }));
  if (dots === undefined) {
    // Calls keep the last name of their receiver, so `import a.b` is used as `b`.
    for (const { name, alias } of names) found.import(name.replaceAll(".", "/"), "*", alias ?? lastName(name));
  } else if (module.trim() !== "__future__") {
    const levels = dots.replaceAll(" ", "").length;
    const from = (levels > 0 ? levelsUp(levels - 1) : "") + module.trim().replaceAll(".", "/");
    for (const { name, alias } of names) found.import(from, name, alias);
    if (names.length === 0) found.import(from);
  }
}

/** Notes what a logical line imports, if it is an import. */
export function readImports(code: string, { start, end }: Span, found: Findings): void {
  START.lastIndex = start;
  if (!START.test(code)) return;
  for (const text of code.slice(START.lastIndex, end).replace(GAP, " ").split(";")) readImport(text, found);
}
