import { dotted } from "../names.ts";
import { inline, namedByCallers, placeIn, type TraceFormat } from "./format.ts";

const THROWN =
  /(?:Uncaught|Next|Exception|Error|error|Warning|Notice|Deprecated)\b.* (?:in|at) (?<path>\S+\.php)(?::| on line )(?<line>\d+)/;
const CALLS = [
  /^#\d+ (?<path>.+?\.(?:php|phtml|inc|module))\((?<line>\d+)\): (?<name>[^(]+)/,
  /^#\d+ \[internal function\]: (?<name>[^(]+)/,
  /^#\d+ (?<name>\{main\})/,
];
/** PHP checks a call's arguments inside the function, where other languages fail at the call. */
const BAD_CALL = /Too few arguments to function|Argument #?\d+ .*, called in /;
/** PHPUnit lists bare places. */
const BARE = /^(?<path>\S+\.php):(?<line>\d+)$/;

function phpName(printed: string): string | undefined {
  const enclosing = /\{closure:([\w\\:]+)$/.exec(printed)?.[1];
  if (!enclosing && /\{|@anonymous|^(?:require|include)(?:_once)?$/.test(printed)) return undefined;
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
  mend(printed, { opening }) {
    const [thrown, ...callers] = namedByCallers(printed[0]?.name === undefined ? printed : [{}, ...printed]);
    if (callers.length > 0 && BAD_CALL.test(opening)) return [{}, ...callers];
    // A built-in function has no place of its own, and throws from that of its call.
    const isBuiltIn = callers[0]?.path === thrown!.path && callers[0]?.line === thrown!.line;
    return [isBuiltIn ? { ...thrown, name: undefined } : thrown!, ...callers];
  },
  judge: ({ heading }) =>
    heading.startsWith("Next") ? ["effect", "the trace of a wrapping exception"] : ["cause", "the stack trace"],
};
