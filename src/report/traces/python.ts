import { dotted } from "../names.ts";
import { placeIn, type TraceFormat } from "./format.ts";

/** Exception groups draw a margin of bars. */
const MARGIN = /^(?:[|E] +)+/;
/** Jinja says where in a template it is, and Cython may add the place in the generated C. */
const FRAME =
  /^(?:[|E] +)*File "(?<path>[^"]+)", line (?<line>\d+)(?:, in (?:(?:top-level )?template(?: code)?$|block ["']\w+["']|(?<name>[\w.<>\u00c0-\uffef]+) ?(?:\(\S+\.c(?:pp)?:\d+\)|(?<source>.+))?))?$/;
/** Error trackers print these languages as if they were Python, and in either order. */
const OTHER_LANGUAGE = /\.(?:rb|php|go|cs|[cm]?[jt]sx?|exs?|rs|java|kt|swift|dart)$/;
const CELL = /^<(?:ipython-input|command)-|[/\\]ipykernel_\d+[/\\]/;
const DUMPED_FRAME = /^File "(?<path>[^"]+)", line (?<line>\d+) in (?<name>\S+)$/;
const NOT_SOURCE = /^File "|^[\w.]+(?:Error|Exception|Warning)\b(?::|$)|^\[Previous line|^Traceback /;

export const CHAINED = /During handling of the above exception|The above exception was the direct cause/;
export const TRACEBACK_HEADING = new RegExp(`Traceback \\(most recent call last\\)|${CHAINED.source}`);

/** `outer.<locals>.inner` is `outer`, and `<module>` or `<lambda>` is no name. */
export function pythonName(printed = ""): string | undefined {
  return dotted([printed.split(/\.?</, 1)[0]]);
}

export const judgeTraceback: TraceFormat["judge"] = ({ heading }, next) => {
  if (CHAINED.test(heading)) return ["effect", "a later traceback of the chain"];
  if (heading.includes("Exception Group")) return ["effect", "the exception group's traceback"];
  return ["cause", next && CHAINED.test(next.heading) ? "the first traceback" : "the traceback"];
};

export const python: TraceFormat = {
  name: "python",
  hint: /", line \d/,
  heading: TRACEBACK_HEADING,
  gap: 8,
  outermostFirst: () => true,
  frame(text, lines, index) {
    const place = placeIn(text, FRAME);
    if (!place || OTHER_LANGUAGE.test(place.path!)) return undefined;
    const next = lines[index + 1];
    const below = next && next.kind !== "noise" ? next.text.replace(MARGIN, "") : "";
    const isSource = below && !NOT_SOURCE.test(below) && next!.indent >= lines[index]!.indent;
    const source = place.source ?? (isSource ? below : undefined);
    return { ...place, name: pythonName(place.name), source, isInCell: CELL.test(place.path!) };
  },
  judge: judgeTraceback,
};

export const faulthandler: TraceFormat = {
  name: "faulthandler",
  hint: /", line \d+ in /,
  heading: /\(most recent call first\)/,
  gap: 1,
  frame(text) {
    const place = placeIn(text, DUMPED_FRAME);
    return place && !OTHER_LANGUAGE.test(place.path!) ? { ...place, name: pythonName(place.name) } : undefined;
  },
  judge: ({ heading }) =>
    heading.startsWith("Thread") ? ["bystander", "another thread's stack"] : ["cause", "the current thread's stack"],
};
