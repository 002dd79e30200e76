// Tells prose, code and output apart, among the lines that no trace, diff or rule of noise has claimed.
import { type Line, runs } from "./lines.ts";
import { anyOf } from "./rewrite.ts";

const OUTPUT_LANGUAGE =
  /^(?:te?xt|plain(?:text)?|none|logs?|output|console|shell|sh|bash|zsh|terminal|cmd|powershell)?$/;
const PROMPT = /^(?:>>>|In ?\[\d*\]:|\.{3,4}:|irb\S*>|\(Pdb\)|scala>|jshell>)(?: |$)/;

const CODE = anyOf([
  /^> {3,}\S/,
  /^(?:from [\w.]+ import |import (?:static )?[\w.*]+(?: as \w+|(?:, [\w.]+)*);?$|import .* from ["']|#include ?[<"]|package [\w.]+;?$|use [\w:]+(?:::\{|;)|require[ (]["'])/,
  /^(?:(?:async |pub |export |default )*(?:def|fn|func|function|fun) [\w(]\S*.*[(:{]|(?:class|struct|interface|enum|impl|trait) \w+(?:[(<:]| [{<:]| extends | implements | for |$))/,
  /^(?:const|let|var|val) (?:mut )?[\w{[$].*=|^(?:public|private|protected|static) .*[({;=]|^@[\w.]+(?:\(|$)/,
  /^[\w$.[\]"']+(?:, ?\w+)* ?(?:[-+*/|:]?=) ?[^\s=]|^(?:await |return |new |assert |raise |throw |\.)?[\w$.:>!-]+\(.*[(),;{]$|^assert \S/,
  /^(?:if|elif|for|while|with|except) .*[=(<>[].*:$|^for \w+ in \S+:$|^(?:else|try|finally):$|\{$|^[}\])]|[)\]\w"];$|^\/[/*]|^<\/?[\w:-]+(?:>| [\w:-]+=|\/>)/,
]);

const OUTPUT = anyOf([
  /^(?:time|ts|level)=\S.* msg=|^\{".*"(?:level|severity)":/,
  /^\[?\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:|^\[?\d\d:\d\d:\d\d|^\[?(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|SEVERE|CRITICAL)\b[\]: ]|^[IWEF]\d{4} \d\d:/,
  /^(?:\$ |PS [A-Z]:\\|[A-Z]:\\\S*>|\w+@[\w.-]+:\S*[$#] )|^Out ?\[\d+\]:|^E {3}|^(?:FAILED|FAIL|--- FAIL:)\s|^npm (?:ERR!|error)|^==\d+==|^[=_-]{4,} .* [=_-]{4,}$/,
  /^SUMMARY: \w+Sanitizer|^0x[\da-f]+ is located |^thread .* panicked|^Program (?:received|terminated with) signal|^\(gdb\) /,
  /^(?:Uncaught |\| +|Caused by: )?[\w$.]*(?:Error|Exception|Warning): |^(?:error|warning|panic|fatal error)(?:\[\w+\])?: |^Exception in thread |^Traceback \(most/,
]);

/** Six plain words in a row, or the first words of a sentence. */
const SENTENCE = /(?:\b[a-z]+,? ){6}|^[A-Z][a-z]* (?:[a-z]+ ){3}/;
const LIST_ITEM = /^(?:[-*+]|\d+[.)]) /;
const NAMES_ERROR = /^[\w$.]*(?:Error|Exception|Warning|error|panic): |^\[?(?:ERROR|WARN|FATAL)/;
const MAX_TITLE = 250;
/** As in Markdown. */
const BLOCK_INDENT = 4;
/** A block is code if at least this share of its lines look like it. */
const CODE_SHARE = 1 / 4;

const isIndented = ({ indent }: Line) => indent >= BLOCK_INDENT;
const isCode = ({ text }: Line) => PROMPT.test(text) || CODE.test(text.trim());

/** `wasStamped`: whether cleaning took a log's prefix from the line. */
export function classify(lines: readonly Line[], wasStamped: (line: Line) => boolean): void {
  const together = (previous: Line, line: Line) =>
    previous.block === line.block && (line.block !== undefined || (isIndented(previous) && isIndented(line)));
  let previous: Line | undefined;
  for (const run of runs(lines, together)) {
    const first = run[0]!;
    const open = run.filter(({ kind }) => !kind);
    const inList = previous?.kind === "prose" && (!first.afterBlank || LIST_ITEM.test(previous.text));
    if (first.block || (isIndented(first) && previous && !inList && !LIST_ITEM.test(first.text))) {
      classifyVerbatim(open, first.block?.language ?? "", !first.block && previous?.kind === "code");
    } else {
      for (const line of open) line.kind = wasStamped(line) ? "log" : looseKind(line, previous);
    }
    previous = run.at(-1);
  }
}

function classifyVerbatim(lines: readonly Line[], language: string, continuesCode: boolean): void {
  const isSession = lines.some(({ text }) => PROMPT.test(text));
  const holdsCode =
    continuesCode || !OUTPUT_LANGUAGE.test(language) || lines.filter(isCode).length >= CODE_SHARE * lines.length;
  for (const line of lines) {
    if (isSession) line.kind = isCode(line) || line.text.startsWith("... ") ? "code" : "log";
    else if (OUTPUT.test(line.text)) line.kind = "log";
    else line.kind = holdsCode ? "code" : "log";
  }
}

function looseKind(line: Line, previous: Line | undefined): "prose" | "code" | "log" {
  if (OUTPUT.test(line.text)) return "log";
  if (PROMPT.test(line.text)) return "code";
  if (SENTENCE.test(line.text.replace(/"[^"]*"|(?:#|\/\/) .*/g, ""))) return "prose";
  if (isCode(line)) return "code";
  if (!previous || line.afterBlank || previous.block) return "prose";
  if (PROMPT.test(previous.text)) return line.text.startsWith("... ") ? "code" : "log";
  return previous.kind === "log" || (previous.kind === "code" && line.indent > 0) ? previous.kind : "prose";
}

/** Makes the first line the title, unless the report starts with something pasted. A long one is split. */
export function markTitle(lines: Line[], wasStamped: (line: Line) => boolean): void {
  const [first, second] = lines;
  if (!first || first.block || first.located || first.kind === "noise" || wasStamped(first)) return;
  // An error's line makes a good title, unless more output follows at once.
  const logFollows = second && !second.afterBlank && (second.located || OUTPUT.test(second.text));
  if (NAMES_ERROR.test(first.text) ? logFollows : first.kind || OUTPUT.test(first.text)) return;
  if (PROMPT.test(first.text)) return;
  if (first.text.length > MAX_TITLE && first.holes.length === 0) {
    const opening = first.text.slice(0, MAX_TITLE);
    const cut = opening.search(/[.!?] |[。！？]/) + 1 || opening.lastIndexOf(" ") + 1 || MAX_TITLE;
    const [text, rest] = [opening.slice(0, cut).trimEnd(), first.text.slice(cut).trimStart()];
    lines.splice(
      0,
      1,
      { ...first, text, end: first.start + text.length },
      { ...first, text: rest, start: first.end - rest.length, afterBlank: false, holes: [] },
    );
  }
  lines[0]!.kind = "title";
}
