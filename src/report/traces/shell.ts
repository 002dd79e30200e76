import { alwaysCause, inline, placeIn, type TraceFormat } from "./format.ts";

const SCRIPT = /(?<path>[\w~./@+-]*[\w])/.source;
/** Where the form is too common to be sure, the script must have a full path or a shell's extension. */
const PLAIN_SCRIPT = /(?<path>(?:~|\.\.?)?\/[\w./@+-]*\w|[\w./+-]+\.(?:[kz]|ba|da)?sh)/.source;
const ERRORS = [
  `^${SCRIPT}: (?:(?:eval|command substitution): )?(?:line|Zeile|ligne|l[ií]nea|linha|riga|regel|linia|строка|рядок|行|줄) (?<line>\\d+) ?:`, // bash
  `^${SCRIPT}: (?:第 ?)?(?<line>\\d+) ?(?:行|번째? 줄)`,
  `^${PLAIN_SCRIPT}: (?<line>\\d+): `, // dash
  `^${PLAIN_SCRIPT}(?<!\\.[A-Za-z]{1,5}(?<!sh))(?::[a-z.]+)?:(?<line>\\d+): `, // zsh
  `^${PLAIN_SCRIPT}\\[(?<line>\\d+)\\]: `, // ksh
  `^${SCRIPT} \\(line (?<line>\\d+)\\):`, // fish
].map((source) => new RegExp(source));
const FISH_CALL = /^called on line (?<line>\d+) of file (?<path>\S+)$/;
/** A shell gives its own name for what it reads from a pipe or an argument. */
const SHELL = /(?:^|\/)-?(?:[kz]|ba|da|a)?sh$|^(?:main|environment|yaml|[Ee]rror|[Ww]arning)$/;

/** The line on which a shell names the script and the line that failed. */
export const shell: TraceFormat = {
  name: "shell",
  hint: /\w: ?\S{0,7} ?\d+ ?[:行번]|\d\]: |\(line \d/,
  gap: 3,
  opens: (text) => !FISH_CALL.test(text),
  frame(text) {
    const error = /\d/.test(text) ? placeIn(text, ...ERRORS) : undefined;
    return error && !SHELL.test(error.path!) ? inline(error) : placeIn(text, FISH_CALL);
  },
  judge: alwaysCause("the shell's error"),
};
