import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { fromBufferPromise } from "yauzl";
import { WherefixError } from "../../base/errors.ts";
import { MAX_REPORT_BYTES, reportTooLarge } from "../../base/limits.ts";
import { notText } from "./signatures.ts";

/** Word's and OpenOffice's documents are zip archives with one of these. */
const DOCUMENT_PARTS = ["[Content_Types].xml", "mimetype"];
/** Folders, and what macOS adds to each file. */
const NO_CONTENT = /\/$|^__MACOSX\/|(?:^|\/)\.DS_Store$/;

/** The files in an archive. It stops as soon as they pass the size of the largest report. */
export async function unpack(bytes: Buffer, format: "gzip" | "zip"): Promise<Buffer[]> {
  try {
    return format === "zip" ? await unzip(bytes) : [gunzipSync(bytes, { maxOutputLength: MAX_REPORT_BYTES })];
  } catch (cause) {
    if (cause instanceof WherefixError) throw cause;
    if ((cause as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") throw reportTooLarge();
    const message = `The report is a ${format} archive that is damaged, cut off or encrypted. Give the log itself.`;
    throw new WherefixError("invalid-report", message, { cause });
  }
}

async function unzip(bytes: Buffer): Promise<Buffer[]> {
  const archive = await fromBufferPromise(bytes);
  const files: Buffer[] = [];
  let size = 0;
  for await (const entry of archive.eachEntry()) {
    if (DOCUMENT_PARTS.includes(entry.fileName)) throw notText("an office document");
    if (NO_CONTENT.test(entry.fileName)) continue;
    // The library fails on a file that outgrows its stated size.
    size += entry.uncompressedSize;
    if (size > MAX_REPORT_BYTES) throw reportTooLarge();
    files.push(await buffer(await archive.openReadStreamPromise(entry)));
  }
  return files;
}
