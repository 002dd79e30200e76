import { normalizeEncoding } from "@exodus/bytes/encoding-lite.js";
import { markupText } from "./markup.ts";

const MAX_HEADER = 65_536;
const MAX_PARTS = 1000;
const ENCODED_WORD = /=\?([\w-]{1,20})\?([bq])\?([^?\s]*)\?=(?:\s(?==\?))?/gi;

function decoderOf(charset = ""): InstanceType<typeof TextDecoder> {
  const name = normalizeEncoding(charset);
  return new TextDecoder(name && !/^(?:replacement|x-user|iso-8859-16)/.test(name) ? name : "utf-8");
}

function bytesOf(text: string, isBase64: boolean): Buffer {
  if (isBase64) return Buffer.from(text, "base64");
  const unquoted = text.replace(/=(?:([\da-f]{2})|\n)/gi, (_, hex) =>
    hex ? String.fromCharCode(Number(`0x${hex}`)) : "",
  );
  return Buffer.from(unquoted, "latin1");
}

function fieldOf(header: string, name: string): string | undefined {
  return new RegExp(`^${name}:(.*)`, "im").exec(header.replace(/\n(?=[ \t])/g, ""))?.[1]?.trim();
}

function subjectOf(header: string): string | undefined {
  return fieldOf(header, "subject")?.replace(ENCODED_WORD, (_, charset, method, text) =>
    decoderOf(charset).decode(bytesOf(text.replaceAll("_", " "), /b/i.test(method))),
  );
}

/** The subject and the decoded text parts. */
export function mailText(mail: string): string {
  const boundaries = new Set<string>();
  let hasPlainText = false;
  const bodyReader = (header: string): ((line: string) => string) => {
    const type = fieldOf(header, "content-type") ?? "text/plain";
    const encoding = fieldOf(header, "content-transfer-encoding")?.toLowerCase();
    const boundary = /boundary=(?:"([^"]+)"|([^;\s]+))/i.exec(type);
    if (boundary) for (const end of ["", "--"]) boundaries.add(`--${boundary[1] ?? boundary[2]}${end}`);
    // An HTML part after a plain one repeats it.
    if (!/^(?:text|message)\//i.test(type) || (hasPlainText && /^text\/html/i.test(type))) return () => "";
    hasPlainText ||= /^text\/plain/i.test(type);
    if (encoding !== "base64" && encoding !== "quoted-printable") return (line) => line;
    const decoder = decoderOf(/charset="?([\w-]+)/i.exec(type)?.[1]);
    return (line) => decoder.decode(bytesOf(line, encoding === "base64"), { stream: true });
  };

  let [header, parts] = ["", 0];
  let readBody: ((line: string) => string) | undefined;
  const text = mail.replaceAll("\r\n", "\n").replace(/[^\n]+\n?|\n/g, (line) => {
    if (line.startsWith("--") && boundaries.has(line.trimEnd()) && parts++ < MAX_PARTS) {
      [header, readBody] = ["", undefined];
      return "\n";
    }
    if (readBody) return readBody(line);
    if (line !== "\n") {
      if (header.length < MAX_HEADER) header += line;
      return "";
    }
    readBody = bodyReader(header);
    return `${subjectOf(header) ?? ""}\n\n`;
  });
  return /^\s*<(?:!doctype )?html/i.test(text) ? markupText(text, { isHtml: true }) : text;
}
