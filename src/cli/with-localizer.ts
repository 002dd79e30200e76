import { open } from "../localize/open.ts";
import type { Source } from "../localize/source.ts";
import { caller, type LocalizerWork } from "./caller.ts";
import { optimizingLess } from "./optimizer.ts";
import { withProgress } from "./progress.ts";

/** Opens a repository for the length of `work`, under a progress bar. */
export function withLocalizer<T>({ repo, searchUrl, name }: Source, work: LocalizerWork<T>): Promise<T> {
  return withProgress(async (control) => {
    const { lend } = caller();
    if (lend) return lend({ repo, searchUrl, name }, control, work);
    const localizer = await open({ repo, searchUrl, name, ...control });
    try {
      return await optimizingLess(() => work(localizer, control));
    } finally {
      await localizer.close();
    }
  });
}
