// Secrets that are known by their form: the tokens of services, private keys, and credentials in URLs and headers.
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { charCodeAt } from "../hash.ts";
import type { Span } from "../span.ts";
import { isPlaceholder } from "./values.ts";

/** AWS's key ids are the shortest tokens. */
const TOKEN_LENGTH = 20;
/** Nearly every token has a digit; the others have a prefix, and then letters of both cases. */
const MAY_BE_TOKEN = /\d|^[a-z]{2,8}[_-][a-z]*[A-Z]|^A[A-Z]{19}$/;
const IS_OF_TOKEN = new Uint8Array(2 ** 16);
for (let code = 0; code < 128; code++) IS_OF_TOKEN[code] = Number(/[\w+/=.-]/.test(String.fromCharCode(code)));

/** Tokens that secretlint does not know: JSON web tokens, and keys of Google, Stripe, PyPI, Telegram and model hosts. */
const OTHER_TOKENS =
  /\b(?:eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*|AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w.-]{30,}|(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16,}|pypi-AgE[\w-]{50,}|sk-(?:[a-z\d]+-){0,2}(?=[\w-]{0,40}\d)\w[\w-]{31,})/g;
/** Something that each token of secretlint's rules has. They read 15 MB a second, and few words need them. */
const SECRETLINT_MARK =
  /(?:npm|gsk|hf|lin_api|ntn|shp[a-z]{2}|gh[pousr]|_pat|glc|glsa|vc[picark]|figd)_|(?:xox[a-z]|xapp|sk|glpat)-|(?:SG|hv[sbr])\.|ops_ey|dapi|A[A-Z\d]{19}|(?:authToken|[Kk]ey|KEY|[Aa]ccount_?|ACCOUNT_?|[Ii]d|ID)=/;
