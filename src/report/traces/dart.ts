import { alwaysCause, inline, placeIn, type TraceFormat } from "./format.ts";

const FRAMES = [
  /^(?:flutter: )?#\d+ +(?:new )?(?<name>[\w$.|]*[\w$])[^(]*\((?<path>\S+\.dart)(?::(?<line>\d+))?/,
  /^(?<path>\S+\.dart) (?<line>\d+):\d+ +(?:new )?(?<name>[\w$.|]*[\w$])?/, // package:stack_trace, and the web
];
const ASSERTION = /'(?<path>\S+\.dart)': Failed assertion: line (?<line>\d+)/;
/** A package's address leaves out its `lib` folder. */
const PACKAGE = /^(?:package:|packages\/)(\w+)\//;

export const dart: TraceFormat = {
  name: "dart",
  hint: /\.dart[:)' ]/,
  gap: 2,
  frame(text) {
    const place = placeIn(text, ...FRAMES) ?? inline(placeIn(text, ASSERTION));
    return place?.path?.startsWith("dart:") ? {} : place;
  },
  mend: (places) =>
    places.map((place) => ({
      ...place,
      path: place.path?.replace(PACKAGE, "$1/lib/"),
      name: place.name?.replace("|", "."),
    })),
  judge: alwaysCause("the stack trace"),
};
