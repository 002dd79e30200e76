import { getBOMEncoding, legacyHookDecode, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";

/** The name of an encoding whose tables are loaded. */
export type Encoding = string & { readonly isLoaded: true };

export const UTF8 = "utf-8" as Encoding;
export const ENCODING_EXAMPLES = "windows-1252, gbk or shift_jis";

/** Whether the WHATWG Encoding Standard has a decoder of this name. */
export function isEncoding(name: string): boolean {
  return (normalizeEncoding(name) ?? "replacement") !== "replacement";
}

/** The tables of the Chinese, Japanese and Korean encodings are too large to load for every query. */
export async function loadEncoding(name: string | undefined): Promise<Encoding> {
  if (name === undefined) return UTF8;
  return (await import("@exodus/bytes/encoding.js")).normalizeEncoding(name) as Encoding;
}

/** Bytes as text. A byte-order mark overrides `encoding`, and what does not decode becomes U+FFFD. */
export function decode(bytes: Uint8Array, encoding = UTF8): string {
  return legacyHookDecode(bytes, encoding);
}

/** A decoder for a stream that starts with `head`, by the same rules. */
export function decoderFor(head: Uint8Array, encoding = UTF8, options?: { fatal: boolean }) {
  return new TextDecoder(getBOMEncoding(head) ?? encoding, options);
}

/** Whether `decode` loses nothing. */
export function decodesWhole(bytes: Uint8Array, encoding = UTF8): boolean {
  try {
    decoderFor(bytes, encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
