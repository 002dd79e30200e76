import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { fingerprint } from "../../cache/file.ts";

/** A digest of the running code and the shipped models. The version number would miss every change between releases. */
export async function programDigest(): Promise<string> {
  let code = dirname(fileURLToPath(import.meta.url));
  while (code !== dirname(code) && !existsSync(join(code, "..", "package.json"))) code = dirname(code);
  const digests: string[] = [];
  for (const folder of [code, join(code, "..", "models")].filter((path) => existsSync(path))) {
    for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
      if (entry.isFile()) digests.push(fingerprint(await readFile(join(entry.parentPath, entry.name))));
    }
  }
  return fingerprint(digests.sort().join());
}
