// An issue, a notebook or an error tracker's event that was saved as JSON.
import type { Rewrite } from "../rewrite.ts";

/** A string, with the colon that makes it a key; or what stands between strings. */
const TOKEN = /"([\s\S]*?(?<!\\)(?:\\\\){0,99})"(\s*:)?|[^"]+/g;
const BOOKKEEPING = /(?:^|_)(?:id|url|at|login|type|title)$|[a-z](?:Id|Url|At)$|^image\//;
const MESSAGE = /^(?:msg|err|error|(?:error_?)?message)$/i;

/** The fields of a frame in Sentry's events and structlog's output, which list the outermost first. */
function frameText({ filename, lineno, function: name, context_line: source }: Record<string, unknown>): string {
  if (typeof filename !== "string" || typeof lineno !== "number") return "";
  const frame = `\n  File "${filename}", line ${lineno}${typeof name === "string" ? `, in ${name}` : ""}`;
  return typeof source === "string" ? `${frame}\n    ${source.trim()}` : frame;
}

/** Keeps the title, the other strings and the frames, and says whether the report is JSON. */
export function unwrapJson(report: Rewrite): boolean {
  if (!/^\s*(?:\[\s*)?\{\s*"/.test(report.text)) return false;
  let [title, frames] = ["", ""];
  const collect = (key: string, value: unknown) => {
    if (key === "title" && typeof value === "string") title = value;
    if (value && typeof value === "object") frames += frameText(value as Record<string, unknown>);
    return value;
  };
  try {
    JSON.parse(report.text, collect);
  } catch {
    return false;
  }
  let key = "";
  report.replace(TOKEN, ([, text, colon]) => {
    if (colon) key = text!;
    if (text === undefined || colon || BOOKKEEPING.test(key)) return "";
    return MESSAGE.test(key) && !text.includes("\\n") ? `\nError: ${text}` : `\n${text}`;
  });
  report.replace(/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, ([sequence]) => JSON.parse(`"${sequence}"`));
  if (title) report.replace(/^/g, `${title}\n`);
  if (frames) report.replace(/$/g, `\n${frames}`);
  return true;
}
