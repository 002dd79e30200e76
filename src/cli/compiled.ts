import { readFileSync, statSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { loadCacheFile, saveCacheFile } from "../cache/file.ts";
import { cachePath } from "../cache/layout.ts";

/**
 * Loads a CommonJS file as `require` would, but from V8's bytecode if an earlier run kept that. Node's own compile cache
 * is absent from Node 20, and leaves out the functions that are compiled when first called, which are nearly all.
 * The function returned keeps the bytecode, if none was found.
 */
export function loadCompiled(file: string): () => Promise<void> {
  const { ino, size, ctimeMs } = statSync(file);
  // V8 checks only the source's length. With the status in it, the name is also one that nobody could know beforehand.
  const stamp = [file, ino, size, ctimeMs, process.execPath, process.version].join();
  const stored = cachePath("program", stamp);
  const cachedData = loadCacheFile(stored);
  const source = Module.wrap(readFileSync(file, "utf8"));
  const script = new Script(source, { filename: file, cachedData });

  const require = createRequire(file);
  const module = new Module(file);
  require.cache[file] = module;
  script.runInThisContext()(module.exports, require, module, file, dirname(file));
  module.loaded = true;

  return async () => {
    if (!cachedData || script.cachedDataRejected) await saveCacheFile(stored, script.createCachedData());
  };
}
