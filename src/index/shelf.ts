import { readdirSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { quietly } from "../base/errors.ts";

type Keys = readonly string[];

/** A folder of immutable files that each hold some keys. A file that cannot be read is removed. */
export class Shelf {
  private readonly folder: string;
  private readonly suffix: string;
  private readonly readKeys: (path: string) => Keys;
  private listed = new Map<string, Keys>();

  constructor(folder: string, suffix: string, readKeys: (path: string) => Keys) {
    this.folder = folder;
    this.suffix = suffix;
    this.readKeys = readKeys;
  }

  /** The keys of every file. Those in memory come first, and count even if they could not be saved. */
  list<T>(loaded: ReadonlyMap<string, T>, keysOf: (file: T) => Keys): Map<string, Keys> {
    const listed = new Map<string, Keys>();
    for (const [name, file] of loaded) listed.set(name, this.listed.get(name) ?? keysOf(file));
    for (const name of quietly(() => readdirSync(this.folder)) ?? []) {
      if (!name.endsWith(this.suffix) || listed.has(name)) continue;
      const keys = this.listed.get(name) ?? this.read(name, this.readKeys);
      if (keys) listed.set(name, keys);
    }
    this.listed = listed;
    return listed;
  }

  read<T>(name: string, reader: (path: string) => T): T | undefined {
    return quietly(() => reader(join(this.folder, name))) ?? this.remove(name);
  }

  remove(name: string): undefined {
    quietly(() => unlinkSync(join(this.folder, name)));
  }
}
