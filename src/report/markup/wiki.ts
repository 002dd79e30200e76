import type { Markup } from "./markup.ts";

/** Trac's wiki text, and the BBCode of forums. */
export const wiki: Markup = {
  fence(line) {
    const match = /^(?:\{\{\{(?:#!(\w+))?|\[code(?:=(\w+))?\])$/i.exec(line);
    if (!match) return undefined;
    return { start: 0, end: line.length, language: match[1] ?? match[2] ?? "", closing: /^(?:\}\}\}|\[\/code\])$/i };
  },
  heading: /^={1,2} [^=]+ ={1,2}$/,
  decoration: /\[\[BR\]\]|\[\/?quote\]/,
  inlineCode: /\[icode\][^[]+\[\/icode\]/,
};
