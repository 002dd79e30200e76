// The names, paths and links in a report's prose and code.
import { formatOf } from "../../code/formats.ts";
import { isCatalogue } from "../../code/resources/names.ts";
import { type Line, matches } from "../lines.ts";
import { MARKUPS } from "../markup/blocks.ts";
import { cleanPath } from "../names.ts";
import type { Mention } from "../report.ts";
import { anyOf } from "../rewrite.ts";
import { lineRange } from "./links.ts";
import { constructedBefore, Receivers } from "./receivers.ts";
import { FILE_EXTENSIONS, KEYWORDS, NOT_NAMES, SELF } from "./vocabulary.ts";

const INLINE_CODE = anyOf(
  MARKUPS.map(({ inlineCode }) => inlineCode),
  "g",
);
const PATH =
  /(?<![\w@~./\\-])((?:[A-Z]:)?[\w@~./\\-]*\w\.([a-z]\w{0,9}))(?![\w(]|\.\w)(?:(?::|#L|\(|,? \(?(?:at |on )?lines? )(\d+)(?:-L?(\d+))?)?/g;
const FOLDERS = /(?<![\w./\\-])[\w.~-]*(?:\/[\w.@-]+){2,}/g;
const FLAG = /(?<![\w-])(?:--[a-zA-Z][\w-]+|[a-z][a-z\d]*(?:-[a-z][a-z\d]*)+(?![\w-]))/g;
const CHAIN =
  /(?<![\w$\u00c0-\u024f])\$?[A-Za-z_][\w$]*(?:(?:\.|::|#|->|\\(?=[A-Z]))[A-Za-z_][\w$]*)*(?![\w\u00c0-\u024f])/g;
const SETTING_OR_CODE = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|^[A-Z]{1,5}\d{3,5}$/;
const CODE_LIKE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|\w_|_\w|\w\w\.\w|\.\w\w/;
const HOST = /\.(?:com|org|net|io|dev|edu|png|jpe?g|gif|zip|gz|csv|pdf|exe|dll|so|jar)$/;
/** Errors that name a member and its class apart. */
const MISSING_MEMBER =
  /'(?<owner>[\w.]+)'(?: object)? has no attribute '(?<member>\w+)'|undefined method [`'](?<method>\w+)[?!]?' for (?:an instance of |class |#<)(?<receiver>[A-Z][\w:]*)|Property '(?<property>\w+)' does not exist on type '(?<type>\w+)/;
const MAX_MENTIONS = 3000;
const MAX_REPEATS = 20;

type Add = (kind: Mention["kind"], text: string, at: number, length: number, more?: Partial<Mention>) => void;

/** Names, paths and flags, from all lines but noise and frames. */
export function readMentions(lines: readonly Line[]): Mention[] {
  const mentions: Mention[] = [];
  const counts = new Map<string, number>();
  const receivers = new Receivers();
  for (const whole of lines) {
    if (whole.kind === "noise" || (whole.located && !whole.remark)) continue;
    const line = whole.remark ? { ...whole, text: whole.remark } : whole;
    const part = line.kind!;
    const quotes = part === "code" ? [] : matches(line.text, INLINE_CODE);
    const isQuoted = (at: number) => quotes.some(({ 0: quote, index }) => index < at && at < index + quote.length);
    const add: Add = (kind, text, at, length, more) => {
      const key = `${part} ${text}`;
      const count = counts.get(key) ?? 0;
      if (count >= MAX_REPEATS) return;
      counts.set(key, count + 1);
      const start = line.start + at;
      mentions.push({ kind, text, part, start, end: start + length, quoted: isQuoted(at), called: false, ...more });
    };
    if (part === "code") receivers.learn(line.text);
    for (const [quote] of quotes) receivers.learn(quote);
    const rest = takeFlags(takePaths(line, add), part === "code", isQuoted, add);
    addNames(rest, line, isQuoted, receivers, add);
    addMissingMember(line.text, add);
  }
  if (mentions.length <= MAX_MENTIONS) return mentions;
  // What people wrote outlasts what they pasted.
  const pastedRank = ({ part }: Mention) => ["code", "log"].indexOf(part);
  return mentions.sort((a, b) => pastedRank(a) - pastedRank(b)).slice(0, MAX_MENTIONS);
}

const blank = (text: string) => " ".repeat(text.length);

/** After a folder, any ending will do that is known as a file's. */
function isFileName(path: string, extension: string): boolean {
  if (FILE_EXTENSIONS.has(extension)) return true;
  return /\w[/\\]/.test(path) && (formatOf(path) !== "text" || isCatalogue(path));
}

/** Adds the paths of a line, and gives the line without them. */
function takePaths({ text, kind }: Line, add: Add): string {
  const rest = !text.includes(".")
    ? text
    : text.replace(PATH, (whole, path: string, extension: string, first, last, at: number) => {
        if (!isFileName(path, extension) || NOT_NAMES.has(path)) return whole;
        // In code, `response.json` and `self.c` are members.
        if (kind === "code" && !/[/\\]/.test(path) && !/["'<\s]/.test(text[at - 1] ?? "")) return whole;
        if (kind === "code" && SELF.has(path.split(".", 1)[0]!)) return whole;
        add("path", cleanPath(path), at, whole.length, lineRange(first, last));
        return blank(whole);
      });
  return kind === "log" && rest.includes("/") ? rest.replace(FOLDERS, blank) : rest;
}

/** Adds options and the names of rules, and gives the line without them. */
function takeFlags(text: string, inCode: boolean, isQuoted: (at: number) => boolean, add: Add): string {
  if (!text.includes("-")) return text;
  return text.replace(FLAG, (flag, at: number) => {
    const isEnclosed = /["'([/=]/.test(text[at - 1] ?? "") && /["')\]:,]|^$/.test(text[at + flag.length] ?? "");
    const isRule = isEnclosed || isQuoted(at) || (!inCode && flag.split("-").length > 2);
    if (!flag.startsWith("--") && !isRule) return flag;
    add("flag", flag, at, flag.length);
    return blank(flag);
  });
}

function addNames(text: string, { kind }: Line, isQuoted: (at: number) => boolean, receivers: Receivers, add: Add) {
  for (const { 0: chain, index: at } of matches(text, CHAIN)) {
    const end = at + chain.length;
    const called = text[end] === "(" && !text.startsWith("(s)", end);
    const asCode = kind === "code" || isQuoted(at);
    const inQuotes = /["']/.test(text[at - 1] ?? "") && text[end] === text[at - 1];
    const isKeywordArgument = text[end] === "=" && text[end + 1] !== "=" && kind !== "log" && chain.length > 1;
    if (!asCode && !called && !inQuotes && !isKeywordArgument && !/[A-Z_.:#>]/.test(chain)) continue;
    const steps = chain.split(/\.|::|#|->|\\|(?<=\w)\$(?=[A-Z])/).map((step) => step.replace(/^\$/, ""));
    if (steps.length > 1 && SELF.has(steps[0]!)) steps.shift();
    const name = steps.join(".");
    const isMember = text[at - 1] === "." && (asCode || called);
    if (!/[A-Za-z]./.test(name) || NOT_NAMES.has(name) || SELF.has(name) || (HOST.test(name) && !called && !asCode))
      continue;
    if (KEYWORDS.has(name) && !isMember && (kind === "code" || !called)) continue;
    if (SETTING_OR_CODE.test(name) || (isKeywordArgument && steps.length === 1)) add("flag", name, at, chain.length);
    if (isKeywordArgument && steps.length === 1 && !CODE_LIKE.test(name)) continue;
    if (!(asCode || called || inQuotes || CODE_LIKE.test(name) || (kind !== "log" && isProperNoun(text, at)))) continue;
    add("name", name, at, chain.length, inQuotes && kind !== "code" ? { called, quoted: true } : { called });
    const owner = isMember && text[at - 2] === ")" ? constructedBefore(text, at - 2) : undefined;
    const fuller = owner ? `${owner}.${name}` : receivers.resolve(steps, text);
    if (fuller && fuller !== name) add("name", fuller, at, chain.length, { called });
  }
}

/** A capitalised word in the middle of a sentence is often a class. */
function isProperNoun(text: string, at: number): boolean {
  return (
    /^[A-Z][a-z]{2}/.test(text.slice(at, at + 3)) &&
    /[a-z,] $|[\u3040-\u9fff] ?$/.test(text.slice(Math.max(0, at - 2), at))
  );
}

function addMissingMember(text: string, add: Add): void {
  const match = text.includes("'") ? MISSING_MEMBER.exec(text) : null;
  if (!match) return;
  const { owner, member, receiver, method, type, property } = match.groups!;
  const name = `${owner ?? receiver ?? type}.${member ?? method ?? property}`.replaceAll("::", ".");
  add("name", name, match.index, match[0].length, { quoted: true });
}
