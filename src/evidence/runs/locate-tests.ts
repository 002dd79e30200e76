// From a runner's name for a test to its source. Test files are not parsed, so blocks are told by their indentation.
import { oncePer } from "../../base/memo.ts";
import { indentOf, isCode } from "../../code/code-line.ts";
import { modulesOf } from "../../graph/modules.ts";
import { best } from "../../index/bm25.ts";
import type { Corpus } from "../../index/corpus.ts";
import { sourceLines } from "../../index/source-lines.ts";
import type { FailedTest } from "../../report/report.ts";
import { termsOf } from "../../text/terms.ts";
import { locatedFrames } from "../locate-frames.ts";
import { locatePath } from "../locate-path.ts";
import { searchersOf } from "../matches.ts";
import type { Query } from "../query.ts";
import type { LocatedTest } from "./facts.ts";

/** This many failures, spread over the log, stand for all. */
const MAX_TESTS = 16;
/** A name that more files than this hold leads to the likeliest of them only. */
const MAX_FILES = 3;
const SEARCHED_FILES = 30;
const MAX_BLOCK_LINES = 300;
const MAX_LINE = 400;

const DEFINITION =
  /\b(?:def|fn|func|fun|function|class)\s+(?:\([^)]*\)\s*)?(?:`([^`]+)`|([\w$]+))|^\s*(?:(?:public|private|protected|internal|static|async)\s+)*(?!return|new|await|throw|else)[\w<>[\],]+\s+([\w$]+)\([^;]*$|^\s*(?:const|let|var)\s+([\w$]+)\s*=|\b(?:let!?|subject)\(:(\w+)/;
const SET_UP =
  /^\s*(?:def (?:set_?[uU]p|setup_method)\b|(?:\w+ )*(?:void|function|fun) [sS]et[uU]p\(|before(?:Each|All)?\b|@Before|\[SetUp)/;
const TITLE = /["'`]((?:\\.|[^\\"'`]|["'`](?![,)\s]|$))+)["'`]/;
const OPENS_TEST =
  /\b(?:it|test|specify|scenario|example|describe|context|suite|DisplayName|Run)\b[\w.]*(?:\(.*\))?[ (]|^\s*\]?\)\(/;
/** Lines at the block's own depth that only continue its head. */
const CONTINUES = /^\s*(?:[)\]].*[:{(,]$|\{|def |public |void |fun )/;

/** The index after the last line of the block that starts at `start`. */
function blockEnd(lines: readonly string[], start: number): number {
  const depth = indentOf(lines[start]!);
  let [end, inString] = [start + 1, false];
  for (; end < Math.min(lines.length, start + MAX_BLOCK_LINES); end++) {
    const line = lines[end]!;
    const isHead = CONTINUES.test(line) && (!/^\s*\w/.test(line) || /^\s*[@[]/.test(lines[end - 1]!));
    if (!inString && isCode(line) && indentOf(line) <= depth && !isHead) break;
    if ((line.match(/"""|'''|`/g)?.length ?? 0) % 2 === 1) inString = !inString;
  }
  return end;
}

/** Decorators hold a test's cases. */
function blockStart(lines: readonly string[], header: number): number {
  const depth = indentOf(lines[header]!);
  let start = header;
  for (let at = header - 1; at >= Math.max(0, header - MAX_BLOCK_LINES); at--) {
    if (indentOf(lines[at]!) > depth || /^\s*[)\]]+$/.test(lines[at]!)) continue;
    if (!/^\s*(?:@|#?\[)/.test(lines[at]!)) break;
    start = at;
  }
  return start;
}

