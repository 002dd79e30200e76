import { alwaysCause, inline, placeIn, type TraceFormat } from "./format.ts";

const FRAME = /^(?:\[string ")?(?<path>[^\s"]+\.lua)(?:"\])?:(?<line>\d+): in (?:\w+ '(?<name>[\w.:]+)')?/;
/** The interpreter or its host may put anything before the place of the error. */
const ERROR = /(?<![^\s"])(?<path>[^\s"]+\.lua)(?:"\])?:(?<line>\d+): (?!in )/;

export const lua: TraceFormat = {
  name: "lua",
  hint: /\.lua(?:"\])?:\d+: /,
  gap: 3,
  opens: (text) => !FRAME.test(text),
  frame(text) {
    const place = placeIn(text, FRAME);
    return place ? { ...place, name: place.name?.replace(":", ".") } : inline(placeIn(text, ERROR));
  },
  /** The traceback repeats the place of the error, and adds the function's name. */
  mend: ([first, ...rest]) => [first!.inline && first!.line === rest[0]?.line ? {} : first!, ...rest],
  judge: alwaysCause("the stack trace"),
};
