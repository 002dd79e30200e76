import type { Line } from "../lines.ts";
import { type FrameSite, placeIn, type TraceFormat } from "./format.ts";
import { CHAINED, judgeTraceback, pythonName } from "./python.ts";

const SHORT = /^(?<path>\S+\.pyx?):(?<line>\d+): in (?<name>\S+)$/;
/** The long style prints the place below the function's source. */
const LONG = /^(?<path>\S+\.pyx?):(?<line>\d+):(?: [A-Z]\w+)?$/;
const MAX_LISTING = 200;

export const pytest: TraceFormat = {
  name: "pytest",
  hint: /\.pyx?:\d+:/,
  heading: new RegExp(`^_{2,} .* _{2,}$|${CHAINED.source}`),
  gap: MAX_LISTING,
  outermostFirst: () => true,
  listsCode: true,
  frame(text, lines, index) {
    const short = placeIn(text, SHORT);
    if (short) return { ...short, name: pythonName(short.name), source: lines[index + 1]?.text };
    const long = placeIn(text, LONG);
    return long && { ...long, ...listedAbove(lines, index) };
  },
  judge: judgeTraceback,
};

function listedAbove(lines: readonly Line[], index: number): FrameSite {
  let name: string | undefined;
  let source: string | undefined;
  for (let above = index - 1; above >= Math.max(0, index - MAX_LISTING); above--) {
    const { text, located, block } = lines[above]!;
    if (located || block !== lines[index]!.block || /^_[ _]/.test(text)) break;
    source ??= /^> +(.*)/.exec(text)?.[1];
    name = /^(?:async )?def (\w+)/.exec(text)?.[1] ?? name;
  }
  return { name, source };
}