/** The indices of the lines that define a name, that give a title, and that set tests up. */
const outlineOf = oncePer((lines: readonly string[]) => {
  const outline = { named: [] as [string, number][], titled: [] as [string, number][], setUps: [] as number[] };
  for (const [index, whole] of lines.entries()) {
    const line = whole.slice(0, MAX_LINE);
    const name = DEFINITION.exec(line)?.slice(1).find(Boolean);
    const opens = OPENS_TEST.test(line) || /\b(?:it|test)\($/.test(lines[index - 1] ?? "");
    const title = opens ? TITLE.exec(line)?.[1]?.replace(/\\(.)/g, "$1") : undefined;
    if (name) outline.named.push([name, index]);
    if (title) outline.titled.push([title, index]);
    if (SET_UP.test(line)) outline.setUps.push(index);
  }
  return outline;
});

/** Whether a printed title comes from a written one, which may hold placeholders or follow its suites' titles. */
function fitsTitle(printed: string, written: string): boolean {
  const pieces = written.split(/%[a-z#]|[$#]\{[^}]*\}|\$\w+/);
  if (pieces.length === 1) return printed === written || printed.endsWith(` ${written}`);
  return pieces.join("").trim().length > 3 && pieces.every((piece) => printed.includes(piece));
}

/** The line that opens a test; for one that is made at run time, that of the innermost suite that is written out. */
function headerOf(lines: readonly string[], { names, line }: FailedTest): number | undefined {
  const { named, titled } = outlineOf(lines);
  const linesOf = (name: string) =>
    [...named.filter(([own]) => own === name), ...titled.filter(([title]) => fitsTitle(name, title))]
      .sort(([a], [b]) => b.length - a.length)
      .map(([, index]) => index);
  let header: number | undefined;
  for (const name of names) {
    const found = linesOf(name);
    header = found.find((index) => index > (header ?? -1)) ?? found[0] ?? header;
  }
  return header ?? (line && line <= lines.length ? line - 1 : undefined);
}

function holdsTests(corpus: Corpus, file: number): boolean {
  return corpus.files[file]!.role === "test" || corpus.unitsOf(file).some((unit) => corpus.isInlineTest(unit));
}

/** By the path, else by a module or class in the name, else by the name's words. */
function filesFor(query: Query, { path, names }: FailedTest): number[] {
  const { corpus } = query;
  if (path) return locatePath(corpus, path).files.slice(0, MAX_FILES);
  const accept = (file: number) => holdsTests(corpus, file);
  const modules = names.map((_, i) => modulesOf(corpus).match(names.slice(0, i + 1), accept));
  const byModule = modules.toSorted((a, b) => a.shared - b.shared).at(-1)?.files ?? [];
  // A file that its folders name too is sure.
  if (modules.some(({ shared }) => shared > 1)) return byModule.slice(0, MAX_FILES);
  const { file: searcher } = searchersOf(query);
  const scores = new Float32Array(corpus.files.length);
  for (const term of new Set(termsOf(names.join(" ")))) {
    const { members, idf } = searcher.match(term);
    for (let i = 0; i < members.length; i++) scores[members[i]!]! += idf;
  }
  // A Go test's name holds its package's folders.
  const rate = (file: number) =>
    scores[file]! + Number(`/${modulesOf(corpus).folderOf(file)}`.endsWith(`/${names.at(-2)}`));
  const byWords = best(scores, SEARCHED_FILES)
    .filter(accept)
    .sort((a, b) => rate(b) - rate(a));
  const framed = locatedFrames(query).flatMap(({ file }) => (byWords.includes(file) ? file : []));
  return [...new Set([...byModule.slice(0, MAX_FILES), ...byWords.slice(0, MAX_FILES), ...framed.slice(0, 1)])];
}

const textOf = (lines: readonly string[], start: number, end: number) =>
  lines
    .slice(start, end)
    .filter(isCode)
    .map((line) => line.slice(0, MAX_LINE))
    .join("\n");

/** The set-up above a test, and the definitions in its file that it or they name. */
function helpersOf(lines: readonly string[], start: number, end: number): string {
  const { named, setUps } = outlineOf(lines);
  const textAt = (index: number) => textOf(lines, index, blockEnd(lines, index));
  const depth = indentOf(lines[start]!);
  const setUp = setUps.findLast((index) => index < start && indentOf(lines[index]!) <= depth);
  const prepared = setUp === undefined ? "" : textAt(setUp);
  const used = new Set(`${textOf(lines, start, end)}\n${prepared}`.match(/[\w$]+/g));
  const helpers = named.filter(
    ([name, index]) => used.has(name) && (index < start || index >= end) && indentOf(lines[index]!) <= depth,
  );
  return [prepared, ...new Map(helpers.map(([name, index]) => [name, textAt(index)])).values()].join("\n");
}

/** The report's failed tests that are in the repository, each once. */
export async function locateTests(query: Query): Promise<LocatedTest[]> {
  const { failures } = query.report;
  // pytest names each failure twice, and the time with its path is the surer.
  const withPaths = failures.filter(({ path }) => path);
  const all = withPaths.length > 0 ? withPaths : failures;
  const stride = Math.max(1, all.length / MAX_TESTS);
  const sample = all.filter((_, i) => Math.floor(i / stride) !== Math.floor((i - 1) / stride));
  const candidates = sample.map((failure) => filesFor(query, failure));
  const linesOf = await sourceLines(query.corpus, candidates.flat());

  const tests = new Map<string, LocatedTest>();
  for (const [i, failure] of sample.entries()) {
    const found = candidates[i]!.flatMap((file) => {
      const lines = linesOf.get(file)!;
      const header = failure.names.length > 0 ? headerOf(lines, failure) : 0;
      if (header === undefined || lines.length === 0) return [];
      const own = failure.names.at(-1) ?? "";
      const isExact =
        lines[header]!.includes(own) ||
        outlineOf(lines).titled.some(([title, at]) => at === header && fitsTitle(own, title));
      return { file, lines, header, isExact };
    });
    const chosen = found.find(({ isExact }) => isExact) ?? found[0];
    if (!chosen) continue;
    const { file, lines, header } = chosen;
    const [start, end] =
      failure.names.length > 0 ? [blockStart(lines, header), blockEnd(lines, header)] : [0, MAX_BLOCK_LINES];
    const failing = locatedFrames(query).flatMap(({ file: framed, frame: { line = 0 } }) =>
      framed === file && line > start && line <= end ? textOf(lines, line - 1, line) : [],
    );
    tests.set(`${file}:${header}`, {
      span: { start: failure.start, end: failure.end },
      name: failure.names.at(-1) ?? query.corpus.files[file]!.path,
      file,
      body: textOf(lines, start, end),
      helpers: helpersOf(lines, start, end),
      failingLines: failing.join("\n"),
    });
  }
  return [...tests.values()];
}
