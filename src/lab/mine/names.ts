import { WherefixError } from "../../base/errors.ts";
import { readText } from "../../base/read-file.ts";
import { readDataset } from "../dataset/instance.ts";

/** The repositories of a list (a name a line, comments after `#`) or of a data set, each once. */
export async function readNames(file: string): Promise<string[]> {
  if (file.endsWith(".jsonl")) return [...new Set((await readDataset(file)).map(({ repo }) => repo))];
  const names = (await readText(file)).split("\n").flatMap((line, index) => {
    const name = line.split("#", 1)[0]!.trim();
    if (/^[\w.-]*$|^[\w.-]+\/[\w.-]+$/.test(name)) return name || [];
    throw new WherefixError("invalid-data", `${file} line ${index + 1} names no repository. Write owner/name.`);
  });
  return [...new Map(names.map((name) => [name.toLowerCase(), name])).values()];
}
