import { NEWLINE } from "../text/ascii.ts";
import { oversize, unreadable, withinLimit } from "./content.ts";
import { complaint, type GitPlace, git } from "./git.ts";
import type { Content, SourceFile } from "./snapshot.ts";

const ABSENT = unreadable("its content is not in this clone");

/** Takes the output of `git cat-file --batch` in chunks of any size, and copies each byte at most once. */
export class BatchParser {
  readonly contents: Content[] = [];
  readonly #paths: ReadonlyMap<string, string>;
  #header = "";
  #current: Content | undefined;
  #path: string | undefined;
  #size = 0;
  #received = 0;

  /** A blob's path, by its id, tells how large it may be. */
  constructor(paths: ReadonlyMap<string, string> = new Map()) {
    this.#paths = paths;
  }

  push(chunk: Buffer): void {
    for (let at = 0; at < chunk.length; )
      at = this.#current ? this.#body(this.#current, chunk, at) : this.#head(chunk, at);
  }

  #head(chunk: Buffer, at: number): number {
    const end = chunk.indexOf(NEWLINE, at);
    this.#header += chunk.toString("latin1", at, end < 0 ? chunk.length : end);
    if (end < 0) return chunk.length;
    const [id = "", , size] = this.#header.split(" ");
    this.#header = "";
    if (size === undefined) {
      this.contents.push(ABSENT);
    } else {
      this.#size = Number(size);
      this.#received = 0;
      this.#path = this.#paths.get(id);
      this.#current = oversize(this.#size, this.#path) ?? { bytes: Buffer.allocUnsafeSlow(this.#size) };
    }
    return end + 1;
  }

  /** A newline follows the content. */
  #body(current: Content, chunk: Buffer, at: number): number {
    const end = Math.min(chunk.length, at + this.#size + 1 - this.#received);
    if ("bytes" in current) chunk.copy(current.bytes, this.#received, at, end);
    this.#received += end - at;
    if (this.#received > this.#size) {
      this.contents.push(withinLimit(current, this.#path));
      this.#current = undefined;
    }
    return end;
  }
}

/** Reads the blobs of one commit. */
export class BlobReader {
  readonly #place: GitPlace;
  readonly #commit: string;
  #absent: Promise<Set<string>> | undefined;

  constructor(place: GitPlace, commit: string) {
    this.#place = place;
    this.#commit = commit;
  }

  /** Git stops at a damaged blob, and at one that a partial clone lacks. The rest are then asked for again. */
  async read(ids: readonly string[], files: readonly SourceFile[] = []): Promise<Content[]> {
    const paths = new Map(files.map(({ id, path }) => [id, path]));
    const found = new Map<string, Content>();
    for (;;) {
      const absent = await this.#absent;
      const pending = [...new Set(ids)].filter((id) => !found.has(id) && !absent?.has(id));
      if (pending.length === 0) return ids.map((id) => found.get(id) ?? ABSENT);
      const parser = new BatchParser(paths);
      const result = await git(this.#place, ["cat-file", "--batch", "--buffer"], {
        input: `${pending.join("\n")}\n`,
        onOutput: (chunk) => parser.push(chunk),
      });
      for (const [index, content] of parser.contents.entries()) found.set(pending[index]!, content);
      const failed = pending[parser.contents.length];
      if (failed === undefined) continue;
      this.#absent ??= this.#listAbsent();
      if (!(await this.#absent).has(failed)) found.set(failed, unreadable(complaint(result)));
    }
  }

  /** One process finds them all, where running into each would cost a process per blob. */
  async #listAbsent(): Promise<Set<string>> {
    const args = ["rev-list", "--objects", "--no-object-names", "--no-walk", "--missing=print", this.#commit, "--"];
    const { output } = await git(this.#place, args);
    return new Set(output.match(/(?<=^\?)\w+/gm));
  }
}
