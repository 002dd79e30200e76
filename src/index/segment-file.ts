import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { open } from "node:fs/promises";
import { crc32 } from "node:zlib";
import type { Segment } from "./segment.ts";

/** Raise it when the layout, the terms or the keys change. */
export const FORMAT_VERSION = 4;

const TABLES = ["firstDocument", "firstByte", "columns", "keys", "postings"] as const;
/** The checksum of all that follows it, the version, then the size in bytes of the entries and of each table. */
const HEADER_BYTES = 4 * (3 + TABLES.length);

function bytesOf(array: Uint32Array): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

function aligned(size: number): number {
  return Math.ceil(size / 4) * 4;
}

/** Header, entries (one a line, padded to four bytes), tables, payloads. Joining them would copy megabytes. */
export function encodeSegment(segment: Segment): Uint8Array[] {
  const entries = Buffer.from(segment.entries.join("\n"));
  const tables = TABLES.map((table) => bytesOf(segment[table]));
  const header = Uint32Array.of(0, FORMAT_VERSION, entries.length, ...tables.map((table) => table.length));
  const padding = Buffer.alloc(aligned(entries.length) - entries.length);
  // Given an empty array, zlib may start its sum afresh.
  const parts = [entries, padding, ...tables, segment.payloads].filter(({ length }) => length > 0);
  header[0] = parts.reduce((sum, part) => crc32(part, sum), crc32(bytesOf(header.subarray(1))));
  return [bytesOf(header), ...parts];
}

function entriesIn(bytes: Buffer): string[] {
  return bytes.toString("utf8", HEADER_BYTES, HEADER_BYTES + bytes.readUInt32LE(8)).split("\n");
}

/** In one call, which another core can serve. `readFile` would come back to this thread for each half megabyte. */
async function readWhole(path: string): Promise<Buffer> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafeSlow(fstatSync(file.fd).size));
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

/** Throws unless the file is a whole segment of this version. */
export async function readSegment(path: string): Promise<Segment> {
  const bytes = await readWhole(path);
  if (bytes.readUInt32LE(0) !== crc32(bytes.subarray(4)) || bytes.readUInt32LE(4) !== FORMAT_VERSION) {
    throw new Error(`${path} is damaged`);
  }
  let offset = HEADER_BYTES + aligned(bytes.readUInt32LE(8));
  const tables = {} as Record<(typeof TABLES)[number], Uint32Array>;
  for (const [i, table] of TABLES.entries()) {
    const size = bytes.readUInt32LE(12 + 4 * i);
    tables[table] = new Uint32Array(bytes.buffer, bytes.byteOffset + offset, size / 4);
    offset += size;
  }
  return { sorted: true, entries: entriesIn(bytes), ...tables, payloads: bytes.subarray(offset) };
}

/** What a segment claims to hold, read without its postings and so unchecked. */
export function readEntries(path: string): string[] {
  const descriptor = openSync(path, "r");
  try {
    const header = Buffer.alloc(HEADER_BYTES);
    readSync(descriptor, header, 0, HEADER_BYTES, 0);
    const size = HEADER_BYTES + header.readUInt32LE(8);
    if (size > fstatSync(descriptor).size) throw new Error(`${path} is damaged`);
    const bytes = Buffer.allocUnsafe(size);
    readSync(descriptor, bytes, 0, size, 0);
    return entriesIn(bytes);
  } finally {
    closeSync(descriptor);
  }
}
