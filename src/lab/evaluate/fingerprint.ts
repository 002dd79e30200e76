import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { fingerprint } from "../../cache/file.ts";

/** The folder of the package that holds the running code. */
function codeFolder(): string {
  let code = dirname(fileURLToPath(import.meta.url));
  while (code !== dirname(code) && !existsSync(join(code, "..", "package.json"))) code = dirname(code);
  return code;
}

async function digestOf(folders: readonly string[]): Promise<string> {
  const digests: string[] = [];
  for (const folder of folders.filter((path) => existsSync(path))) {
    for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
      if (entry.isFile()) digests.push(fingerprint(await readFile(join(entry.parentPath, entry.name))));
    }
  }
  return fingerprint(digests.sort().join());
}

/** A digest of the running code. The version number would miss every change between releases. */
export function codeDigest(): Promise<string> {
  return digestOf([codeFolder()]);
}

/** The same with the shipped models. */
export function programDigest(): Promise<string> {
  return digestOf([codeFolder(), join(codeFolder(), "..", "models")]);
}
