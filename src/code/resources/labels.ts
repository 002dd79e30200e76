import { WordScanner } from "../../text/words.ts";
import { readCatalogue } from "./catalogue.ts";

export { unescaped } from "./catalogue.ts";

/** A text of the user interface. Its `wording` is lower-case words, with a line end for each value that is filled in. */
export type Label = readonly [key: string, wording: string];

/** Of ICU, Fluent, i18next, Rails, printf, Laravel, Chrome, Qt and Django. */
const PLACEHOLDER =
  /[%$#]?\{\{?[^{}]*\}\}?|%(?:\(\w+\)|\d+\$)?[\d.]*l{0,2}[a-zA-Z@](?![a-z])|%\w+%|%\d|(?<!\w):[a-z]\w*|\$t\([^)]*\)|\$\w+\$?|#/;
/** One form of a message that depends on a number or a choice, in ICU's syntax or in Fluent's. */
const FORM =
  /(?:\b(?:zero|one|two|few|many|other)|=\d+) ?\{((?:[^{}]|\{[^{}]*\})*)\}|\[\w+\] ((?:[^{}[]|\{[^{}]*\})*)/g;
const CHOICE = /, ?(?:plural|select\w*) ?,|\$\w+ ->/;
/** Tags, and the mark of a menu's access key. */
const MARKUP = /<\/?\w[^<>]*>|\(&\w\)|&(?=\w)/g;
/** Longer texts are documents, and their start is enough to know them. */
const MAX_LABEL = 400;

/** Each wording of a text that has several, such as for one thing and for many. */
function formsOf(text: string): string[] {
  if (!CHOICE.test(text)) return text.split("|");
  const forms = Array.from(text.matchAll(FORM), ([, icu, fluent]) => icu ?? fluent!);
  const before = text.slice(0, text.lastIndexOf("{", text.search(CHOICE)));
  return forms.map((form) => before + form);
}

function wordsOf(text: string): string {
  const words: string[] = [];
  for (const scanner = new WordScanner(text); scanner.next(); ) words.push(scanner.word.toLowerCase());
  return words.join(" ");
}

function wordingOf(form: string): string {
  return form.replace(MARKUP, "").split(PLACEHOLDER).map(wordsOf).filter(Boolean).join("\n");
}

export function labelsIn(catalogue: string, path: string): Label[] {
  return readCatalogue(catalogue, path).flatMap(([key, text]) => {
    const wordings = formsOf(text.slice(0, MAX_LABEL).normalize("NFKC")).map(wordingOf);
    return wordings.filter(Boolean).map((wording): Label => [key, wording]);
  });
}
