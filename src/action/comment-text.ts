import { formatMarkdown } from "../format/markdown.ts";
import { MAX_COMMENT_LENGTH } from "../github/comment.ts";
import type { Result } from "../localize/result.ts";

export const WITHDRAWN = "wherefix withdrew its suggestions: it is no longer confident enough about where a fix goes.";

/** The best places and files, with links that stay true when the code moves on. */
export function commentText(result: Result, repositoryUrl: string, top: number): string {
  const { places, files, commit } = result;
  const shown = {
    ...result,
    places: places.slice(0, top),
    files: files.slice(0, top),
    classes: [],
    tests: [],
    commits: result.commits?.slice(0, top),
  };
  const chances = files.some(({ confidence }) => confidence !== null);
  const text = [
    "**Where a fix might go**",
    formatMarkdown(shown, { permalinkBase: `${repositoryUrl}/blob/${commit}` }),
    `<sub>An automatic guess by wherefix.${chances ? " A percentage is the chance that the fix edits that place." : ""}</sub>`,
  ].join("\n\n");
  return text.length > MAX_COMMENT_LENGTH && top > 1 ? commentText(result, repositoryUrl, Math.floor(top / 2)) : text;
}
