// Checks the parsers against Universal Ctags: npm run bench:units -- REPOSITORY...
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { groupBy } from "../src/base/memo.ts";
import type { Corpus } from "../src/index/corpus.ts";
import { lastName } from "../src/text/names.ts";
import { corpusOf } from "./corpus.ts";
import { markdown, type Row } from "./table.ts";
import { run } from "./timing.ts";

interface Tag {
  readonly name: string;
  readonly path: string;
  readonly line: number;
  readonly kind: string;
  readonly language: string;
}

const OUTCOMES = ["A unit of that name", "Inside another function", "Missed"] as const;
interface Check {
  readonly language: string;
  readonly outcome: (typeof OUTCOMES)[number];
}

function tagsOf(paths: readonly string[]): Tag[] {
  const words = ["ctags", "--output-format=json", "--fields=+nKl", "--extras=-{anonymous}", "--sort=no", "-L", "-"];
  const lines = run({ words, input: paths.join("\n") }).output.split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

const WITHOUT_DECLARATIONS = /^(?:Ruby|Elixir|Lua|Sh|R|Julia|OCaml|Haskell|PowerShell)$/;

/** Ctags also lists lambdas and declarations without a body, which are no units. */
function isFunction({ kind, name, language, line, path }: Tag, lines: readonly string[]): boolean {
  const kinds = language === "Python" ? /^(?:function|member)$/ : /^(?:function|func|method|singletonMethod)$/;
  if (!kinds.test(kind)) return false;
  if (language === "Kotlin")
    return new RegExp(`\\bfun\\b.*\\b${name.replace(/\W/g, ".")}\\(`).test(lines[line - 1] ?? "");
  // Cython declares C functions without a body, mostly in .pxd files.
  if (language === "Python") return !path.endsWith(".pxd") && !/^[^:]*\)[\w *?+-]*$/.test(lines[line - 1] ?? "");
  const bodiless = language === "C#" ? /^[^{=]*;/ : /^[^{]*;/;
  return WITHOUT_DECLARATIONS.test(language) || !bodiless.test(lines.slice(line - 1, line + 20).join("\n"));
}

function outcomeOf(corpus: Corpus, file: number, { name: written, line, language }: Tag): Check["outcome"] {
  // Ctags gives a whole selector in Objective-C, and `Class:method` in Lua.
  const name =
    language === "ObjectiveC" ? written.split(":")[0]! : language === "Lua" ? written.replace(/.*:/, "") : written;
  const place = corpus.unitAt(file, line)!;
  const unit = corpus.functionOf(place) ?? place;
  const letters = (text: string) => lastName(text).replace(/\W/g, "");
  if (letters(corpus.unit(unit).name) === letters(name)) return "A unit of that name";
  return corpus.isFunction(unit) ? "Inside another function" : "Missed";
}

async function check(repository: string, scratch: string): Promise<Check[]> {
  const corpus = await corpusOf(repository, join(scratch, "cache"));
  const files = [...corpus.files.keys()].filter((file) => corpus.listOf(file) && corpus.files[file]!.language);
  const copies = new Map<string, { file: number; lines: string[] }>();
  for (const [i, text = ""] of (await corpus.source(files)).entries()) {
    const copy = join(scratch, `${i}-${basename(corpus.files[files[i]!]!.path)}`);
    writeFileSync(copy, text);
    copies.set(copy, { file: files[i]!, lines: text.split("\n") });
  }
  return tagsOf([...copies.keys()]).flatMap((tag) => {
    const { file, lines } = copies.get(tag.path)!;
    const language = corpus.files[file]!.language!;
    return isFunction(tag, lines) ? { language, outcome: outcomeOf(corpus, file, tag) } : [];
  });
}

function rowOf([language, checks]: [string, Check[]]): Row {
  const cells: Record<string, string> = { Language: language, Functions: checks.length.toLocaleString("en-US") };
  for (const outcome of OUTCOMES) {
    const found = checks.filter((one) => one.outcome === outcome).length;
    cells[outcome] = `${((100 * found) / checks.length).toFixed(1)}%`;
  }
  return { table: "The functions that Ctags finds", cells };
}

const scratch = mkdtempSync(join(tmpdir(), "wherefix-units-"));
try {
  const checks: Check[][] = [];
  for (const repository of process.argv.slice(2)) checks.push(await check(repository, scratch));
  console.log(markdown([...groupBy(checks.flat(), ({ language }) => language)].map(rowOf)));
} finally {
  rmSync(scratch, { recursive: true });
}
