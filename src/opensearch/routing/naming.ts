import { oncePer } from "../../base/memo.ts";
import type { Report } from "../../report/report.ts";
import { termsOf, wholeTerm } from "../../text/terms.ts";

const SEARCHED_CHARACTERS = 200_000;

/** The terms of a repository's name that a report holds. For `acme/parcel-hub`: */
export interface Naming {
  /** `parcelhub`, if it holds those words in a row. */
  readonly whole: readonly string[];
  /** `parcel` or `hub`, as people shorten a name. */
  readonly parts: readonly string[];
  /** `acme`, which is also in the names of its packages. */
  readonly owner: readonly string[];
}

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** All of the text counts: links and version dumps, which are not searched, name a project best. */
const contentOf = oncePer((report: Report) => {
  const text = report.text.slice(0, SEARCHED_CHARACTERS);
  return { words: ` ${wordsOf(text).join(" ")} `, terms: new Set(termsOf(text)) };
});

export function namingOf(report: Report, repository: string): Naming {
  const { words, terms } = contentOf(report);
  const cut = repository.lastIndexOf("/") + 1;
  const [owner, project] = [repository.slice(0, cut), repository.slice(cut)];
  const isNamed = [" ", ""].some((gap) => words.includes(` ${wordsOf(project).join(gap)} `));
  return {
    whole: isNamed ? [wholeTerm(wordsOf(project).join(""))] : [],
    parts: termsOf(project).filter((term) => terms.has(term)),
    owner: termsOf(owner).filter((term) => terms.has(term)),
  };
}
