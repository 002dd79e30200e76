import { alwaysCause, placeIn, type TraceFormat } from "./format.ts";

const FRAME = /^(?<path>\S+\.s[ac]ss) (?<line>\d+):\d+ +(?:(?<name>[\w-]+)\(\)|@\w+|root stylesheet)$/;

export const sass: TraceFormat = {
  name: "sass",
  hint: /\.s[ac]ss \d/,
  gap: 0,
  frame: (text) => placeIn(text, FRAME),
  judge: alwaysCause("the stack trace"),
};
