import PostalMime, { type Email } from "postal-mime";
import { decode } from "../../base/decode.ts";
import { WherefixError } from "../../base/errors.ts";
import { markupText } from "./markup.ts";

/** The subject, the body, and the attached texts, which are often logs. */
export async function mailText(mail: string | Uint8Array): Promise<string> {
  const { subject = "", text, html = "", attachments } = await parse(mail);
  const attached = attachments
    .filter(({ mimeType }) => mimeType.startsWith("text/"))
    .map(({ content }) => decode(new Uint8Array(content as ArrayBuffer)));
  return [subject, text ?? markupText(html, { isHtml: true }), ...attached].join("\n\n");
}

async function parse(mail: string | Uint8Array): Promise<Email> {
  try {
    return await PostalMime.parse(mail);
  } catch (cause) {
    const message = `Cannot read the mail (${(cause as Error).message}). Give its text alone.`;
    throw new WherefixError("invalid-report", message, { cause });
  }
}
