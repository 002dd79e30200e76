// A model's files, from a folder or from the Hugging Face hub.
import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { glob } from "tinyglobby";
import type * as z from "zod/mini";
import { WherefixError } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import type { RunControl } from "../../base/progress.ts";
import { readText } from "../../base/read-file.ts";
import { stampOfFiles } from "../../base/stamp.ts";
import { loadCacheFile, saveCacheFile } from "../../cache/file.ts";
import { cachePath } from "../../cache/layout.ts";
import { sha256Of } from "./download.ts";
import { HUB_NAME, HubModel } from "./hub.ts";

/** The files of a model, in a folder or on the hub. */
export interface ModelFiles {
  /** What messages call it. */
  readonly model: string;
  /** Every file, with `/` between folders. */
  readonly names: readonly string[];
  /** Where a file lies on this machine. */
  path(name: string): Promise<string>;
  sha256(name: string): Promise<string>;
  /** A JSON file's checked content; nothing if the model has no such file. */
  json<T extends z.ZodMiniType>(name: string, schema: T): Promise<z.output<T> | undefined>;
}

/** Hashing weights would take a good part of a query, so it is done only when the file has changed. */
async function rememberedSha256(path: string): Promise<string> {
  const stored = cachePath("program", JSON.stringify(["sha256", resolve(path), stampOfFiles([path])]));
  const known = loadCacheFile(stored)?.toString();
  if (known) return known;
  const digest = await sha256Of(path);
  await saveCacheFile(stored, Buffer.from(digest));
  return digest;
}

/** A folder wins over a hub model of the same name. */
export async function openModelFiles(model: string, control: RunControl): Promise<ModelFiles> {
  const isFolder = existsSync(model) && statSync(model).isDirectory();
  if (!isFolder && !HUB_NAME.test(model)) {
    throw new WherefixError("invalid-option", `There is no model folder ${model}. Give one, or a hub's owner/name.`);
  }
  const hub = isFolder ? undefined : await HubModel.open(model, control);
  const names = hub?.names ?? (await glob("**", { cwd: model, deep: 2 }));
  const path = async (name: string) => hub?.path(name, control) ?? join(model, name);
  return {
    model,
    names,
    path,
    sha256: async (name) => (await hub?.sha256(name, control)) ?? rememberedSha256(await path(name)),
    async json(name, schema) {
      if (!names.includes(name)) return undefined;
      return parseJson(await readText(await path(name)), schema, `${name} of ${model}`, "Get the model again.");
    },
  };
}
