import { WherefixError } from "../../base/errors.ts";

/** The formats that people attach to an issue, by their first bytes. None of these starts a text. */
const SIGNATURES = {
  gzip: /^1f8b08/,
  zip: /^504b(?:0304|0506)/,
  "a PDF": /^255044462d3[12]2e/,
  "a PNG image": /^89504e470d0a/,
  "a JPEG image": /^ffd8ff/,
  "a GIF image": /^474946383[79]61/,
  "a WebP image": /^52494646.{8}57454250/,
  "a BMP image": /^424d.{8}00000000/,
  "a TIFF image": /^(?:49492a00|4d4d002a)/,
  "a HEIC or AVIF image, or a video": /^00.{6}66747970/,
  "an older Office document or an Outlook mail": /^d0cf11e0/,
  "an xz archive": /^fd377a585a00/,
  "a bzip2 archive": /^425a683.314159265359/,
  "a Zstandard archive": /^28b52ffd/,
  "a 7z archive": /^377abcaf271c/,
  "a RAR archive": /^526172211a07/,
  "a tar archive": /^.{514}7573746172(?:00|202000)/,
};

export type FileFormat = keyof typeof SIGNATURES;

/** Enough to reach tar's signature, which follows its first header's fields. */
const HEAD_BYTES = 265;

/** Nothing for text, or for a format that is not listed. */
export function formatOf(bytes: Buffer): FileFormat | undefined {
  const head = bytes.toString("hex", 0, HEAD_BYTES);
  return (Object.keys(SIGNATURES) as FileFormat[]).find((format) => SIGNATURES[format].test(head));
}

export function notText(format: string): WherefixError {
  const advice = format.endsWith("archive") ? "Unpack it, and give the log inside." : "Copy its text, and give that.";
  return new WherefixError("invalid-report", `The report is ${format}, which wherefix cannot read. ${advice}`);
}
