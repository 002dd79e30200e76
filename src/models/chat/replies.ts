import { readFileSync, utimesSync } from "node:fs";
import { crc32 } from "node:zlib";
import { quietly } from "../../base/errors.ts";
import { writeAtomically } from "../../base/write-file.ts";
import { evict } from "../../cache/eviction.ts";
import { cachePath, folderOf } from "../../cache/layout.ts";

/** Enough for the paper's reranker on a thousand issues. */
const MAX_REPLIES = 20_000;

export interface Reply {
  readonly text: string;
  readonly inputTokens: number;
  readonly outputTokens: number;
}

const pathOf = (request: unknown) => cachePath("reply", JSON.stringify(request));

/** What this request was answered before, unless the file is damaged. */
export function savedReply(request: unknown): Reply | undefined {
  const path = pathOf(request);
  return quietly(() => {
    const [checksum, json = ""] = readFileSync(path, "utf8").split("\n");
    if (checksum !== String(crc32(json))) return undefined;
    quietly(() => utimesSync(path, new Date(), new Date()));
    return JSON.parse(json);
  });
}

/** Only the request's digest is kept, so no report or code is. */
export async function saveReply(request: unknown, reply: Reply): Promise<void> {
  const json = JSON.stringify(reply);
  await writeAtomically(pathOf(request), `${crc32(json)}\n${json}`, { private: true }).catch(() => {});
}

export function evictReplies(): void {
  evict(folderOf("reply"), new Set(), { maxFiles: MAX_REPLIES });
}
