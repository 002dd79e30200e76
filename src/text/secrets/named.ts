// Secrets that are known by the name that they are given: `password: hunter2`, `API_KEY = "…"`, `<secret>…</secret>`.
import type { Span } from "../span.ts";
import { isSecret, type Secrecy } from "./values.ts";

/**
 * What a value without quotes is. In `settings` and in a `shell` it is text, and in `code` an expression. `prose`, such
 * as a report or a template, mixes them, so there the value itself must tell.
 */
export type AssignmentSyntax = "settings" | "shell" | "code" | "prose";

/** This much of a value, and of the line before its key, decides. It keeps the time linear. */
const REACH = 200;

const KEY_END =
  /(pass(?:word|wd|phrase)?|pwd?|psk|salt|secret|token|key|auth|credentials?)(?:[_.-]?(?:base|data|value|hash|prod|production|dev|staging|test|live))?\d{0,2}/;
const SEPARATORS = [
  // The entries of Kubernetes, Spring and .NET, which give a name and then a value.
  /["']?,?\s{1,40}"?value"?(?:: *|=)/,
  // XML's entries: the name is an attribute or an element, and the value is the text or the next element.
  /(?:"|<\/(?:key|name))>(?:\s{0,40}<(?:value|string)>)?(?=[^<\n]{1,200}<\/)|"?><!\[CDATA\[/,
  // YAML's value on a line of its own.
  /:\r?\n {1,40}(?=[^\s:"'#-][^\s:]{0,200}\r?$)/,
  // The default of a variable in a shell or in Terraform.
  /:-|" \{[^{}]{0,200}?\sdefault *= */,
  // An assignment, perhaps with a type; a comparison; a default.
  /(?:\\?["']\]?|: ?(?:&'static )?[\w.&']{1,20}\??(?= =)| string|\[\d*\])?[ \t]{0,40}(?:=>|[:?+]?=(?!=)|[=!]==?|:(?!:)|\|\||\?\?)[ \t]{0,40}/,
  // The next argument, or the only one.
  /(?:["'], ?|\()(?=["'])/,
  // An element of XML; a macro, a flag or a directive.
  />(?=[^<\n]{1,200}<\/)|[ \t]{1,40}(?=["']|[^\s=]{1,200}(?:$| -))/,
];
const ENTRY = new RegExp(`${KEY_END.source}(${SEPARATORS.map(({ source }) => source).join("|")})`, "gim");

const SURE_KEY =
  /(?:pass(?:word|wd|phrase)|requirepass|psk|(?:db|mysql|smtp|mail|ftp|ldap|bind|admin|root|user)[_.-]?(?:pass|pwd?)|secret|(?:api|secret|private|access|account|signing|encryption|master|licen[cs]e|client|shared|auth)[_.-]?key|(?:api|access|auth|refresh|bearer|bot|secret|private)[_.-]?token)$/i;
/** `GITHUB_TOKEN` and `redisPass` say whose they are. */
const OWNED_KEY =
  /[A-Za-z\d](?:[_-](?:token|TOKEN|PASS|PWD)|Token)$|(?:redis|pg|mongo|sql|proxy|ssh|wifi)[_.-]?(?:[Pp]ass|[Pp]wd?)$/;
/** The tokens of a parser, a language model or a list of pages, and the passes of a compiler or a test. */
const OF_NO_SERVICE =
  /(?:^|[_.-]|(?=[A-Z][a-z]))(?:eo[fls]|bos|pad|unk(?:nown)?|sep(?:arator)?|cls|mask|special|start|begin|end|stop|open|close|next|prev(?:ious)?|first|last|cur(?:rent)?|page|injection|name|keyword|operator|comment|string|text|error|empty|expected|render|status|result)[_.-]?(?:token|pass)$/i;
/** Beside one of these, a bare `pass` is a password, and no test's result. */
const OF_A_LOGIN = /user|login|host|database|(?<![a-z])db|sql|smtp|mail|ftp|ldap|redis|proxy|auth|conf|cfg/i;
/** `db_pass` and `dbPass`, but no `bypass`. */
const OWN_WORD = /(?:^|[_.-])(?:[a-z]+|[A-Z]+)$|[A-Z][a-z]+$/;
/** A setting that says where the secret is, or what to do about it. */
const ABOUT_A_SECRET =
  /public|nopasswd|(?:^|[_.-])(?:from|existing|has|is|use|show|allow|forgot|reset|change|confirm|invalid|label)/i;

/** A conversion of a string, or the line break that a formatter puts before a long one. */
const BEFORE_STRING = /(?:\[\]byte|String::from|Buffer\.from|new String)\(|\(?\r?\n\s{1,40}(?=["'][^"'\n]+["'](?! ?:))/;
const OPENING_QUOTE = new RegExp(
  `(?:${BEFORE_STRING.source})?${/(?:[bruf@L]|u8)?(\\?"(?:"")?|'(?:'')?|`)/.source}`,
  "y",
);
/** The calls that take a setting's name and then its value, or its default. */
const SETTING_CALL = /\b(?:define|put|fetch|env|[gs]et(?:env|default|Property)?) ?\( ?["']$/i;
const QUOTED = new Map([
  ['"', /(?:[^"\\\n]|\\.)*/y],
  ["'", /(?:[^'\\\n]|\\.|'')*/y],
  ["`", /[^`\n]*/y],
  ['\\"', /[^"\\\n]*/y],
  ['"""', /[^"]*/y],
  ["'''", /[^']*/y],
]);
const REST_OF_LINE = /(?:(?![ \t]+#)[^\r\n])*/y;
const WORD = /[^\s"'`;&,<>()[\]{}\\]*(?:[([{]\S?)?/y;
const SHELL_WORD = /[^\s"'`;]*/y;
const ELEMENT_TEXT = /(?:(?!\]\]>|<\/)[^\n])*/y;
/** A list, a map, a small number, or YAML's alias, anchor or tag. */
const NO_TEXT = /^[[{]|^\d{1,3}[,;]?$|^[*&!][A-Za-z][\w-]*(?: |$)/;
const CALL = /^[A-Za-z_][\w.]*[([].*[)\]][,;]?$/;
const EXPRESSION = /^[A-Za-z_$@][\w$]*(?:(?:\.|->|::)[A-Za-z_]\w*)+[,;)]?$|[([{]/;

/** What may stand before a key at the start of a line. */
const LINE_START = /^[ \t]*(?:[-#;+] *|(?:export|ENV|ARG|set) +)?["']?$/;
/** Before a key in XML. The text of a `<string name=…>` or a `<label for=…>` is mostly a label. */
const XML_SETTING = /(?:<|<(?:key|name)>|<(?!string |a |button |label |option )[\w:-]+ (?:name|key)=")$/;
/** Before a key in a URL's query, a connection string or a command line. */
const PARAMETER_START = /(?:\S[;?&]|\s-e )$/;

/** Before the name of a header on a command line. */
const HEADER_START = /(?:-H|--header)[ =]["']$/;

/** Whether a key starts a line, or an entry of a map that is written on one. */
const startsEntry = (before: string) => LINE_START.test(before) || /[{,] ?["']?$/.test(before);

interface Entry {
  readonly key: string;
  readonly secrecy: Secrecy;
  /** The line up to the key. */
  readonly before: string;
  readonly separator: string;
}

function secrecyOf(key: string, word: string, isSetting: boolean, lead: string): Secrecy | undefined {
  if (ABOUT_A_SECRET.test(key)) return /public/i.test(key) ? undefined : "likely";
  if (SURE_KEY.test(key)) return "sure";
  if (OWNED_KEY.test(key) && !OF_NO_SERVICE.test(key)) return "probable";
  if (/(?:^|\.)(?:[Pp]ass|PASS|[Pp]wd?)$/.test(key) && OF_A_LOGIN.test(lead)) return "probable";
  if (OWN_WORD.exec(key)?.[0].replace(/^[_.-]/, "") !== word) return /^[A-Z]+$/.test(key) ? "likely" : undefined;
  if (/key/i.test(word)) return "possible";
  return isSetting ? "probable" : "likely";
}

const isStrong = (secrecy: Secrecy) => secrecy === "sure" || secrecy === "probable";
const atMost = (secrecy: Secrecy): Secrecy => (isStrong(secrecy) ? "likely" : secrecy);

/** How a quoted value is judged, if it is a value at all. */
function quotedSecrecy({ key, secrecy, before, separator }: Entry, quote: string): Secrecy | undefined {
  const isKeyQuoted = /^\\?["']/.test(separator);
  // In `"password=" + value`, the quote ends a string; in `shown ? "password" : "text"`, the key is none.
  if (isKeyQuoted ? /\? *["']$/.test(before) : before.split(quote).length % 2 === 0) return undefined;
  if (separator === "(") return /^(?:.*\.)?(?:set|with)/i.test(key) ? secrecy : undefined;
  if (/^["'], ?$/.test(separator)) {
    if (/\( ?["']$/.test(before)) return SETTING_CALL.test(before) ? secrecy : atMost(secrecy);
    return key.startsWith("--") ? secrecy : undefined;
  }
  return /\S/.test(separator) || /(?:^\s*|#define |[A-Z] )$/.test(before) || key.startsWith("-")
    ? secrecy
    : atMost(secrecy);
}

/** How far a value without quotes reaches and how it is judged, if it is no expression. */
function bareValue(
  { key, secrecy, before, separator }: Entry,
  syntax: AssignmentSyntax,
): [RegExp, Secrecy] | undefined {
  if (separator === ">") return before.endsWith("<") ? [ELEMENT_TEXT, secrecy] : undefined;
  if (/^["<>].*[>[]$/s.test(separator)) return [ELEMENT_TEXT, XML_SETTING.test(before) ? secrecy : atMost(secrecy)];
  if (/^:[-=]$/.test(separator) && before.endsWith("${")) return [WORD, secrecy];
  if (/[=!]=|[|?]{2}|=>/.test(separator)) return undefined;
  const isTight = separator === "=";
  if (isTight && (PARAMETER_START.test(before) || key.startsWith("-"))) return [WORD, secrecy];
  if (syntax === "code") return undefined;
  if (HEADER_START.test(before)) return [SHELL_WORD, secrecy];
  const startsLine = LINE_START.test(before) || separator.includes("value");
  if (!/\S/.test(separator)) {
    const isDirective = key.startsWith("--") || (syntax === "settings" && startsLine);
    return isDirective ? [SHELL_WORD, secrecy] : undefined;
  }
  if (syntax === "shell") return isTight ? [SHELL_WORD, secrecy] : [WORD, atMost(secrecy)];
  if (syntax === "settings" && startsLine) return [REST_OF_LINE, secrecy];
  const isSetting =
    syntax === "settings"
      ? isTight || startsEntry(before)
      : (startsLine && separator.endsWith(": ")) || (isTight && key === key.toUpperCase());
  return [WORD, isSetting ? secrecy : atMost(secrecy)];
}

function matchAt(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}

/** The value at `start`, if it is a secret. */
function secretAt(text: string, start: number, entry: Entry, syntax: AssignmentSyntax): Span | undefined {
  const [opening = "", quote] = matchAt(OPENING_QUOTE, text, start) ?? [];
  const [extent, secrecy] = quote ? [QUOTED.get(quote), quotedSecrecy(entry, quote)] : (bareValue(entry, syntax) ?? []);
  if (!extent || !secrecy) return undefined;
  const from = start + opening.length;
  const value = matchAt(extent, text.slice(from, from + REACH), 0)![0].trim();
  const isBlock = !quote && /^[|>][+-]?$/.test(value);
  if (isBlock) return isStrong(secrecy) ? blockAfter(text, from, entry.before.length) : undefined;
  if (!quote && (NO_TEXT.test(value) || (extent === WORD ? EXPRESSION : CALL).test(value))) return undefined;
  // Between single quotes a dollar starts no variable, unless they stand in another string or the name is a setting's.
  const isLiteral = quote === "'" && !entry.before.includes('"') && /^\$\w*[a-z]\w*$/.test(value);
  if (!isSecret(isLiteral ? value.slice(1) : value, entry.key, secrecy)) return undefined;
  return { start: from, end: from + matchAt(extent, text, from)![0].length };
}

/** The lines after the one at `at` that are indented by more than `indent`. */
function blockAfter(text: string, at: number, indent: number): Span {
  const start = at + matchAt(/.*/y, text, at)![0].length;
  const deeper = new RegExp(`\\s*\\n[ \\t]{${indent + 1},}\\S.*`, "y");
  let end = start;
  while (matchAt(deeper, text, end)) end = deeper.lastIndex;
  return { start, end };
}

const SECRET_SECTION = /^( *)"?(?:(data|stringData)|passwords|secrets|api_?keys)"?: *\{?\r?$/gim;
const KUBERNETES_SECRET = /^ *"?kind"?: *["']?Secret\b/m;
const SECTION_VALUE = /^[ \t]*(?:"?([\w./-]+)"?: +|[\w./-]+:\r?$|- .*)?(?:"(.*)"|'(.*)'|(.*?)),?\r?$/dgm;
/** What a list of secrets says about them. */
const DESCRIPTIVE = /^(?:name|file|description|type|source|target|mode|driver|environment)$/;

/** Every value in a section of settings that is all secrets, as the data of a Kubernetes Secret is. */
function sectionSecrets(text: string): Span[] {
  const found: Span[] = [];
  let [document, documentEnd] = ["", 0];
  SECRET_SECTION.lastIndex = 0;
  for (let section = SECRET_SECTION.exec(text); section; section = SECRET_SECTION.exec(text)) {
    const { index, 1: indent = "", 2: isData } = section;
    if (index >= documentEnd) {
      documentEnd = (text.indexOf("\n---", index) + 1 || text.length) + 1;
      document = KUBERNETES_SECRET.test(text.slice(text.lastIndexOf("\n---", index) + 1, documentEnd)) ? "secret" : "";
    }
    if (isData && !document) continue;
    const block = blockAfter(text, index, indent.length);
    for (const { 1: key = "", indices } of text.slice(block.start, block.end).matchAll(SECTION_VALUE)) {
      const [start, end] = indices!.findLast(Boolean)!.map((at) => block.start + at) as [number, number];
      const value = text.slice(start, Math.min(end, start + REACH));
      if ((isData || !DESCRIPTIVE.test(key)) && isSecret(value, key, "sure")) found.push({ start, end });
    }
    SECRET_SECTION.lastIndex = block.end;
  }
  return found;
}

export function namedSecrets(text: string, syntax: AssignmentSyntax): Span[] {
  const found = syntax === "code" ? [] : sectionSecrets(text);
  ENTRY.lastIndex = 0;
  for (let match = ENTRY.exec(text); match; match = ENTRY.exec(text)) {
    const { index, 1: word = "", 2: separator = "" } = match;
    const start = ENTRY.lastIndex;
    if (syntax === "code" && separator !== "=" && separator !== ">" && !matchAt(OPENING_QUOTE, text, start)) continue;
    const lead = text.slice(Math.max(0, index - REACH), index + word.length);
    let keyStart = lead.length;
    while (/[\w.-]/.test(lead.charAt(keyStart - 1))) keyStart--;
    const key = lead.slice(keyStart);
    const before = lead.slice(lead.lastIndexOf("\n") + 1, keyStart);
    const secrecy = secrecyOf(key, word, (syntax === "settings" || syntax === "shell") && startsEntry(before), lead);
    const secret = secrecy && secretAt(text, start, { key, secrecy, before, separator }, syntax);
    if (!secret) continue;
    found.push(secret);
    ENTRY.lastIndex = Math.max(start, secret.end);
  }
  return found;
}
