const BOOKKEEPING = /(?:^|_)(?:id|url|at|login|type|title)$|[a-z](?:Id|Url|At)$|^image\//;
const MESSAGE = /^(?:msg|err|error|(?:error_?)?message)$/i;

/** The fields of a frame in Sentry's events and structlog's output, which list the outermost first. */
function frameText({ filename, lineno, function: name, context_line: source }: Record<string, unknown>): string {
  if (typeof filename !== "string" || typeof lineno !== "number") return "";
  const frame = `\n  File "${filename}", line ${lineno}${typeof name === "string" ? `, in ${name}` : ""}`;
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
      frames += frameText(value as Record<string, unknown>);
      for (const [name, field] of Object.entries(value)) visit(field, name, depth + 1);
    }
  }

  try {
    visit(JSON.parse(json), "", 0);
  } catch {
    return undefined;
  }
  return [title.text, strings, frames].join("\n");
}
