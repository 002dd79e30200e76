const BOOKKEEPING = /(?:^|_)(?:id|url|at|login|type|title)$|[a-z](?:Id|Url|At)$|^image\//;
const MESSAGE = /^(?:msg|err|error|(?:error_?)?message)$/i;

/** Tells the readers of every language that the outermost frame is first. */
const HEADING = "\nTraceback (most recent call last):";

/** The fields of a frame in the events of Sentry and Rollbar and in structlog's output, which list the outermost first. */
function frameText(fields: Record<string, unknown>): string {
  const { filename, lineno, colno, method, function: name = method, context_line: source } = fields;
  if (typeof filename !== "string" || typeof lineno !== "number") return "";
  const column = typeof colno === "number" ? `, col ${colno}` : "";
  const frame = `\n  File "${filename}", line ${lineno}${column}, in ${typeof name === "string" ? name : "<unknown>"}`;
  return typeof source === "string" ? `${frame}\n    ${source.trim()}` : frame;
}

/** The title, the other strings and the frames of an issue, a notebook or an event. Nothing if it is not JSON. */
export function jsonText(json: string): string | undefined {
  let title = { text: "", depth: Infinity };
  let [strings, frames] = ["", ""];

  function visit(value: unknown, key: string, depth: number): void {
    if (typeof value === "string") {
      // An issue's milestone has a title too.
      if (key === "title" && depth < title.depth) title = { text: value, depth };
      if (BOOKKEEPING.test(key)) return;
      strings += MESSAGE.test(key) && !value.includes("\n") ? `\nError: ${value}` : `\n${value}`;
    } else if (Array.isArray(value)) {
      for (const item of value) visit(item, key, depth + 1);
    } else if (value && typeof value === "object") {
      const fields = value as Record<string, unknown>;
      // Bugsnag has other names, and lists the innermost first.
      const { file: filename, lineNumber: lineno, columnNumber: colno, method } = fields;
      frames = frameText({ filename, lineno, colno, method }) + frames + frameText(fields);
      for (const [name, field] of Object.entries(value)) visit(field, name, depth + 1);
    }
  }

  try {
    visit(JSON.parse(json), "", 0);
  } catch {
    return undefined;
  }
  return [title.text, strings, frames && HEADING + frames].join("\n");
}
