import { append } from "../../base/memo.ts";
import { parsePlace } from "../dataset/instance.ts";

/** The share of their words that two reports must have in common. */
const SIMILAR = 0.8;
/** A report is compared with at most this many earlier ones for each function, which keeps the work linear. */
const MAX_RIVALS = 200;
const READ_CHARS = 4000;

interface Row {
  readonly problem_statement: string;
  readonly edit_functions?: readonly string[] | null;
}

/**
 * Finds backports, second attempts and the fixes of a fork: the same words as an earlier report, or nearly the same for
 * a function of the same name.
 */
export class Duplicates {
  readonly #reports = new Set<string>();
  readonly #byFunction = new Map<string, ReadonlySet<string>[]>();

  /** Whether the row is new. If so, it is remembered. */
  admit({ problem_statement, edit_functions }: Row): boolean {
    const text = problem_statement.slice(0, READ_CHARS).toLowerCase();
    const words = new Set(text.match(/\p{L}[\p{L}\p{N}]*/gu));
    const key = [...words].join(" ");
    const names = (edit_functions ?? []).map((place) => parsePlace(place).name);
    const rivals = names.flatMap((name) => this.#byFunction.get(name)?.slice(-MAX_RIVALS) ?? []);
    if (this.#reports.has(key) || rivals.some((rival) => jaccard(words, rival) >= SIMILAR)) return false;
    this.#reports.add(key);
    for (const name of names) append(this.#byFunction, name, words);
    return true;
  }
}

function jaccard(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared / (a.size + b.size - shared);
}
