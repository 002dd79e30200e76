import { realpath } from "node:fs/promises";
import { join, resolve } from "node:path";
import { WherefixError } from "../base/errors.ts";
import { isInside } from "../base/home.ts";
import { Lru } from "../base/lru.ts";
import type { RunControl } from "../base/progress.ts";
import { type Localizer, open } from "../localize/localizer.ts";
import { locate } from "../repository/locate.ts";

/** Each keeps its index in memory. */
export const MAX_OPEN = 4;

export const realPathOf = (path: string) => realpath(path).catch(() => undefined);

/** The repositories that callers have asked for most recently. */
export class Repositories {
  /** A localizer holds only memory, so a call that still uses a dropped one can finish. */
  readonly #open = new Lru<string, Promise<Localizer>>(MAX_OPEN);

  /** Opens `repo`, which must lie inside one of `roots`. It is the first of them by default, and relative to that. */
  async get(roots: readonly string[], repo: string | undefined, { signal }: RunControl = {}): Promise<Localizer> {
    const allowed = (await Promise.all(roots.map(realPathOf))).filter((root) => root !== undefined);
    const isAllowed = (path: string) => allowed.some((root) => isInside(root, path));
    // One message for what is missing and what is forbidden, so that a caller learns nothing of the rest of the disk.
    const refusal = () =>
      new WherefixError(
        "repository-not-found",
        `${JSON.stringify(repo ?? roots[0])} is not a folder inside the allowed roots (${roots.join(", ")}). ` +
          "Pass one that is, or start the server with --allow.",
      );

    const folder = await realPathOf(resolve(roots[0]!, repo ?? "."));
    if (!folder || !isAllowed(folder)) throw refusal();
    const { root, subfolder } = await locate(folder, signal);
    // A folder inside a bare repository stands for all of that repository.
    if (!isAllowed(join(root, subfolder))) throw refusal();
    return this.#localizer(root, folder);
  }

  #localizer(root: string, folder: string): Promise<Localizer> {
    const key = `${root}\0${folder}`;
    const localizer = this.#open.get(key) ?? this.#open.set(key, open({ repo: folder }));
    localizer.catch(() => this.#open.delete(key));
    return localizer;
  }
}
