import { alwaysCause, placeIn, type TraceFormat } from "./format.ts";

const PATH = /(?<path>(?:[A-Z]:)?[^:]+\.ps[md]?1)/.source;
/** PowerShell translates "At", "char" and "line". */
const FRAMES = [
  `^\\S+ (?:<ScriptBlock>|(?<name>[\\w-]+))(?:<\\w+>)?, ${PATH}:(?: \\S+ )?(?<line>\\d+)$`,
  `^\\S+ ${PATH}:(?<line>\\d+) \\S+ ?: ?\\d+$`,
  `^[\\w-]+: ${PATH}:(?<line>\\d+)(?::\\d+)?$`,
].map((source) => new RegExp(source));

export const powershell: TraceFormat = {
  name: "powershell",
  hint: /\.ps[md]?1:/,
  gap: 2,
  frame: (text) => placeIn(text, ...FRAMES),
  judge: alwaysCause("the stack trace"),
};
