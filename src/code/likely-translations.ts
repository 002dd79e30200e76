// `locale/de.js` may be a table of labels or the rules of German dates, and only its text tells.
import type { Doubt } from "./doubted-files.ts";

const FUNCTION = /\bfunction\b ?\w* ?\(|[A-Za-z)] ?=>|^\s*(?:if|for|switch) ?\(/m;
const ENTRY = /(?:[:=]|=>) *["'`]/;
/** Neither blank, nor a comment, nor the start or end of a level. */
const CONTENT = /^\s*[^\s/*#)}\]<-].*[^\s[{(]\s*$/;
/** The other lines continue a text. */
const LEAST_SHARE = 1 / 3;

/** Of a file of code that is named like a translation. */
export const ONLY_LABELS: Doubt = {
  confirms(text) {
    const lines = text.split("\n").filter((line) => CONTENT.test(line));
    return !FUNCTION.test(text) && lines.filter((line) => ENTRY.test(line)).length > LEAST_SHARE * lines.length;
  },
  isPresumed: false,
};
