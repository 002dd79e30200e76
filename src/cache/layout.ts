// The cache: all that wherefix stores between runs, and its eviction. This file declares what is stored, and names
// every entry. `WHEREFIX_CACHE` may hold a user's own `models` or `repositories`, so nothing else is ever removed.
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { quietly } from "../base/errors.ts";
import { finalName } from "../base/write-file.ts";
import { fingerprint } from "./file.ts";
import { cacheFolder, RESIDENT_NOTES } from "./folder.ts";

/** A way to name entries after their keys, and the names that it can give. */
interface Naming {
  readonly nameOf: (key: string) => string;
  readonly names: RegExp;
}

const byDigest = (algorithm: "sha1" | "sha256", digits: number): Naming => ({
  nameOf: (key) => createHash(algorithm).update(key).digest("hex").slice(0, digits),
  names: new RegExp(`^[\\da-f]{${digits}}$`),
});

/** For a path or URL: a name that a person can recognise, and that no other location shares. */
const byLocation: Naming = {
  nameOf(location) {
    const label = basename(location.replace(/[\\/]?\.git$/, "")).slice(0, 40);
    return `${label.replace(/\W/g, "_")}-${fingerprint(location)}`;
  },
  names: /^\w*-[\da-f]{20}$/,
};

/** For `owner/name@revision`. */
const byHubName: Naming = { nameOf: (name) => name.replaceAll("/", "+"), names: /^[\w.-]+\+[\w.-]+@/ };

const always = (name: string): Naming => ({ nameOf: () => name, names: new RegExp(`^${name}$`) });

/** What is `evicted` counts towards the cache's limit. Downloads stay until the cache is cleared. */
const KINDS = {
  index: { folder: "repositories", naming: byLocation, evicted: true },
  vectors: { folder: "vectors", naming: byDigest("sha256", 16), evicted: true },
  reply: { folder: "replies", naming: byDigest("sha256", 64), evicted: true },
  training: { folder: "training", naming: byDigest("sha1", 20), evicted: true },
  program: { folder: "programs", naming: byDigest("sha1", 20), evicted: true },
  resident: { ...RESIDENT_NOTES, evicted: true },
  clone: { folder: "clones", naming: byLocation, evicted: false },
  model: { folder: "models", naming: byHubName, evicted: false },
  benchmark: { folder: "datasets", naming: byLocation, evicted: false },
  benchmarkClones: { folder: "datasets", naming: always("clones"), evicted: false },
} satisfies Record<string, { folder: string; naming: Naming; evicted: boolean }>;

export type EntryKind = keyof typeof KINDS;
export const ENTRY_KINDS = Object.keys(KINDS) as EntryKind[];
export const EVICTED_KINDS = ENTRY_KINDS.filter((kind) => KINDS[kind].evicted);

export function folderOf(kind: EntryKind): string {
  return join(cacheFolder(), KINDS[kind].folder);
}

/** Where the entry for `key` lies. Its owner makes it a file, or a folder of any files. */
export function cachePath(kind: EntryKind, key = ""): string {
  return join(folderOf(kind), KINDS[kind].naming.nameOf(key));
}

/** The paths of the entries that exist, and of those that are being written. */
export function entriesOf(kind: EntryKind): string[] {
  const folder = folderOf(kind);
  const names = quietly(() => readdirSync(folder)) ?? [];
  return names.filter((name) => KINDS[kind].naming.names.test(finalName(name))).map((name) => join(folder, name));
}
