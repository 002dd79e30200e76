// What kind of edit it is. One that renames or retypes breaks less than one that changes what the code decides.
import type { Edited } from "../../evidence/runs/facts.ts";
import { anyOf } from "../../report/rewrite.ts";
import { termsOf } from "../../text/terms.ts";

const LITERAL_OR_OPERATOR = anyOf(
  [
    /\b\d[\w.]*|"[^"]*"|'[^']*'|\b(?:[tT]rue|[fF]alse)\b/,
    /[=!]==?|!|(?<= )(?:[<>]=?|[-+*/%]=?|&&|\|\|)(?= )/,
    /\b(?:not|and|or|in|if|else|for|while|return|raise|throw|break|continue)\b/,
  ],
  "g",
);
const LOGIC = anyOf([/(?<![\w$])[\w$]+(?=\()/, LITERAL_OR_OPERATOR], "g");
/** A string of three words or more. Rewording one decides nothing. */
const MESSAGE = /(["'`])(?:[\w,.:%]+ ){2}[^"'`]*\1/g;
const CONDITION = /^(?:\} )?(?:else )?(?:if|elif|elsif|unless|while)\b/;
/** The rest of a longer line is data. */
const READ_COLUMNS = 300;

export interface LogicEdit {
  readonly gained: number;
  readonly lost: number;
}

/** How many calls, literals, operators and keywords an edit brought in, and how many it took out. */
export function logicEdited({ added, removed }: Pick<Edited, "added" | "removed">): LogicEdit {
  const balance = new Map<string, number>();
  const count = (lines: readonly string[], sign: number) => {
    for (const written of lines.flatMap((line) => line.slice(0, READ_COLUMNS).match(LOGIC) ?? [])) {
      const token = written.replaceAll("'", '"');
      balance.set(token, (balance.get(token) ?? 0) + sign);
    }
  };
  count(added, 1);
  count(removed, -1);
  const total = (sign: number) => [...balance.values()].reduce((sum, change) => sum + Math.max(0, sign * change), 0);
  return { gained: total(1), lost: total(-1) };
}

/** The lines that stayed as they were but for one literal or operator: changes of behaviour and of nothing else. */
export function twistedLines({ added, removed }: Pick<Edited, "added" | "removed">): string[] {
  const codeOf = (line: string) => line.slice(0, READ_COLUMNS).replace(MESSAGE, '""');
  const skeletonOf = (code: string) => code.replace(LITERAL_OR_OPERATOR, "").replace(/\s/g, "");
  const before = new Map(removed.map(codeOf).map((code) => [skeletonOf(code), code]));
  return added.filter((line) => {
    const code = codeOf(line);
    const { gained, lost } = logicEdited({ added: [code], removed: [before.get(skeletonOf(code)) ?? code] });
    return Math.max(gained, lost) === 1;
  });
}

export function editsCondition({ added, removed }: Edited): boolean {
  return [...added, ...removed].some((line) => CONDITION.test(line));
}

/** The terms that an edit brought in or took out, without those that it only moved. */
export function termsEdited({ added, removed }: Edited): string[] {
  const [now, then] = [new Set(termsOf(added.join("\n"))), new Set(termsOf(removed.join("\n")))];
  return [...now, ...then].filter((term) => now.has(term) !== then.has(term));
}
