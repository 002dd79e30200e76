import { sourceText } from "../code/source-text.ts";
import type { IndexSettings } from "../index/repository-index.ts";
import { MOVED_OUT, scopeRule } from "../index/scope.ts";
import { settingsIn } from "../index/selector.ts";
import { PROJECT_FILE } from "../options/project-file.ts";
import type { Repository } from "../repository/snapshot.ts";
import { spacedTerms } from "./file-fields.ts";

const README = /^readme(?:\.(?:md|markdown|rst|txt|adoc))?$/i;
const MAX_README = 50_000;
const MAX_SUBJECTS = 2000;
const MAX_SUBJECT = 200;

/** The terms in which people speak of a project, which are often not its code's: of its README and its latest commits. */
export async function describe(
  repository: Repository,
  commits: readonly string[],
  { rev, exclude }: IndexSettings,
  leftOut: ReadonlyMap<string, string>,
  signal?: AbortSignal,
): Promise<string> {
  const { subfolder } = repository;
  const present = settingsIn(await repository.presentFile(PROJECT_FILE, signal));
  const globs = [exclude, present?.exclude ?? []].map((some) => ({ include: [], exclude: some }));
  const against = scopeRule({ subfolder, globs });
  const wanted = (path: string) =>
    README.test(path.slice(subfolder.length)) && !against(path) && leftOut.get(path) !== MOVED_OUT;
  const snapshot = await repository.snapshot({ rev, wanted, signal });
  const [content] = await snapshot.read(snapshot.files.slice(0, 1));
  const readme = content && "bytes" in content ? sourceText(content.bytes, snapshot.files[0]!.path) : "";
  const latest = await repository.commits(commits.slice(0, MAX_SUBJECTS), signal);
  const subjects = latest.map(({ message }) => message.split("\n", 1)[0]!.slice(0, MAX_SUBJECT));
  return spacedTerms([readme.slice(0, MAX_README), ...subjects].join("\n"));
}
