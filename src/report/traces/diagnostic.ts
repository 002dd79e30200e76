import type { Line } from "../lines.ts";
import { symbolName } from "../names.ts";
import { type FrameSite, placeIn, type TraceFormat } from "./format.ts";

const LEAD = /^(?:Error: |\[\w+\] |[ew]: (?:file:\/\/)?|ERROR in |Error Trace:\s+|\*\* \(\w+\) |└─ |\S+: )?/.source;
const PATH = /(?<path>(?:[A-Z]:)?[\w@~./\\+-]+\.[A-Za-z][\w+]{0,5})/.source;
const PLACES = [
  /:(?<line>\d+): (?<name>.+): Assertion [`']/, // glibc
  /:(?<line>\d+)(?::\d+)?(?:::\d+ |: | - |:$| (?=[A-Z]))/, // gcc, javac, go, mypy, flake8, tsc, Python's warnings
  /\((?<line>\d+)(?:,\d+)*\) ?: /, // tsc, MSBuild
  /:\(?(?<line>\d+)(?::\d+-\d+|,\d+\)-\(\d+,\d+\)): ?/, // GHC
  /:\[(?<line>\d+),\d+\] /, // Maven
].map(({ source }) => new RegExp(LEAD + PATH + source));
const OTHERS = [
  /^--> (?<path>\S+?):(?<line>\d+):\d+$/, // rustc, ruff
  /^Error Trace:\s+(?<path>\S+):(?<line>\d+)$/, // testify
  /^(?:\[\w+\] )?-- (?:\[E\d+\] )?[\w ]*(?:Error|Warning): (?<path>\S+?):(?<line>\d+):\d+/, // Scala 3
  /^(?:error|warning|info) [•-] (?:.* • )?(?<path>\S+\.dart):(?<line>\d+):\d+/, // Dart's analyzer
  /(?:[Ff]atal error|Precondition failed): .*file (?<path>[^,]+\.swift), line (?<line>\d+)/,
  /^In (?<path>\S+) line (?<line>\d+):$/, // ShellCheck
  /^At line (?<line>\d+) of file (?<path>\S+)/, // gfortran
  /^[│|]? *on (?<path>\S+\.(?:tf|hcl)) line (?<line>\d+)/, // Terraform
  /^CMake (?:Error|Warning)(?: \(dev\))? at (?<path>\S+):(?<line>\d+) /,
  /^(?:g?make(?:\[\d+\])?: )?\*\*\* \[(?<path>[^\s:]+):(?<line>\d+): /,
  /^Assertion failed: .*?(?:function (?<name>\w+), )?file (?<path>[^,]+), line (?<line>\d+)/,
];
const STYLISH = /^(?<line>\d+):\d+ +(?:error|warning) /;
const MAX_STYLISH_ROWS = 50;

/** ESLint names a file once, above its rows. */
function stylish(lines: readonly Line[], index: number): FrameSite | undefined {
  const row = placeIn(lines[index]!.text, STYLISH);
  if (!row) return undefined;
  const above = lines.slice(Math.max(0, index - MAX_STYLISH_ROWS), index).findLast(({ text }) => !STYLISH.test(text));
  return above && /^\S+\.\w+$/.test(above.text) ? { ...row, path: above.text } : undefined;
}

export const diagnostic: TraceFormat = {
  name: "diagnostic",
  hint: /[:([]\d| line \d/,
  heading: /^(?:error|warning|note|help)(?:\[\w+\])?: /,
  gap: -1,
  frame(text, lines, index) {
    if (!/\d/.test(text)) return undefined;
    const place = placeIn(text, ...OTHERS, ...PLACES) ?? stylish(lines, index);
    if (!place || /^[\d.]+$|\.(?:com|org|net|io|local)$/.test(place.path!)) return undefined;
    const quoted = lines[index + 1];
    const source = /Warning: /.test(text) && quoted?.indent === lines[index]!.indent + 2 ? quoted.text : undefined;
    return { ...place, name: place.name && symbolName(place.name), source, inline: true };
  },
  judge({ heading, opening }) {
    const text = opening.startsWith("-->") ? (heading.split("\n").at(-1) ?? "") : opening;
    if (/\bnote: |^help: /.test(text)) return ["bystander", "a compiler's note"];
    if (/[Ww]arning\b|^\[WARNING|^w: /.test(text)) return ["bystander", "a warning"];
    if (text.includes("*** [")) return ["effect", "the recipe that failed"];
    if (/_test\.go:/.test(text)) return ["effect", "a test's failure"];
    return ["cause", text.includes("Assertion") ? "the failed assertion" : "an error's location"];
  },
};
