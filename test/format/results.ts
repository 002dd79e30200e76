import fc from "fast-check";

export const evidence = (reason, weight = 1, lines = []) => ({
  signal: "frame",
  weight,
  reason,
  reportSpans: [],
  lines,
});

export function placeHit(fields = {}) {
  const hit = {
    kind: "method",
    path: "src/rates.py",
    name: "RateTable.band",
    startLine: 41,
    endLine: 45,
    focus: [44],
    score: 3.1,
    confidence: 0.62,
    evidence: [
      evidence("frame 2 of the last traceback", 1.4, [44]),
      evidence("a long function", -0.9),
      evidence("named in the title", 0.5),
    ],
    snippet: [
      "    def band(self, weight):",
      "        limits = self.limits",
      "",
      "        index = bisect_right(limits, weight)",
      "        return index",
    ].join("\n"),
    ...fields,
  };
  return { id: `${hit.path}:${hit.name}:${hit.startLine}`, ...hit };
}

export const fileHit = (path, confidence = 0.8, lines = []) => ({
  path,
  score: 2,
  confidence,
  evidence: [evidence("shares words with the report", 1, lines)],
});

export const result = (fields = {}) => ({
  schemaVersion: 1,
  pipeline: "fast",
  commit: null,
  places: [placeHit()],
  functions: [],
  classes: [],
  files: [fileHit("src/rates.py"), fileHit("config/rates.yml", 0.004, [7])],
  tests: [],
  warnings: [],
  ...fields,
});

const PIECES = [
  ...["\x1b[2J", "\x1b]8;;x\x07", "\x9b31m", "\r", "\n", "\t", "\u202e", "\0", " ", " ", "word", "漢字"],
  ...[
    "`",
    "``",
    "```",
    "*",
    "__",
    "~~",
    "[a](b)",
    "![a](b)",
    "<b>",
    "&amp;",
    "\\",
    "|",
    "# ",
    "> ",
    "1. ",
    "- ",
    "$x$",
  ],
  ...[
    "@name",
    "#12",
    "GH-12",
    "www.example.com",
    "https://example.com",
    "3f2a1c9",
    ":tada:",
    "(",
    ")",
    "]",
    '"',
    "{0}",
  ],
];

const foreignText = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 }).map((all) => all.join(""));

/** Results whose paths, names, reasons and code are full of control characters and markup. */
export const unrulyResult = fc
  .tuple(foreignText, foreignText, foreignText, foreignText, fc.constantFrom("method", "rule"))
  .map(([path, name, reason, code, kind]) =>
    result({
      places: [
        placeHit({
          path,
          name,
          kind,
          focus: [41],
          snippet: `x${code}`,
          evidence: [evidence(reason.trim() ? reason : "word", 1, [41])],
        }),
      ],
      files: [fileHit(`${path}.yml`)],
      warnings: [reason],
    }),
  );

export const CONTROL = /[^\P{Cc}\n]|\u202e/u;
