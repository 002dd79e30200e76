import * as z from "zod/mini";
import { jsonValue } from "../base/json.ts";
import { validate } from "../base/validate.ts";
import { type FileCoverage, fileCoverage, markLine } from "./coverage.ts";

const lines = z.array(z.int());
const coveragePy = z.object({
  files: z.record(
    z.string(),
    z.object({
      executed_lines: lines,
      missing_lines: lines,
      functions: z.optional(z.record(z.string(), z.object({ start_line: z.optional(z.int()), executed_lines: lines }))),
    }),
  ),
});

const place = z.object({ start: z.object({ line: z.nullish(z.int()) }) });
const counts = z.record(z.string(), z.nullable(z.number()));
const istanbul = z.record(
  z.string(),
  z.object({
    statementMap: z.record(z.string(), place),
    s: counts,
    fnMap: z.record(z.string(), z.object({ name: z.string(), decl: z.optional(place), loc: place })),
    f: counts,
  }),
);

function fromCoveragePy({ files }: z.output<typeof coveragePy>): FileCoverage[] {
  return Object.entries(files).map(([path, { executed_lines, missing_lines, functions = {} }]) => {
    const file = fileCoverage(path);
    for (const line of executed_lines) markLine(file, line, true);
    for (const line of missing_lines) markLine(file, line, false);
    // The top-level code is listed as a function without a name.
    const named = Object.entries(functions).filter(([name]) => name);
    for (const [name, { start_line }] of named) if (start_line) file.functions.push({ name, line: start_line });
    return { ...file, isIdle: named.length > 0 && named.every(([, own]) => own.executed_lines.length === 0) };
  });
}

function fromIstanbul(files: z.output<typeof istanbul>): FileCoverage[] {
  return Object.entries(files).map(([path, { statementMap, s, fnMap, f }]) => {
    const file = fileCoverage(path);
    for (const [id, { start }] of Object.entries(statementMap)) markLine(file, start.line ?? 0, Boolean(s[id]));
    for (const [id, { name, decl, loc }] of Object.entries(fnMap)) {
      file.functions.push({ name, line: (decl ?? loc).start.line ?? 0, ran: Boolean(f[id]) });
    }
    return file;
  });
}

/** The JSON of coverage.py, or Istanbul's, which Jest's own results hold as `coverageMap`. */
export function readJsonCoverage(text: string, subject: string): FileCoverage[] {
  const data = jsonValue(text, subject, "Let the test runner write it again.") as Record<string, unknown>;
  if ("meta" in data) return fromCoveragePy(validate(coveragePy, data, subject, "invalid-data"));
  const files = data.coverageMap ?? data;
  if (!Object.values(files).some((file) => file?.statementMap)) return [];
  return fromIstanbul(validate(istanbul, files, subject, "invalid-data"));
}
