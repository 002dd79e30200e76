import { alwaysCause, placeIn, type TraceFormat } from "./format.ts";

const FRAMES = [
  /^(?<name>[\w.:]+) ?\([^()]*\) \(at (?<path>[^:]+\.cs):(?<line>\d+)\)$/, // Unity
  /^(?<name>\w+) \((?<path>\S+\.py):(?<line>\d+)\)$/, // py-spy
];

/** Tools that print a language's stacks in a way of their own. */
export const other: TraceFormat = {
  name: "other",
  hint: /\.(?:cs|py):\d+\)/,
  gap: 2,
  frame(text) {
    const place = placeIn(text, ...FRAMES);
    return place && { ...place, name: place.name?.replace(":", ".") };
  },
  judge: alwaysCause("the stack trace"),
};
