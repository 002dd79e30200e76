import { decode, decodesWhole, ENCODING_EXAMPLES, type Encoding } from "../../base/decode.ts";
import { WherefixError } from "../../base/errors.ts";
import { isBinary } from "../read.ts";
import { isMail, unwrapped } from "./read.ts";
import { formatOf, notText } from "./signatures.ts";

export interface SavedText {
  readonly text: string;
  /** Says where bytes were lost in decoding. */
  readonly warning?: string;
}

/** The text of a saved report, or of the logs in a gzip or zip archive. Other formats are refused by name. */
export async function readSaved(bytes: Buffer, encoding: Encoding): Promise<SavedText> {
  const format = formatOf(bytes);
  if (!format) return decoded(bytes, encoding);
  if (format !== "gzip" && format !== "zip") throw notText(format);

  const files = await (await import("./archive.ts")).unpack(bytes, format);
  // Screenshots and further archives lie beside the logs, and are passed over.
  const texts = await Promise.all(files.filter((file) => !formatOf(file)).map((file) => decoded(file, encoding)));
  const logs = texts.filter(({ text }) => !isBinary(text));
  if (logs.length === 0) throw withoutLogs(files);
  return logs.length === 1 ? logs[0]! : joined(logs);
}

export function undecodedWarning(line: number, encoding: Encoding): string {
  const advice = `If the text is in another encoding, name it with --encoding, such as ${ENCODING_EXAMPLES}.`;
  return `Line ${line} is not valid ${encoding.toUpperCase()}, so some of its characters were lost. ${advice}`;
}

async function decoded(bytes: Buffer, encoding: Encoding): Promise<SavedText> {
  const text = decode(bytes, encoding);
  const lost = text.indexOf("\ufffd");
  if (lost < 0 || isBinary(text) || decodesWhole(bytes, encoding)) return { text };
  // Each part of a mail names its own encoding.
  if (isMail(text)) return { text: await (await import("./mail.ts")).mailText(bytes) };
  return { text, warning: undecodedWarning(text.slice(0, lost).split("\n").length, encoding) };
}

/** Each is unwrapped now, because several documents in a row are no document. */
async function joined(logs: readonly SavedText[]): Promise<SavedText> {
  const texts = await Promise.all(logs.map(async ({ text }) => (await unwrapped(text.trimStart())) ?? text));
  return { text: texts.join("\n\n"), warning: logs.find(({ warning }) => warning)?.warning };
}

function withoutLogs(files: readonly Buffer[]): WherefixError {
  const format = files.length === 1 ? formatOf(files[0]!) : undefined;
  if (format && format !== "gzip" && format !== "zip") return notText(format);
  return new WherefixError("invalid-report", "The archive holds no text file. Give the log itself.");
}
