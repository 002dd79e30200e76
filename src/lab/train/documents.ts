import { memoized } from "../../base/memo.ts";
import { sourceText } from "../../code/source-text.ts";
import { documentOf } from "../../pipelines/transformer/documents.ts";
import { openRepository } from "../../repository/open.ts";
import { type Example, sourcesIn } from "./examples.ts";
import type { Project } from "./issues.ts";

/** The texts that a transformer reads for some of an example's units, by their rows. */
export type DocumentReader = (example: Example, rows: readonly number[]) => Promise<string[]>;

/** Reads from the clones alone, so that nothing is indexed or measured again. */
export function documentReader(projects: readonly Project[]): DocumentReader {
  const folders = new Map(projects.map(({ folder, issues }) => [issues[0]!.instance.repo, folder]));
  const open = memoized((repo: string) => openRepository(folders.get(repo)!));
  return async (example, rows) => {
    const all = sourcesIn(example);
    const sources = rows.map((row) => all[row]!);
    const files = [...new Map(sources.map(({ file }) => [file.path, file])).values()];
    const revision = await (await open(example.repo)).revision(example.commit);
    const contents = await revision!.read(files);
    const linesOf = new Map(
      contents.map((content, i) => {
        const { path } = files[i]!;
        return [path, "bytes" in content ? sourceText(content.bytes, path).split(/\r?\n/) : []];
      }),
    );
    return sources.map(({ file, unit }) =>
      documentOf(file.path, unit, linesOf.get(file.path)!, file.language === "python"),
    );
  };
}
