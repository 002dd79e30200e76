import { readFile } from "node:fs/promises";
import { decode } from "./decode.ts";
import { WherefixError } from "./errors.ts";

export async function readBytes(file: string): Promise<Buffer> {
  try {
    return await readFile(file);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw new WherefixError("not-found", `Cannot read ${file} (${code}). Give the path of a readable file.`, { cause });
  }
}

export async function readText(file: string): Promise<string> {
  return decode(await readBytes(file));
}
