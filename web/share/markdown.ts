import type { Hit } from "../../src/format/hit.ts";
import { formatMarkdown } from "../../src/format/markdown.ts";
import { inertText } from "../../src/format/markdown-text.ts";
import type { PlaceHit } from "../../src/localize/result.ts";
import type { About } from "../../src/server/about.ts";
import { type Answer, textOf, versionOf } from "../answer/answer.ts";
import { committedLines } from "./committed.ts";

/** A comment should fit a screen. */
const PLACES = 5;
const OTHERS = 3;

/** The ranking that is shown, and not a new one. It has links only if they all lead to the right lines. */
export async function markdownOf(answer: Answer, repository: About, signal: AbortSignal): Promise<string> {
  const { result } = answer;
  const withSnippet = (hit: PlaceHit) => {
    const lines = textOf(hit, result)?.split("\n");
    return { ...hit, snippet: lines?.slice(hit.startLine - 1, hit.endLine).join("\n") };
  };
  const shown = {
    ...result,
    places: result.places.slice(0, PLACES).map(withSnippet),
    functions: [],
    classes: [],
    files: result.files.slice(0, OTHERS),
    tests: result.tests.slice(0, OTHERS),
    commits: result.commits?.slice(0, OTHERS),
  };
  const hits: Hit[] = [...shown.places, ...shown.files, ...shown.tests];
  const numbers = await committedLines(hits, answer, repository, signal);
  const isCommitted = hits.every(({ path }) => numbers.get(path)?.every((number, at) => number === at + 1));
  const permalinkBase = isCommitted ? `${repository.github}/blob/${result.commit}` : undefined;
  return `${formatMarkdown(shown, { permalinkBase })}\n\nRanked by wherefix for ${inertText(versionOf(answer, repository))}.\n`;
}
