import { skipSpaceBack } from "../names.ts";
import { blank, NOT_CODE } from "./conditionals.ts";

/** Capitals, or the lower-case names that projects give to attributes. */
const MACRO = String.raw`(?:_{0,2}[A-Z][A-Z\d_]{2,80}|[a-z_]{1,40}_(?:inline|unused|constexpr|pure|noexcept|deprecated)|__(?:init|exit|cold|global__|device__|host__))\b`;
const KEYWORD = String.raw`(?:static|inline|extern|constexpr|virtual|explicit|friend|template|typedef|using|namespace|class|struct|enum|union|unsigned|void|auto|operator|public|private|protected|if|for|while|return|switch|try)\b`;
/** No function has numbers for parameters, so `printflike(1, 2)` before a name is an attribute. */
const NUMBERED = String.raw`\w{1,40}(?=\(\d[\d, ]{0,12}\)\s{1,40}\w)`;
const SUSPECT = new RegExp(
  String.raw`\b(?:${MACRO}|${NUMBERED}|(?:template|typename|decltype|noexcept)\b)|= ?\{\}`,
  "g",
);

/** What follows a macro that decorates a declaration. */
const CLASS_NAME = /\s+(?!final\b)\w+\s*(?:[:{<]|final\b)/y;
const DECLARATION = new RegExp(String.raw`\s+(?:${KEYWORD}|~|\[\[|\w[\w:]*(?:<|[\s*&]+[\w~]))`, "y");
const BODY = new RegExp(String.raw`\s*(?:[{:;=]|->|override\b|${MACRO})`, "y");
const NEXT_LINE = new RegExp(String.raw`[ \t\r]*\n\s*(?:\}|$|\w[\w:~]*\s*\(|${MACRO})`, "y");
const LABEL = /:[ \t\r]*\n/y;
/** These never stand for a type, so they go even before a constructor. */
const SPECIFIER = /^\w*(?:inline\b|constexpr|explicit|nodiscard|\([\d, ]+\))/i;
const BEFORE_BODY = /(?:\)\s*(?:(?:const|noexcept|override|final|mutable|try|&)\s*)*(?:->[^;{}]*)?|[};])$/;

/** Brackets are matched no further, so that unclosed ones take linear time. */
const MAX_BRACKETED_LENGTH = 2000;
/** Room for the qualifiers and the return type between parameters and a body. */
const MAX_TAIL_LENGTH = 200;

function matchAt(pattern: RegExp, code: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(code)?.[0];
}

/** The offset after the brackets that open at `start` or after one space, else `start`. */
function skipBrackets(code: string, start: number, opener: "(" | "<"): number {
  const first = code[start] === " " ? start + 1 : start;
  if (code[first] !== opener) return start;
  let round = 0;
  let angle = 0;
  for (let at = first; at < first + MAX_BRACKETED_LENGTH && code[at] !== ";"; at++) {
    const character = code[at];
    if (character === "(") round++;
    else if (character === ")") round--;
    else if (round === 0 && character === "<") angle++;
    else if (round === 0 && character === ">") angle--;
    if (round === 0 && angle === 0) return at + 1;
  }
  return start;
}

/** Where a macro ends if it only decorates, as in `class API Queue`, `size() NOEXCEPT {` or `INLINE int size(`. */
function decorationEnd(code: string, start: number, nameEnd: number): number | undefined {
  const gapStart = skipSpaceBack(code, start);
  const before = code.slice(Math.max(0, gapStart - 12), gapStart);
  if (/(?:[.,(=|?+-]|->|::|\b(?:case|return))$/.test(before)) return undefined;
  const end = skipBrackets(code, nameEnd, "(");
  const follows = (pattern: RegExp) => matchAt(pattern, code, end) !== undefined;
  if (/\b(?:class|struct)$/.test(before)) return follows(CLASS_NAME) ? end : undefined;
  if (follows(DECLARATION) || (SPECIFIER.test(code.slice(start, end)) && follows(/\s+\w/y))) return end;
  if (/\)\s*(?:const|noexcept)?$/.test(before) && follows(BODY) && code[end] !== ";") return end;
  if (!/(?:^|[;{}>:A-Z])$/.test(before) || (gapStart > 0 && !code.slice(gapStart, start).includes("\n")))
    return undefined;
  return follows(NEXT_LINE) ? end : follows(LABEL) ? end + 1 : undefined;
}

/** What to write in place of the text from `start` up to an offset; the rest of that text becomes blank. */
function simpler(code: string, word: string, start: number): [end: number, text: string] | undefined {
  const wordEnd = start + word.length;
  const isMember = /(?:\.|->|::)$/.test(code.slice(Math.max(0, start - 2), start));
  switch (word) {
    case "template":
      return isMember ? [wordEnd, ""] : [skipBrackets(code, wordEnd, "<"), "template<>"];
    case "typename":
      return [wordEnd, ""];
    case "decltype":
      return [skipBrackets(code, wordEnd, "("), "decltyp_"];
    case "noexcept":
      return [skipBrackets(code, wordEnd, "("), word];
    case "={}":
    case "= {}":
      return [wordEnd, "=0"];
    default: {
      const end = decorationEnd(code, start, wordEnd);
      return end === undefined ? undefined : [end, ""];
    }
  }
}

/** Empties the braces of every function, so that nothing in a body can hide where it ends. */
function hollow(source: string): string {
  let result = "";
  let at = 0;
  let bodyStart = 0;
  let depth = 0;
  const code = codeOf(source);
  for (const { 0: brace, index } of code.matchAll(/[{}]/g)) {
    if (depth > 0) {
      depth += brace === "{" ? 1 : -1;
      if (depth > 0) continue;
      result += source.slice(at, bodyStart) + blank(source.slice(bodyStart, index));
      at = index;
    } else if (brace === "{") {
      const headEnd = skipSpaceBack(code, index);
      depth = Number(BEFORE_BODY.test(code.slice(Math.max(0, headEnd - MAX_TAIL_LENGTH), headEnd)));
      bodyStart = index + 1;
    }
  }
  return result + source.slice(at);
}

const codeOf = (source: string) =>
  source.replace(NOT_CODE, (text) => (/^["'R]/.test(text) ? "0".repeat(text.length) : blank(text)));

function plainDeclarations(source: string): string {
  const code = codeOf(source);
  let result = "";
  let at = 0;
  for (const { 0: word, index } of code.matchAll(SUSPECT)) {
    const [end, text] = (index >= at && simpler(code, word, index)) || [];
    if (end === undefined || index + text!.length > end) continue;
    result += source.slice(at, index) + text + blank(source.slice(index + text!.length, end));
    at = end;
  }
  return result + source.slice(at);
}

/**
 * Leaves the grammars only the skeleton of a file. Macros around declarations would read as types and names, and one
 * misread expression in a template's head or a function's body can swallow the rest of a class.
 */
export const simplify = (source: string) => hollow(plainDeclarations(source));
