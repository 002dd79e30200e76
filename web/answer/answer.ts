import type { Hit } from "../../src/format/hit.ts";
import type { RankedSource, Result } from "../../src/localize/result.ts";
import type { About } from "../../src/server/about.ts";
import { printable } from "../../src/text/printable.ts";
import { shortId } from "../../src/text/short-id.ts";
import { requestFor, scopeOf, type UserQuestion } from "../question/question.ts";
import { ask } from "../server/api.ts";

/** Below this, confidences round to nothing. */
const TOP = 20;

/** A ranking with the code that was ranked, so that it stays true whatever happens to the repository. */
export interface Answer {
  readonly question: UserQuestion;
  readonly result: Result;
  readonly branch: string | null;
}

export async function answerTo(question: UserQuestion, signal: AbortSignal): Promise<Answer> {
  const [result, { branch }] = await Promise.all([
    ask("localize", { ...requestFor(question), top: TOP, sources: true }, signal),
    ask("head", { rev: scopeOf(question).rev }, signal),
  ]);
  return { question, result, branch };
}

/** Among all the repositories of a search server, a path alone does not name a file. */
export const fullPath = ({ repo, path }: Pick<Hit, "repo" | "path">) => (repo ? `${repo}/${path}` : path);

/** Nothing if the file changed in the moment between its indexing and its reading. */
export function textOf(hit: Hit, { sources }: { sources?: readonly RankedSource[] }): string | undefined {
  return sources?.find((source) => fullPath(source) === fullPath(hit))?.text;
}

/** Which code an answer is for: "the working tree of main at 1a2b3c4", "v2.1 at 1a2b3c4". */
export function versionOf({ question, result, branch }: Answer, repository: About): string {
  const rev = scopeOf(question).rev ?? repository.rev;
  const name = rev ?? branch;
  const commit = result.commit && shortId(result.commit);
  const isNamed = name && !(name.length >= 4 && result.commit?.startsWith(name));
  const version = printable([isNamed && name, commit].filter(Boolean).join(" at "));
  if (rev === null && repository.checkout) return version ? `the working tree of ${version}` : "the folder's files";
  return version || "the indexed code";
}
