import { decode } from "../../base/decode.ts";
import type { Snapshot } from "../../repository/snapshot.ts";

export type ReadableFiles = Pick<Snapshot, "files" | "read">;

/** The text of those of `paths` that the snapshot has and can read. */
export async function readSources(snapshot: ReadableFiles, paths: readonly string[]): Promise<Map<string, string>> {
  const wanted = new Set(paths);
  const files = snapshot.files.filter(({ path }) => wanted.has(path));
  const contents = await snapshot.read(files);
  return new Map(
    contents.flatMap((content, index) => ("bytes" in content ? [[files[index]!.path, decode(content.bytes)]] : [])),
  );
}
