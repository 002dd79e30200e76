// Reads a translation catalogue of any common format into keys and texts.
import { Parser } from "htmlparser2";
import { quietly } from "../../base/errors.ts";

/** The key is what the code gives to get the text: a dotted name, or with gettext and Qt the English text. */
export type CatalogueEntry = readonly [key: string, text: string];

const ESCAPED: Record<string, string> = { n: " ", r: " ", t: " " };

/** The backslash escapes that all these formats share. */
export function unescaped(text: string): string {
  return text.replace(/\\(?:[uU]([\da-fA-F]{4})|(.))/g, (_, code, letter) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPED[letter] ?? letter),
  );
}

/** Real catalogues nest a few levels. */
const MAX_DEPTH = 16;
/** What Apple's string catalogues put between a key and its text. */
const APPLE_LEVELS = /^strings\.(.*)\.localizations\..*\.value$/s;

function jsonEntries(value: unknown, steps: readonly string[]): CatalogueEntry[] {
  if (typeof value === "string") return [[steps.join(".").replace(APPLE_LEVELS, "$1"), value]];
  if (typeof value !== "object" || value === null || steps.length > MAX_DEPTH) return [];
  // go-i18n lists its entries.
  const { id, translation } = value as Record<string, unknown>;
  if (typeof id === "string" && translation) return jsonEntries(translation, [id]);
  // ARB keeps notes for translators under "@key".
  const members = Object.entries(value).filter(([key]) => !key.startsWith("@"));
  return members.flatMap(([key, inner]) => jsonEntries(inner, [...steps, key]));
}

const GETTEXT_FIELD = /^(msgid|msgstr(?:\[\d\])?) ((?:".*"\s*)+)/gm;

function gettextEntries(text: string): CatalogueEntry[] {
  const entries: CatalogueEntry[] = [];
  let key = "";
  for (const [, field, quoted] of text.matchAll(GETTEXT_FIELD)) {
    const value = unescaped(quoted!.replace(/^\s*"|"\s*$/gm, "").replaceAll("\n", ""));
    if (field === "msgid") key = value;
    else if (key) entries.push([key, value]);
  }
  return entries;
}

/** The elements that hold a label: of Android, .NET, XAML, XLIFF, Java and Qt. */
const XML_ENTRY = /^(?:\w+:String|string|plurals|string-array|data|trans-unit|unit|entry|message)$/;
const XML_TEXT = /^(?:\w+:String|string|item|value|target|entry|translation|numerusform)$/;

function xmlEntries(xml: string): CatalogueEntry[] {
  const entries: CatalogueEntry[] = [];
  let [key, text, isNamed] = ["", "", false];
  const parser = new Parser(
    {
      onopentag(tag, { resname, name, key: javaKey, "x:Key": xamlKey }) {
        if (XML_ENTRY.test(tag))
          [key, isNamed] = [resname ?? name ?? javaKey ?? xamlKey ?? "", Boolean(resname ?? name)];
        if (XML_TEXT.test(tag) || tag === "source") text = "";
      },
      ontext(piece) {
        text += piece;
      },
      onclosetag(tag) {
        if (tag === "source" && !isNamed) key = text;
        else if (key && (XML_TEXT.test(tag) || tag === "source")) entries.push([key, unescaped(text)]);
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return entries;
}

const QUOTED = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.|'')*)'|`([^`]*)`/.source;
const ASSIGNMENT = new RegExp(`^(?:\\$?\\w+\\[|\\[(?=["']))?(?:${QUOTED}|\\.?([\\w.-]+))\\]?\\s*(?:=>|[=:])\\s*(.*)`);
const QUOTED_VALUE = new RegExp(`^(?:${QUOTED})`);
const COMMENT = /^(?:[#;!]|--|\/[/*]|\* )/;
const SECTION = /^\[([\w.-]+)\]$/;
/** A line that ends so opens a level, or a text that follows. */
const OPENING = /^(?:[[{]|array\(|[|>][-+]?)?$/;

const firstGroup = (match: RegExpExecArray | null) => match?.slice(1).find((group) => group !== undefined);

/**
 * YAML, TOML, Fluent, `.properties`, `.strings` and the tables of PHP, JavaScript and Lua give a key and its text on a
 * line, and nest or continue by indentation. One lenient reader spares a parser for each.
 */
function lineEntries(text: string): CatalogueEntry[] {
  const entries: { key: string; value: string }[] = [];
  let levels: { indent: number; name: string }[] = [];
  let section: string[] = [];
  for (const line of text.replace(/\\\r?\n\s*/g, "").split("\n")) {
    const content = line.trim();
    const indent = line.length - line.trimStart().length;
    if (!content || COMMENT.test(content)) continue;
    const assignment = ASSIGNMENT.exec(content);
    if (assignment) {
      levels = [
        ...levels.filter((level) => level.indent < indent).slice(-MAX_DEPTH),
        { indent, name: unescaped(firstGroup(assignment)!) },
      ];
      const value = assignment.at(-1)!;
      entries.push({
        key: [...section, ...levels.map(({ name }) => name)].join("."),
        value: OPENING.test(value) ? "" : value,
      });
    } else if (SECTION.test(content)) {
      section = [content.slice(1, -1)];
    } else if (indent > (levels.at(-1)?.indent ?? indent)) {
      entries.at(-1)!.value += ` ${content}`;
    }
  }
  return entries.map(({ key, value }) => [key, unescaped(firstGroup(QUOTED_VALUE.exec(value.trim())) ?? value)]);
}

/** A damaged catalogue gives what can be read of it. */
export function readCatalogue(text: string, path: string): CatalogueEntry[] {
  if (path.endsWith(".po")) return gettextEntries(text);
  if (/^\s*<(?!\?php)/.test(text)) return xmlEntries(text);
  const json = /^\s*[{[]/.test(text) ? quietly(() => JSON.parse(text)) : undefined;
  return json ? jsonEntries(json, []) : lineEntries(text);
}
