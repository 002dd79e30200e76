import { judgeChain, placeIn, type TraceFormat } from "./format.ts";

/** The body of a function with keywords is called `#load#3`. Closures and `top-level scope` have no name. */
const CALL = /^\[\d+\] (?:#?(?<name>[A-Za-z_][\w.!]*)(?=[({#]|$| at ))?/;
const PLACE_BELOW = /^@ (?:[\w.]+ )?(?<path>\S+\.jl):(?<line>\d+)/;
const PLACE_BESIDE = / at (?<path>\S+\.jl):(?<line>\d+)/;

export const julia: TraceFormat = {
  name: "julia",
  hint: /\.jl:\d/,
  heading: /^caused by:|^Stacktrace:/,
  gap: 4,
  frame(text, lines, index) {
    const call = placeIn(text, CALL);
    if (!call) return placeIn(text, PLACE_BELOW);
    const below = placeIn(lines[index + 1]?.text, PLACE_BELOW);
    const place = below ?? placeIn(text, PLACE_BESIDE);
    return place && { ...call, ...place, height: below ? 2 : 1 };
  },
  judge: judgeChain(/^caused by/m, "the last 'caused by'"),
};
