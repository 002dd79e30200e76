import { dotted } from "../names.ts";
import { inline, judgeChain, placeIn, type TraceFormat } from "./format.ts";

const FRAMES = [
  /^at (?:async )?(?<name>[^()]+) \((?:eval at [^(]*\(|address at )?(?<path>.+?):(?<line>\d+)(?::(?<column>\d+))?\)/, // V8, Hermes
  /^at (?:async )?(?<path>\S*[./]\S*?|[A-Z]:\\.+?):(?<line>\d+):(?<column>\d+)(?: \{)?$/,
  /^at (?:async )?(?<name>\S+(?: \S+)?) \((?:<anonymous>|native|index \d+)\)$/,
  /^(?<name>[\w$.<>/*[\] ]{0,200})@(?<path>\S+?):(?<line>\d+):(?<column>\d+)$/, // Firefox, Safari
  /^(?<name>[\w$.]+|\(anonymous\))\s@\s(?<path>\S+\.[cm]?[jt]sx?(?:\?\S*)?):(?<line>\d+)$/, // Chrome's console
  /^❯ (?:(?<name>\S+) )?(?<path>\S+?):(?<line>\d+):(?<column>\d+)$/, // Vitest
];
/** How a page's own handler of errors writes one down. */
const IN_MESSAGE = /Error: .* at (?<path>https?:\/\/\S+?):(?<line>\d+):(?<column>\d+)$/;
const NO_NAME =
  /^(?:Object|Proxy|Module|Function|exports|module|_?this|eval|anonymous|default|_callee\d*\$?|__WEBPACK.*)$/;

function functionName(printed = ""): string | undefined {
  // Firefox writes a closure as `outer/<`; webpack puts a module's path before the class.
  const steps = printed
    .replace(/ \[as .*|^async\*|^(?:[gs]et|async) |(?<=\.)[gs]et /g, "")
    .replace(/^.*\/.*\.[cm]?[jt]sx?\.?/, "")
    .replace(/^new (?:.*\.)?([\w$]+)$/, "$1.constructor")
    .split("/", 1)[0]!
    .split(".");
  return dotted(steps.filter((step) => /^#?[\w$]+$/.test(step) && !NO_NAME.test(step) && step !== "prototype"));
}

export const javascript: TraceFormat = {
  name: "javascript",
  hint: /:\d+:\d|\.[cm]?[jt]sx?:\d/,
  heading: /^(?:\[cause\]|Caused by):|^(?:Uncaught )?\w*Error\b.*:|^● /,
  gap: 2,
  frame(text) {
    const place = placeIn(text, ...FRAMES) ?? inline(placeIn(text, IN_MESSAGE));
    // `Array.map (<anonymous>)` is the engine's own, and must not be taken for a function of the project.
    return place && (place.path ? { ...place, name: functionName(place.name) } : {});
  },
  judge: judgeChain(/^(?:\[cause\]|Caused by)/m, "the innermost cause's trace"),
};
