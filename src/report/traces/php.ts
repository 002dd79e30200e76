import { dotted } from "../names.ts";
import { type FrameSite, inline, placeIn, type TraceFormat } from "./format.ts";

const THROWN =
  /(?:Uncaught|Next|Exception|Error|error|Warning|Notice|Deprecated)\b.* (?:in|at) (?<path>\S+\.php)(?::| on line )(?<line>\d+)/;
const CALLS = [
  /^#\d+ (?<path>.+?\.(?:php|phtml|inc|module))\((?<line>\d+)\): (?<name>[^(]+)/,
  /^#\d+ \[internal function\]: (?<name>[^(]+)/,
  /^#\d+ (?<name>\{main\})/,
];
/** PHPUnit lists bare places. */
const BARE = /^(?<path>\S+\.php):(?<line>\d+)$/;

function phpName(printed: string): string | undefined {
  const enclosing = /\{closure:([\w\\:]+)$/.exec(printed)?.[1];
  if (!enclosing && /\{|^(?:require|include)(?:_once)?$/.test(printed)) return undefined;
  return dotted((enclosing ?? printed).split(/\\+|->|::/));
}

export const php: TraceFormat = {
  name: "php",
  hint: /\.php\b/,
  heading: /^Next [\w\\]+|Uncaught |^\d+\) \S+::/,
  gap: 2,
  opens: (text) => THROWN.test(text),
  frame(text) {
    const call = placeIn(text, ...CALLS);
    if (call) return { ...call, name: phpName(call.name!) ?? "" };
    return text.includes(".php") ? inline(placeIn(text, BARE, THROWN)) : undefined;
  },
  /** A numbered line names the function called and the place of the call, which lies in the next line's function. */
  mend(printed) {
    const places: readonly FrameSite[] = printed[0]?.name === undefined ? printed : [{}, ...printed];
    return places.map((place, index) => {
      const caller = places[index + 1];
      // A built-in function has no place of its own, and throws from that of its call.
      const isBuiltIn = index === 0 && caller?.path === place.path && caller?.line === place.line;
      return { ...place, name: (!isBuiltIn && caller?.name) || undefined };
    });
  },
  judge: ({ heading }) =>
    heading.startsWith("Next") ? ["effect", "the trace of a wrapping exception"] : ["cause", "the stack trace"],
};
