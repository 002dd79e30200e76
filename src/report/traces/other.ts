import { placeIn, type TraceFormat } from "./format.ts";

const FRAMES = [
  /^(?<name>[\w.:]+) ?\([^()]*\) \(at (?<path>[^:]+\.cs):(?<line>\d+)\)$/, // Unity
  /^(?<name>\w+) \((?<path>\S+\.py):(?<line>\d+)\)$/, // py-spy
  /^#\d+ +(?:new )?(?<name>[\w.]+\w)[^(]*\((?:package:\w+\/)?(?<path>\S+\.dart):(?<line>\d+)/,
  /^(?:\([\w .-]+\) )?(?<path>\S+\.exs?):(?<line>\d+): (?<name>[\w.]+)[?!]?\/\d+$/,
  /^(?<path>\S+\.lua):(?<line>\d+): in (?:\w+ '(?<name>[\w.]+)')?/,
  /^@ (?:[\w.]+ )?(?<path>\S+\.jl):(?<line>\d+)/,
];
const PERL = / at (?<path>\S+\.p[lm]) line (?<line>\d+)/;

/** Tools and languages whose stacks are one list, innermost first, with no chain of causes. */
export const other: TraceFormat = {
  name: "other",
  hint: /\.(?:cs|py):\d+\)|\.(?:dart|exs?|lua|jl):\d|\.p[lm] line \d/,
  gap: 2,
  frame(text) {
    const perl = placeIn(text, PERL);
    if (perl) return { ...perl, inline: true };
    const place = placeIn(text, ...FRAMES);
    return place && { ...place, name: place.name?.replace(":", ".") };
  },
  judge: () => ["cause", "the stack trace"],
};
