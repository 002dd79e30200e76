import { dotted } from "../names.ts";
import { placeIn, type TraceFormat } from "./format.ts";

const FRAMES = [
  /^(?:# |(?:\d+: )?from )?(?<path>(?:[A-Z]:)?[^\s:]+|<internal:\w+>):(?<line>\d+)(?<tail> ?:in [`'](?<name>[^']+)')/,
  /^(?<path>\S+\.(?:erb|haml|slim|jbuilder)):(?<line>\d+)$/,
  /^\S+ \([\d.]+\) (?<path>[^\s:]+):(?<line>\d+):in [`'](?<name>[^']+)'/, // Rails
];
/** The innermost frame carries the message. Ruby 2.5 to 2.7 print it last, below numbered callers. */
const RAISED = /^(?!from ).*:in [`'][^']+': /;
/** Top-level code, or the method that a template was compiled into. */
const NO_NAME = /^<|_(?:erb|haml|slim|jbuilder)_+\d|__tilt_/;
const NUMBERED = /^\d+: from /;

export const ruby: TraceFormat = {
  name: "ruby",
  hint: /:in [`']/,
  heading: /^(?:Caused by:|Failure\/Error:|Traceback \(most)/,
  gap: 4,
  outermostFirst: ({ opening }) => NUMBERED.test(opening),
  opens: (text, previous) => RAISED.test(text) && !NUMBERED.test(previous),
  frame(text) {
    const place = placeIn(text, ...FRAMES);
    if (!place) return undefined;
    const name = (place.name ?? "").replace(/^(?:(?:block|rescue|ensure)(?: \(\d+ levels\))? in )+/, "");
    return { ...place, inline: RAISED.test(text), name: NO_NAME.test(name) ? undefined : dotted(name.split(/::|#/)) };
  },
  judge(stack, next) {
    const isCause = next && (next.heading.startsWith("Caused by") || (!next.heading && RAISED.test(next.opening)));
    return isCause && next.opening !== stack.opening
      ? ["effect", "the backtrace of a wrapping error"]
      : ["cause", "the backtrace"];
  },
};
