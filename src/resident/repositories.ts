import { Lru } from "../base/lru.ts";
import type { RunControl } from "../base/progress.ts";
import { type Localizer, localizerOf, openAsked } from "../localize/localizer.ts";
import type { Repository } from "../repository/snapshot.ts";

const MAX_OPEN = 4;

/** The repositories that were asked about last, each with its index in memory. */
export class OpenRepositories {
  readonly #open = new Lru<string, { repository: Repository; localizer: Localizer }>(MAX_OPEN);

  /** Each call looks for the repository anew, since the same path may lead to another by now. */
  async lend<T>(repo: string | undefined, control: RunControl, work: (localizer: Localizer) => Promise<T>): Promise<T> {
    const found = await openAsked(repo, control);
    const { repository, localizer } =
      this.#open.get(found.identity) ??
      this.#open.set(found.identity, { repository: found, localizer: localizerOf(found) });
    return repository.presuming(() => work(localizer));
  }

  roots(): string[] {
    return [...new Set(this.#open.values().map(({ repository }) => repository.root))];
  }
}
