import type { RunControl } from "../base/progress.ts";
import type { Localizer } from "../localize/localizer.ts";
import { open } from "../localize/open.ts";
import type { Source } from "../localize/source.ts";
import { optimizingLess } from "./optimizer.ts";
import { withProgress } from "./progress.ts";

/** Opens a repository for the length of `work`, under a progress bar. */
export function withLocalizer<T>(
  { repo, searchUrl, name }: Source,
  work: (localizer: Localizer, control: RunControl) => Promise<T>,
): Promise<T> {
  return withProgress(async (control) => {
    const localizer = await open({ repo, searchUrl, name, ...control });
    try {
      return await optimizingLess(() => work(localizer, control));
    } finally {
      await localizer.close();
    }
  });
}
