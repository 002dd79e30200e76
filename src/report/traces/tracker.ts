import { dotted } from "../names.ts";
import { alwaysCause, placeIn, type TraceFormat } from "./format.ts";

const PATH = /(?<path>[^\s:"`]+\.[A-Za-z]\w{0,5})/.source;
/** One word, or Ruby's "block (2 levels) in total". */
const NAME = /[`']?(?<name>(?:(?:block|rescue|ensure)(?: \(\d levels\))? in )*[^\s`']+)[`']?/.source;
const FRAMES = [
  `^line (?<line>\\d+) of ${PATH}: ${NAME}$`, // Honeybadger
  `^${PATH}:(?<line>\\d+)(?::(?<column>\\d+))?(?: [-·→] | ?:in | in |:(?=[A-Za-z_]))${NAME}$`, // Bugsnag, Airbrake, Errbit
  `^(?=\\S*/)${PATH}:(?<line>\\d+)(?::(?<column>\\d+))? (?=[A-Za-z_])${NAME}$`, // AppSignal
  `^${PATH} in ${NAME} at line (?<line>\\d+)(?::(?<column>\\d+))?(?: In App)?$`, // Sentry's page
  `^${NAME} in ${PATH} \\[Line (?<line>\\d+)(?:, column (?<column>\\d+))?\\]`, // Sentry's Markdown
  `^File "?${PATH}"?,? line (?<line>\\d+)(?:,? col (?<column>\\d+))?,? in ${NAME}$`, // Sentry's issues, Rollbar
].map((source) => new RegExp(source));
const PYTHON_ORDER = /^File .*\.py\b|\.py:\d+ \w+$/;
const TRACEBACK = /most recent call last/i;

/** A function's name as any language prints it. Closures and top-level code have none. */
function anyName(printed: string): string | undefined {
  const name = printed.replace(/^.* in /, "").replace(/\(\*(\w+)\)/, "$1");
  const steps = name.split("(", 1)[0]!.split(/\.|::|#|->|\\/);
  const own = steps.filter((step) => !/^func\d+$|^Object$/.test(step));
  return own.every((step) => /^[\w$]+[?!=]?$/.test(step)) ? dotted(own) : undefined;
}

/** Error trackers print the frames of every language in a form of their own. */
export const tracker: TraceFormat = {
  name: "tracker",
  hint: /[Ll]ine \d|\w:\d+[ :]/,
  heading: TRACEBACK,
  gap: 2,
  outermostFirst: ({ heading, opening }) => TRACEBACK.test(heading) || PYTHON_ORDER.test(opening),
  frame(text) {
    const place = /\d/.test(text) ? placeIn(text, ...FRAMES) : undefined;
    return place && { ...place, name: anyName(place.name!) };
  },
  judge: alwaysCause("the stack trace"),
};
