import { alwaysCause, type FrameSite, namedByCallers, placeIn, type TraceFormat } from "./format.ts";

const NAME = /(?:[\w.]+:::?)?(?:[\w.]+\$)*(?<name>[A-Za-z.][\w.]*)/.source;
const CALL_SITE = /(?:.* at (?<path>\S+\.[Rr])[#:](?<line>\d+))?/.source;
const TRACEBACK = new RegExp(`^\\d+: ${NAME}\\(${CALL_SITE}`);
/** rlang's tree, which grows from the outermost call. */
const TREE = new RegExp(`^\\d+\\. +(?:[│|] +)*(?:[├└]─|[+\\\\]-)(?:global )?${NAME}\\(${CALL_SITE}`);
const SHINY = new RegExp(`^\\d+: ${NAME} \\[(?<path>\\S+\\.[Rr])#(?<line>\\d+)\\]$`);
const CALLS = /^Calls: (?<name>[\w.<> ]+(?:-> [\w.<> ]+)+)$/;

/** A call's line has the place that it was called from, so the innermost function has no place. */
function fromCalls(places: readonly FrameSite[]): FrameSite[] {
  return namedByCallers([{}, ...places]);
}

export const r: TraceFormat = {
  name: "r",
  hint: /\.[Rr]#\d|\d\. +(?:[├└]─|[+\\]-)|^Calls: |traceback\(\)/m,
  gap: 3,
  frame: (text) => placeIn(text, SHINY, TRACEBACK, TREE, CALLS),
  mend(places, { opening }) {
    if (SHINY.test(opening)) return [...places];
    if (!CALLS.test(opening)) return fromCalls(TREE.test(opening) ? places.toReversed() : places);
    const names = places[0]!.name!.split(/ -> | \.\.\. /).filter((name) => !name.startsWith("<"));
    return names.reverse().map((name) => ({ name }));
  },
  judge: alwaysCause("the traceback"),
};
