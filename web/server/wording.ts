import { printable } from "../../src/text/printable.ts";

/** What a user of the page can do in place of giving each flag. For any other flag, there is nothing. */
const ADVICE: Readonly<Record<string, string>> = {
  rev: "Change “At”, or leave it empty.",
  since: "Change “Since”, or leave it empty.",
  tests: "Tick “Tests” to rank test code.",
  encoding: "Save the file as UTF-8.",
};

const FLAG = /(?<= --)[a-z][a-z-]*/;

/** A message gives the cause and then the next step, which it words for the command line. */
export function inPageWords(message: string): string {
  const [cause, ...steps] = printable(message).split(/(?<=\.) (?=[A-Z])/);
  const reworded = steps.flatMap((step) => {
    const flag = FLAG.exec(step)?.[0];
    return flag === undefined ? step : Object.hasOwn(ADVICE, flag) ? ADVICE[flag]! : [];
  });
  return [cause, ...reworded].join(" ");
}
