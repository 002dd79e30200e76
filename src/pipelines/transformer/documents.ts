// What the pipelines with a transformer share: the texts that it reads, its batches and its cached scores.
import type { Unit } from "../../code/outline.ts";
import type { Corpus } from "../../index/corpus.ts";

/** Sources are read this many files at a time, which bounds the memory that they take. */
const FILES_AT_ONCE = 500;
const PYTHON_DEFINITION = /^\s*(async\s+)?def\s/;

/** The text that a model reads for each function; nothing for one whose file changed since it was listed. */
export async function documentsOf(corpus: Corpus, units: readonly number[]): Promise<(string | undefined)[]> {
  const documents = new Map<number, string>();
  const wanted = new Set(units);
  const files = [...new Set(units.map((unit) => corpus.fileOf[unit]!))];
  for (let start = 0; start < files.length; start += FILES_AT_ONCE) {
    const some = files.slice(start, start + FILES_AT_ONCE);
    for (const [i, source] of (await corpus.source(some)).entries()) {
      if (source === undefined) continue;
      const { path, language } = corpus.files[some[i]!]!;
      const lines = source.split(/\r?\n/);
      for (const unit of corpus.unitsOf(some[i]!)) {
        if (wanted.has(unit)) documents.set(unit, documentOf(path, corpus.unit(unit), lines, language === "python"));
      }
    }
  }
  return units.map((unit) => documents.get(unit));
}

/**
 * SweRank's format, which its models were trained on: `path/Class/method`, a newline, `class Class:` and at once the
 * source from `def` on. In other languages the comment above a function stands for the docstring.
 */
export function documentOf(
  path: string,
  unit: Pick<Unit, "kind" | "name" | "startLine" | "endLine" | "commentLine">,
  lines: readonly string[],
  isPython: boolean,
): string {
  const names = unit.name.split(".").slice(unit.kind === "method" ? -2 : -1);
  const code = lines.slice((isPython ? unit.startLine : unit.commentLine) - 1, unit.endLine);
  const decorators = isPython ? code.findIndex((line) => PYTHON_DEFINITION.test(line)) : 0;
  const owner = names.length > 1 ? `class ${names[0]}:` : "";
  return `${[path, ...names].join("/")}\n${owner}${code.slice(Math.max(0, decorators)).join("\n")}`;
}