/** What precedes these tells that they are secret. A pattern runs only on a text that has its fixed part. */
const IN_CONTEXT = Object.entries({
  "://": /:\/\/(?:[^\s:/@"'`]{0,100}:|(?=[A-Za-z\d]{32,100}@))([^\s/"'`\\]{1,200})@/dg,
  "@tcp(": /["`= ]\w{1,40}:([^\s"`]{1,200})@tcp\(/dg,
  "Bearer ": /Bearer (?=[\w+/.-]{0,60}\d)([\w+/.~-]{12,}=*)/dg,
  uthorization: /uthorization\W{1,5}(?:Basic |[Tt]oken (?=\w{0,60}\d))([\w+/]{8,}=*)/dg,
  // A user and then a password: `auth=("me", "…")`, `SetBasicAuth(user, "…")`, `'auth' => ['admin', '…']`.
  uth: /[Aa]uth(?:entication)?["']?\]? ?(?:=>?|:)? ?(?:\(\s{0,40}|\[(?=[^,\n]{0,40}(?:user|admin|root|@)))(?:"[^"\n]{0,100}"|'[^'\n]{0,100}'|[\w.$]{1,100}),\s{0,40}["']([^"'\n]{3,200})["'](?=[,\s]{0,40}[)\].])/dg,
  Credential: /Credentials?\((?:"[^"\n]{0,100}"|'[^'\n]{0,100}'),\s{0,40}["']([^"'\n]{3,200})["']/dg,
  ".login(": /\.login\((?:"[^"\n]{0,100}"|'[^'\n]{0,100}'|[\w.$]{1,100}),\s{0,40}["']([^"'\n]{3,200})["']/dg,
  "curl ": /curl [^\n]{0,200}?(?<= )(?:-u|--user) ["']?[^\s:]{1,100}:([^\s"']{1,200})/dg,
  mysql: /mysql(?:dump|admin)? [^\n|;&]{0,200}?(?<= )-p["']?([^\s"']{3,200})/dg,
  "sshpass ": /sshpass -p ?["']?([^\s"']{1,200})/dg,
  "/services/T": /hooks\.slack\.com\/services\/([\w/]{20,})/dg,
  "/webhooks/": /discord(?:app)?\.com\/api\/webhooks\/([\w/-]{20,})/dg,
  "IDENTIFIED BY": /IDENTIFIED BY '([^'\n]{1,200})'/dg,
  "identified by": /identified by '([^'\n]{1,200})'/dg,
});

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:(?!-----)[\s\S]){60,16000})/dg;
const LINE_OF_KEY = /[A-Za-z\d+/]{60}/;
/** The letter after a backslash belongs to an escaped line end. */
const ENCODED = /(?<!\\)[A-Za-z\d+/]{8,}/g;
const WHOLE_LINES = /(?<!\\)[A-Za-z\d+/]{40,}/g;

const spanOf = ({ index, 0: found }: RegExpExecArray, offset = 0): Span => ({
  start: offset + index,
  end: offset + index + found.length,
});

/** Secretlint's engine is asynchronous, keeps a profile of every call, and obeys comments in the text. Its rules do not. */
function tokenFinder(): (word: string) => Span[] {
  let found: Span[] = [];
  const context = {
    createTranslator: () => () => "",
    report: ({ range: [start, end] }: { range: [number, number] }) => found.push({ start, end }),
  };
  const scanners = rules
    .filter(({ meta }) => meta.type === "scanner")
    .map((rule) => rule.create(context as never, { enableIDScanRule: true }));
  return (content) => {
    found = [];
    for (const scanner of scanners) scanner.file?.({ content } as never);
    return found;
  };
}

let findTokens: ReturnType<typeof tokenFinder> | undefined;

function secretlintTokens(text: string): Span[] {
  findTokens ??= tokenFinder();
  return findTokens(text);
}

const otherTokens = (text: string) => Array.from(text.matchAll(OTHER_TOKENS), (match) => spanOf(match));

/** The runs of characters that could hold a token. Looking at every twentieth character finds them all. */
function longWords(text: string): Span[] {
  const words: Span[] = [];
  for (let probe = TOKEN_LENGTH - 1, least = 0; probe < text.length; probe = least + TOKEN_LENGTH - 1) {
    let start = probe + 1;
    while (start > least && IS_OF_TOKEN[charCodeAt.call(text, start - 1)]) start--;
    if (start > least) {
      least = start;
      continue;
    }
    let end = probe + 1;
    while (end < text.length && IS_OF_TOKEN[charCodeAt.call(text, end)]) end++;
    if (MAY_BE_TOKEN.test(text.slice(start, end))) words.push({ start, end });
    least = end + 1;
  }
  return words;
}

/** What `find` finds in some words of a text. It gets them all at once. */
function tokensIn(text: string, words: readonly Span[], find: (text: string) => Span[]): Span[] {
  if (words.length === 0) return [];
  const found = find(words.map(({ start, end }) => text.slice(start, end)).join("\n"));
  let [word, offset] = [0, 0];
  const lengthOf = (at: number) => words[at]!.end - words[at]!.start + 1;
  return found
    .sort((a, b) => a.start - b.start)
    .map(({ start, end }) => {
      while (offset + lengthOf(word) <= start) offset += lengthOf(word++);
      const shift = words[word]!.start - offset;
      return { start: start + shift, end: Math.min(end + shift, words[word]!.end) };
    });
}

function tokens(text: string): Span[] {
  const words = longWords(text);
  const marked = words.filter(({ start, end }) => SECRETLINT_MARK.test(text.slice(start, end)));
  return [...tokensIn(text, words, otherTokens), ...tokensIn(text, marked, secretlintTokens)];
}

function credentials(text: string): Span[] {
  const matches = IN_CONTEXT.flatMap(([part, pattern]) => (text.includes(part) ? [...text.matchAll(pattern)] : []));
  return matches.flatMap(({ indices }) => {
    const [start, end] = indices![1]!;
    return isPlaceholder(text.slice(start, end)) ? [] : { start, end };
  });
}

/** Only the encoded lines, since code may stand between them. Of a key that is cut off, only whole lines are sure. */
function privateKeys(text: string): Span[] {
  if (!text.includes("PRIVATE KEY")) return [];
  return Array.from(text.matchAll(PRIVATE_KEY)).flatMap(({ 1: body = "", indices }) => {
    const [start, end] = indices![1]!;
    const encoded = text.startsWith("-----END ", end) ? ENCODED : WHOLE_LINES;
    return LINE_OF_KEY.test(body) ? Array.from(body.matchAll(encoded), (run) => spanOf(run, start)) : [];
  });
}

export function formattedSecrets(text: string): Span[] {
  return [...tokens(text), ...credentials(text), ...privateKeys(text)];
}
