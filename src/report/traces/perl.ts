import { alwaysCause, inline, namedByCallers, placeIn, type TraceFormat } from "./format.ts";

/** A script often has no extension, but then it has a folder. */
const PLACE = / at (?<path>\S+\.(?:p[lm]|t|cgi|psgi)|[^\s/]*\/\S+(?= line \d+(?:[.,]|$))) line (?<line>\d+)/;
const CALLED = /^(?:(?<name>[\w:]+)\(|eval |require ).* called at /;

export const perl: TraceFormat = {
  name: "perl",
  hint: /\S line \d/,
  gap: 2,
  opens: (text) => !CALLED.test(text),
  frame(text) {
    const place = text.includes(" line ") ? placeIn(text, PLACE) : undefined;
    const call = place && placeIn(text, CALLED);
    if (!call) return inline(place);
    return { ...place, name: call.name?.endsWith("__ANON__") ? undefined : call.name?.replaceAll("::", ".") };
  },
  mend: namedByCallers,
  judge: alwaysCause("the stack trace"),
};
