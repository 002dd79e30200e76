import { alwaysCause, namedByCallers, placeIn, type TraceFormat } from "./format.ts";

const CALL = /^(?<name>\S+), called at (?<path>\S+\.l?hs):(?<line>\d+)/;
const COST_CENTRE = /^(?<name>[A-Z][\w.']*)\S* \((?<path>\S+\.l?hs):\(?(?<line>\d+)/;

/** GHC's call stacks, of `HasCallStack` and of profiled programs. */
export const haskell: TraceFormat = {
  name: "haskell",
  hint: /\.l?hs:\(?\d/,
  heading: /^CallStack \(|^HasCallStack backtrace/,
  gap: 1,
  frame: (text) => placeIn(text, CALL, COST_CENTRE),
  mend: (places, { opening }) => (CALL.test(opening) ? namedByCallers(places) : [...places]),
  judge: alwaysCause("the call stack"),
};
