// Whether a value is a secret, given how strongly its key says so.
import { fold } from "../terms.ts";

/**
 * `sure`: a `password`. `probable`: a `SLACK_TOKEN`, or a `pass` among settings, which is no secret if it is a sentence
 * or a pattern. `likely`: a `token`, which a parser has too. `possible`: a `key`.
 */
export type Secrecy = "sure" | "probable" | "likely" | "possible";

const MIN_LENGTH = 3;
const MIN_DRAWN_LENGTH = 32;
const RARE_SIGN = /[!@#^&*~+|;]/g;
const PLACEHOLDER =
  /^(?:\$+[A-Za-z_]\w*$|\$\d$|[<[].*[>\]]$|%[sdvqr@]$|%\w+%$|@\w+@$|#\{|\{[\w.]*\}$|\W*$|x+$)|\$[{(]|\{[{%]|<[%?]|%[({]|%env|\\\(|\{[A-Za-z_][\w.()[\]]*\}/i;
/** What schemas, forms and switches give to a key of any name. */
const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|(?:en|dis)abled|default|auto|inherit|read|write|basic|bearer|str|string|text|hidden|hashed|encrypted|optional|(?:required|nullable|sometimes)(?:[|,].*)?)!?$/i;
const VERSION_OR_PLACE =
  /^(?:[~^<>=]*\d+\.\d+(?:\.|$)|(?:\.{0,2}|~)\/[a-z_.-]+(?:\/|$)|[a-z]+:\/\/|0x[\da-f]{1,16}\b|--[a-z-]+$)/;
/** What a form checks a password with. */
const PATTERN = /^\^[([].*\$$/;
/** The last word of a key. The name of a setting, a variable or a header that holds the secret has it too. */
const KIND = /.*(pass|secret|token|key|auth|credential)/i;
const NAME_FORM = /^(?:[A-Za-z][A-Za-z_-]*(?:[.:][A-Za-z_-]+)+|[A-Z]+(?:_[A-Z\d]+)+|[Xx]-[A-Za-z-]+|--[a-z-]+)$/;
const SENTENCE_OR_PATTERN = /^(?:\p{Lu}\S* |(?:\S+ ){5})|\(\?:|\[\^|\\[wds]|\[[aA0]-[zZ9]/u;
/** A label or a message speaks of the secret, or to the user. Any other sentence may be a passphrase. */
const MESSAGE =
  /\b(?:pass(?:words?|phrase|wort|e)|contrase|senha|wachtwoord|secrets?|tokens?|keys?|credentials?|enter|please|your|must|should|cannot|too|not|required|optional|invalid|incorrect|wrong|missing|expired|expected|characters|used|for)\b|^[^\p{ASCII}]{2}/iu;
/** People call their secrets so, and no setting or message does. */
const BOAST =
  /^my(?:[^a-z]|secret|pass)|\b(?:is|it's) (?:my|a|the) secret|(?:super|top|very)[ _.-]?secret|change[ _.-]?(?:me|this)/i;

/** Stands where a secret will be filled in. */
export const isPlaceholder = (value: string) => PLACEHOLDER.test(value);

/** Has letters and digits in one run of some length, as no word does. */
function looksRandom(value: string, length: number): boolean {
  return value.split(/[^A-Za-z\d+/]/).some((run) => run.length >= length && /\d[A-Za-z]|[A-Za-z]\d\d/.test(run));
}

/** Django and WordPress draw their keys from all signs, so a part of one may look like a placeholder or a sentence. */
function isDrawnFromSigns(value: string): boolean {
  const isWritten = /^(?:\$[{(]|\{[{%]|<[%?])|\[\w-\w|(?: \S+){5}/.test(value);
  return (
    value.length >= MIN_DRAWN_LENGTH && !isWritten && /\d/.test(value) && new Set(value.match(RARE_SIGN)).size >= 3
  );
}

/** Whether a value repeats its key, or names where the secret is kept. */
function isName(value: string, key: string): boolean {
  const kind = KIND.exec(key)?.[1]?.toLowerCase() ?? "pass";
  return fold(key).includes(fold(value)) || (NAME_FORM.test(value) && value.toLowerCase().includes(kind));
}

export function isSecret(value: string, key: string, secrecy: Secrecy): boolean {
  if (isDrawnFromSigns(value) && secrecy !== "possible") return true;
  if (value.length < MIN_LENGTH || isPlaceholder(value) || KEYWORD.test(value) || VERSION_OR_PLACE.test(value))
    return false;
  if (secrecy === "possible") return !value.includes(" ") && looksRandom(value, 20);
  if (secrecy === "likely") return !value.includes(" ") && (looksRandom(value, 8) || /^[\da-f-]{32,}$/i.test(value));
  if (BOAST.test(value)) return true;
  if (secrecy === "probable" && SENTENCE_OR_PATTERN.test(value)) return false;
  const isMessage = /[^!-~]/.test(value) && MESSAGE.test(value);
  return !isMessage && !isName(value, key) && !PATTERN.test(value);
}
