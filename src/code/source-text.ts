import { decode } from "../base/decode.ts";
import { isNotebook, notebookAsScript } from "../text/notebook.ts";

const KEY_BODY = /(?<=-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)[\s\S]{60,16000}?(?=-----END )/g;
const LINE_OF_KEY = /[A-Za-z\d+/]{60}/;
/** The letter after a backslash belongs to an escaped line end. */
const ENCODED = /(?<!\\)[A-Za-z\d+/]{8,}/g;

/** A source file's text, as it is indexed, shown and sent. */
export function sourceText(bytes: Uint8Array, path = ""): string {
  const decoded = decode(bytes);
  // Classic Mac OS ended lines with CR alone.
  const text = decoded.includes("\n") ? decoded : decoded.replaceAll("\r", "\n");
  return withoutKeys(isNotebook(path) ? notebookAsScript(text) : text);
}

/** Crosses out private keys letter for letter, so that offsets and the syntax hold. */
export function withoutKeys(text: string): string {
  if (!text.includes("PRIVATE KEY")) return text;
  return text.replace(KEY_BODY, (body) =>
    LINE_OF_KEY.test(body) ? body.replace(ENCODED, (run) => "X".repeat(run.length)) : body,
  );
}
