import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { WherefixError } from "../../base/errors.ts";
import { writeAtomically } from "../../base/write-file.ts";
import { folderName } from "../dataset/clones.ts";
import { checkSetup, SETUP_FILE, type Setup } from "../evaluate/run-folder.ts";

/** Each repository's rows appear whole in a file of their own, and a later run resumes from those. */
export interface Output {
  /** The file of a repository's rows; it exists once that repository is finished. */
  partOf(name: string): string;
  /** Also clears away what a killed run had begun of this part. */
  write(name: string, lines: AsyncIterable<string>): Promise<void>;
  /** Joins the parts, if one file was asked for. */
  finish(names: readonly string[]): Promise<void>;
}

/** `out` is a folder if it is one or ends in a slash. `setup` is all that the rows depend on but the repository. */
export async function openOutput(out: string, setup: Setup): Promise<Output> {
  const isFolder = /[\\/]$/.test(out) || (existsSync(out) && statSync(out).isDirectory());
  if (!isFolder && existsSync(out)) {
    throw new WherefixError("invalid-option", `${out} exists, and mine overwrites nothing. Give another --out.`);
  }
  const folder = isFolder ? out : `${out}.parts`;
  const isNew = !(await holdsRun(folder, setup));
  const partOf = (name: string) => join(folder, `${folderName(name)}.jsonl`);
  return {
    partOf,
    async write(name, lines) {
      const part = partOf(name);
      if (isNew) await writeAtomically(join(folder, SETUP_FILE), `${JSON.stringify(setup, null, 2)}\n`);
      for (const file of readdirSync(folder)) {
        if (file.startsWith(`${basename(part)}.`) && file.endsWith(".tmp")) await rm(join(folder, file));
      }
      await writeAtomically(part, lines);
      // No reader takes an empty data set.
      if (statSync(part).size === 0) await rm(part);
    },
    async finish(names) {
      if (isFolder || !existsSync(folder)) return;
      if (names.length > 0) await writeAtomically(out, joined(names.map(partOf)));
      // Parts of repositories that this run did not ask for are someone's work too.
      for (const name of names) await rm(partOf(name));
      if (!readdirSync(folder).some(isWork)) await rm(folder, { recursive: true });
    },
  };
}

async function* joined(files: readonly string[]): AsyncGenerator<Uint8Array> {
  for (const file of files) yield* createReadStream(file);
}

function isWork(name: string): boolean {
  return name !== SETUP_FILE && !name.endsWith(".tmp");
}

/** Throws if the folder holds another run, or anything else. */
async function holdsRun(folder: string, setup: Setup): Promise<boolean> {
  if (!existsSync(folder) || !statSync(folder).isDirectory() || !readdirSync(folder).some(isWork)) return false;
  if (!existsSync(join(folder, SETUP_FILE))) {
    throw new WherefixError("invalid-option", `${folder} holds files that mine did not write. Give another --out.`);
  }
  await checkSetup(folder, setup);
  return true;
}
