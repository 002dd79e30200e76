import type { Hit } from "../../src/format/hit.ts";
import type { About } from "../../src/server/about.ts";
import { type Answer, textOf } from "../answer/answer.ts";
import { follow, type Whereabouts } from "../code/follow.ts";

/** By path, where the lines of some hits' files stand in the commit that links to GitHub lead to. */
export async function committedLines(hits: readonly Hit[], answer: Answer, { github }: About, signal: AbortSignal) {
  const { question, result } = answer;
  const numbers = new Map<string, Whereabouts["inCommit"]>();
  if (!github || !result.commit) return numbers;
  const byPath = new Map(hits.map((hit) => [hit.path, textOf(hit, result) ?? ""]));
  await Promise.all(
    [...byPath].map(async ([path, text]) => {
      numbers.set(path, (await follow(path, text, question, result.commit, signal)).inCommit);
    }),
  );
  return numbers;
}
