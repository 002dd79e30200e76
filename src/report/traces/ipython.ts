import { placeIn, type TraceFormat } from "./format.ts";
import { judgeTraceback, pythonName, TRACEBACK_HEADING } from "./python.ts";

const FRAMES = [
  /^File (?<path>[^"]+?):(?<line>\d+)(?:, in (?<name>[\w.<>]+).*)?$/,
  /^(?<path>(?:[A-Z]:\\[^:]*|\S+)\.p(?:yx?|x[di])(?:\.in)?) in (?<name>[\w.<>]+)(?: ?\(.*|$)/,
  /^File \[(?<path>[^\]]+?):(?<line>\d+)\]\(.*?\), in (?<name>[\w.<>]+)/, // copied from VS Code
  /^(?:(?:Cell|Input) In ?\[\d+\](?:, line \d+)?(?:, in |$)|<(?:ipython-input|command)-[\w-]+> in )(?<name>\w+)?/,
];
const POINTER = /^-*> ?(?<line>\d+) +(?<source>.*)/;
const LISTING = /^(?:-*> ?)?\d+(?: |$)|^\(\.\.\.\)/;
const MAX_LISTING = 30;

export const ipython: TraceFormat = {
  name: "ipython",
  hint: /-> ?\d+ |Traceback \(most recent call last\)\n|^File \S+:\d+, in /m,
  heading: TRACEBACK_HEADING,
  gap: MAX_LISTING,
  outermostFirst: () => true,
  frame(text, lines, index) {
    const place = placeIn(text, ...FRAMES);
    if (!place) return undefined;
    let pointer: ReturnType<typeof placeIn>;
    for (const listed of lines.slice(index + 1, index + MAX_LISTING)) {
      if (!LISTING.test(listed.text)) break;
      // A cell holds the reporter's own code.
      listed.kind ??= place.path ? "log" : "code";
      pointer ??= placeIn(listed.text, POINTER);
    }
    return { ...place, ...pointer, name: pythonName(place.name), isInCell: !place.path };
  },
  judge: judgeTraceback,
};
