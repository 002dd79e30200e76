import { WherefixError } from "../base/errors.ts";
import type { History } from "../index/history.ts";
import { historyOf } from "../index/in-memory.ts";
import type { Commit } from "../repository/snapshot.ts";
import { isLive, type LiveHead, readHead } from "./heads.ts";
import type { ListedFile, Manifest, StoredFile } from "./layout.ts";
import { isMissing, readContents } from "./reading.ts";
import { retrying } from "./retry.ts";
import type { SearchServer } from "./server.ts";

/** Of source text, in one revision. */
const REMEMBERED_CHARACTERS = 30_000_000;
const MAX_READS = 8;

/** One revision of a repository on the server. It never changes, so what was read of it is kept. */
export class ServedRevision {
  readonly server: SearchServer;
  readonly head: LiveHead;
  readonly listing: Manifest;
  private readonly stored = new Map<string, StoredFile>();
  private characters = 0;
  private commits: History | undefined;

  constructor(server: SearchServer, head: LiveHead, listing: Manifest) {
    this.server = server;
    this.head = head;
    this.listing = listing;
  }

  async read(files: readonly ListedFile[], signal?: AbortSignal): Promise<StoredFile[]> {
    const found = files.map(({ key }) => this.stored.get(key));
    const missing = [...files.keys()].filter((at) => !found[at]);
    const keys = missing.map((at) => files[at]!.key);
    const contents = await readContents<StoredFile>(this.server, keys, signal);
    if (this.characters > REMEMBERED_CHARACTERS) {
      this.stored.clear();
      this.characters = 0;
    }
    for (const [at, content] of contents.entries()) {
      found[missing[at]!] = content;
      this.stored.set(keys[at]!, content);
      this.characters += content.text.length;
    }
    return found as StoredFile[];
  }

  async history(signal?: AbortSignal): Promise<History | undefined> {
    const keys = this.listing.history.map(({ key }) => key);
    if (this.head.revision.commits === 0) return undefined;
    this.commits ??= historyOf((await readContents<Commit[]>(this.server, keys, signal)).flat());
    return this.commits;
  }
}

export function unknownRepository({ host }: SearchServer, name: string): WherefixError {
  const advice = "See its names with wherefix repos, or add it with wherefix index.";
  return new WherefixError("repository-not-found", `${host} has no repository ${JSON.stringify(name)}. ${advice}`);
}

/** Follows the revisions under one name. */
export class ServedRevisions {
  private readonly server: SearchServer;
  private readonly name: string;
  private last: ServedRevision | undefined;

  constructor(server: SearchServer, name: string) {
    this.server = server;
    this.name = name;
  }

  /**
   * Runs `read` on the current revision. Documents are deleted only after a head has stopped listing them, so if the
   * head is the same afterwards, `read` saw its revision whole. If not, it runs again on the new one. What is
   * missing under the same head is waited for, as a replica may be behind.
   */
  whole<T>(read: (revision: ServedRevision) => Promise<T>, signal?: AbortSignal): Promise<T> {
    return retrying(() => this.current(read, signal), { mayPass: isMissing, signal });
  }

  private async current<T>(read: (revision: ServedRevision) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const { server, name } = this;
    let { head } = await readHead(server, name, signal);
    for (let reads = 0; reads < MAX_READS; reads++) {
      if (!isLive(head)) throw unknownRepository(server, name);
      const outcome = await this.open(head, signal)
        .then(read)
        .catch((error) => (isMissing(error) ? error : Promise.reject(error)));
      const { generation } = head;
      ({ head } = await readHead(server, name, signal));
      if (head.generation !== generation) continue;
      if (isMissing(outcome)) throw outcome;
      return outcome;
    }
    throw new WherefixError("network-failed", `${name} is replaced faster than it can be read. Try again later.`);
  }

  private async open(head: LiveHead, signal?: AbortSignal): Promise<ServedRevision> {
    const key = head.revision.listing;
    if (this.last?.head.revision.listing === key) return this.last;
    const [listing] = await readContents<Manifest>(this.server, [key], signal);
    this.last = new ServedRevision(this.server, head, listing!);
    return this.last;
  }
}
