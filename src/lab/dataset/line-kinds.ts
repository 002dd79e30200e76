// Tells the edits of code from those that a fix only brings along.
import { commentPatternOf, commentsIn } from "../../code/comments.ts";
import { IMPORT } from "../../code/declarations.ts";
import { LineTable } from "../../code/line-table.ts";

export type LineKind = "code" | "import" | "comment";

/** After a space, so that an address or a colour stays. */
const TRAILING_COMMENT = /\s(?:# |\/\/)[^"'`]*$/;
const PYTHON_STRING = /(^[ \t]*[rRuU]?)?("""|''')[\s\S]*?\2|#.*|"[^"\n]*"|'[^'\n]*'/gm;
/** What stands before a string that is a value. */
const BEFORE_VALUE = /[([,=\\+]\s*$/;

function docstringsIn(source: string) {
  return [...source.matchAll(PYTHON_STRING)]
    .filter(
      ({ 1: margin, index }) => margin !== undefined && !BEFORE_VALUE.test(source.slice(Math.max(0, index - 9), index)),
    )
    .map(({ 0: text, index }) => ({ start: index, end: index + text.length }));
}

/** What each line is, by index. A blank line counts as a comment. */
export function lineKinds(path: string, lines: readonly string[]): LineKind[] {
  const source = lines.join("\n");
  const table = new LineTable(source);
  const kinds = lines.map((line): LineKind => (line.trim() ? "code" : "comment"));
  const comments = commentsIn(source, commentPatternOf(path), { start: 0, end: source.length });
  for (const comment of /\.(?:py[iwx]?|pxd|ipynb)$/.test(path) ? [...comments, ...docstringsIn(source)] : comments) {
    const { first, last } = table.rangeOf(comment);
    const isFollowed = source.slice(comment.end, table.startOf(last + 1)).trim() !== "";
    kinds.fill("comment", first - 1, isFollowed ? last - 1 : last);
  }
  let open = 0;
  for (const [index, line] of lines.entries()) {
    if (kinds[index] !== "code" || (open <= 0 && !IMPORT.test(line.trim()))) continue;
    kinds[index] = "import";
    open = Math.max(0, open) + (line.match(/[({]/g)?.length ?? 0) - (line.match(/[)}]/g)?.length ?? 0);
  }
  return kinds;
}

export const withoutComment = (line: string) => line.replace(TRAILING_COMMENT, "").trimEnd();
