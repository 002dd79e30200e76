import { createHash, randomUUID } from "node:crypto";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { quietly } from "../base/errors.ts";
import { writeAtomically } from "../base/write-file.ts";
import { evict } from "../cache/eviction.ts";
import { cachePath } from "../cache/layout.ts";
import { Shelf } from "./shelf.ts";
import { encodeShard, KEY_BYTES, readKeys, readShard, type Shard } from "./vectors-file.ts";

const SUFFIX = ".vectors";
const FULL = 4096;
/** An interruption loses no more work than this. */
const SAVE_MS = 15_000;
/** Every edit adds a small file. They are merged once a query draws on more than this many. */
const SCATTER = 16;
/** A query may read the keys of every file. */
const MAX_FILES = 10_000;

/** Gives the vectors of some texts, in order, a few at a time. */
type Embedder = (texts: readonly string[]) => AsyncIterable<readonly Float32Array[]>;

export function vectorFolderOf(model: string): string {
  return cachePath("vectors", model);
}

export function keyOfText(text: string): string {
  return createHash("sha256").update(text).digest().toString("latin1", 0, KEY_BYTES);
}

/**
 * One model's vectors by their text, for all repositories. Files are immutable and shared without locks; what is
 * missing or damaged is embedded again.
 */
export class VectorStore {
  private readonly folder: string;
  private readonly shelf: Shelf;
  /** The files that the last request drew on. */
  private loaded = new Map<string, Shard>();

  constructor(model: string) {
    this.folder = vectorFolderOf(model);
    this.shelf = new Shelf(this.folder, SUFFIX, readKeys);
  }

  /** The vector under each key, if all are there. */
  find(keys: readonly string[]): Float32Array[] | undefined {
    const missing = new Set(keys);
    const { found, used } = this.take(missing);
    this.loaded = used;
    return missing.size === 0 ? keys.map((key) => found.get(key)!) : undefined;
  }

  /** The vector of each text. `embed` gets the missing ones, shuffled so that their start is a fair sample. */
  async vectorsOf(texts: readonly string[], embed: Embedder): Promise<Float32Array[]> {
    const keys = texts.map(keyOfText);
    const missing = new Map(keys.map((key, i) => [key, texts[i]!]));
    const { found, used } = this.take(missing);
    if (missing.size > 0) {
      await this.fill(missing, embed, found, used);
      await this.merge(used);
      const written = [...missing.keys()].reduce((bytes, key) => bytes + found.get(key)!.byteLength, 0);
      const inUse = new Set(Array.from(used.keys(), (name) => join(this.folder, name)));
      evict(this.folder, inUse, { maxFiles: MAX_FILES, written });
    }
    this.loaded = used;
    return keys.map((key) => found.get(key)!);
  }

  /** Reads the files that hold some of `missing`, and strikes their keys off. */
  private take(missing: Set<string> | Map<string, string>) {
    const found = new Map<string, Float32Array>();
    const used = new Map<string, Shard>();
    for (const [name, offered] of this.shelf.list(this.loaded, (shard) => [...shard.keys()])) {
      if (missing.size === 0 || !offered.some((key) => missing.has(key))) continue;
      const shard = this.loaded.get(name) ?? this.shelf.read(name, readShard);
      if (!shard) continue;
      for (const [key, vector] of shard) if (missing.delete(key)) found.set(key, vector);
      used.set(name, shard);
      // The time of last use decides what is evicted.
      quietly(() => utimesSync(join(this.folder, name), new Date(), new Date()));
    }
    return { found, used };
  }

  private async fill(
    missing: ReadonlyMap<string, string>,
    embed: Embedder,
    found: Map<string, Float32Array>,
    used: Map<string, Shard>,
  ): Promise<void> {
    const keys = [...missing.keys()].sort();
    let [done, saved, savedAt] = [0, 0, Date.now()];
    const save = async () => {
      await this.save(new Map(keys.slice(saved, done).map((key) => [key, found.get(key)!])), used);
      [saved, savedAt] = [done, Date.now()];
    };
    try {
      for await (const vectors of embed(keys.map((key) => missing.get(key)!))) {
        for (const vector of vectors) found.set(keys[done++]!, vector);
        if (done - saved >= FULL || Date.now() - savedAt > SAVE_MS) await save();
      }
    } finally {
      await save();
    }
  }

  private async merge(used: Map<string, Shard>): Promise<void> {
    const small = [...used].filter(([, shard]) => shard.size < FULL / SCATTER);
    if (small.length <= SCATTER || !(await this.save(new Map(small.flatMap(([, shard]) => [...shard])), used))) return;
    for (const [name] of small) {
      used.delete(name);
      this.shelf.remove(name);
    }
  }

  /** A shard that cannot be written still serves this process. */
  private async save(shard: Shard, used: Map<string, Shard>): Promise<boolean> {
    if (shard.size === 0) return false;
    const name = randomUUID() + SUFFIX;
    used.set(name, shard);
    return writeAtomically(join(this.folder, name), encodeShard(shard), { private: true }).then(
      () => true,
      () => false,
    );
  }
}
