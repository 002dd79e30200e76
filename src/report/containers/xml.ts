// A saved web page, a tracker's export or a test runner's report.
import type { Rewrite } from "../rewrite.ts";

const OPENING = /^\s*<(?:\?xml |!doctype html|html[ >]|testsuites?[ >])/i;
const TOKEN =
  /<!\[CDATA\[([\s\S]*?)(?:\]\]>|$)|<(script|style|svg)\b[\s\S]*?(?:<\/\2>|$)|<!--[\s\S]*?(?:-->|$)|<(\/?)([\w:?!-]+)((?:[^<>\w:?!-][^<>]*)?)>|&(#?\w{1,8});/gi;
const INLINE = /^(?:a|b|i|u|em|strong|span|font|mark|small|sub|sup)$/;
const FAILS = /^\s*<(?:failure|error)\b/;
const ENTITIES = new Map(Object.entries({ lt: "<", gt: ">", amp: "&", quot: '"', apos: "'", nbsp: " " }));

function characterOf(entity: string): string {
  const code = entity.startsWith("#") ? Number(`0${entity.slice(1)}`) : Number.NaN;
  return Number.isInteger(code) && code <= 0x10ffff ? String.fromCodePoint(code) : (ENTITIES.get(entity) ?? " ");
}

/** Keeps the text and the names of failed tests, and says whether the report is an HTML or XML document. */
export function unwrapXml(report: Rewrite): boolean {
  const { text } = report;
  if (!OPENING.test(text.slice(0, 200)) || !text.trimEnd().endsWith(">")) return false;
  let inBlock = false;
  report.replace(TOKEN, ({ 0: token, 1: data, 3: slash, 4: tag, 5: attributes = "", 6: entity, index }) => {
    if (entity) return characterOf(entity);
    if (!tag) return data ?? "";
    const name = tag.toLowerCase();
    if (name === "pre") inBlock = !slash;
    if (name === "code" || name === "tt") return inBlock ? "" : "`";
    if (INLINE.test(name)) return "";
    if (name === "testcase" && FAILS.test(text.slice(index + token.length, index + token.length + 100))) {
      const names = attributes.match(/(?<=\s(?:class)?name=")[^"]+/g) ?? [];
      return `\nFAILED ${names.join(" ")}\n`;
    }
    return name === "pre" ? "\n```\n" : "\n";
  });
  return true;
}
