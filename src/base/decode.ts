import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Bytes as text: UTF-8, or UTF-16 after a byte-order mark. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
