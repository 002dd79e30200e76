import { WherefixError } from "../base/errors.ts";
import type { Localizer } from "../localize/localizer.ts";
import { open } from "../localize/open.ts";
import { AllRepositories } from "../localize/served/all-repositories.ts";
import type { Source } from "../localize/source.ts";

/** The repositories of a search server that callers may ask for: the one that the user named, or else all. */
export class ServedRepositories {
  readonly #home: Localizer;

  private constructor(home: Localizer) {
    this.#home = home;
  }

  static async open(source: Source): Promise<ServedRepositories> {
    return new ServedRepositories(await open(source));
  }

  get(name: string | undefined): Localizer {
    const home = this.#home;
    if (name === undefined || name === home.root) return home;
    if (home instanceof AllRepositories) return home.named(name);
    throw new WherefixError("repository-not-found", `This server searches ${home.root} only. Leave out repo.`);
  }
}
