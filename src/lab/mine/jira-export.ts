import { CsvError, parse as parseCsv } from "csv-parse/sync";
import { DomUtils, Parser, parseDocument } from "htmlparser2";
import * as z from "zod/mini";
import { WherefixError } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import { readText } from "../../base/read-file.ts";

/** A field that the export leaves out is `undefined`; one that the issue has no value for is empty. */
export interface JiraIssue {
  readonly key: string;
  readonly summary: string;
  readonly description: string;
  readonly type?: string;
  readonly resolution?: string;
  /** The versions that it affects. */
  readonly versions: readonly string[];
  readonly created?: string;
}

/** The issues of an export: XML or CSV from a search's Export menu, or JSON from the REST API's search. */
export async function readJiraExport(file: string): Promise<JiraIssue[]> {
  const text = (await readText(file)).trim();
  const read = text.startsWith("<") ? fromXml : /^[[{]/.test(text) ? fromJson : fromCsv;
  const issues = read(text, file).filter(({ key, summary }) => key && summary);
  if (issues.length > 0) return issues;
  const message = `${file} holds no Jira issue with a key and a summary. Export a search as XML, or as CSV with all fields.`;
  throw new WherefixError("invalid-data", message);
}

function isoDate(text: string | null | undefined): string | undefined {
  const time = Date.parse(text ?? "");
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

function fromXml(text: string, file: string): JiraIssue[] {
  // The parser forgives a download that broke off, which would lose issues silently.
  if (text.includes("<rss") && !text.includes("</rss>")) {
    throw new WherefixError("invalid-data", `${file} is cut off. Export it again.`);
  }
  return DomUtils.getElementsByTagName("item", parseDocument(text, { xmlMode: true })).map((item) => {
    const all = (name: string) =>
      DomUtils.getElementsByTagName(name, item.children, false).map((node) => DomUtils.textContent(node).trim());
    const first = (name: string) => all(name)[0];
    return {
      key: first("key") ?? "",
      summary: first("summary") ?? "",
      description: textOfHtml(first("description") ?? ""),
      type: first("type"),
      resolution: first("resolution"),
      versions: all("version"),
      created: isoDate(first("created")),
    };
  });
}

/** Jira renders a line's end as `<br/>` and a newline, and as a newline alone in code. */
function textOfHtml(html: string): string {
  let text = "";
  let isBreakDue = false;
  const parser = new Parser({
    ontext(piece) {
      text += isBreakDue && !/^\r?\n/.test(piece) ? `\n${piece}` : piece;
      isBreakDue = false;
    },
    onclosetag(name) {
      isBreakDue ||= /^(?:br|p|li|tr|pre|div|h\d)$/.test(name);
    },
  });
  parser.end(html);
  return text.trim();
}

/** Atlassian's document format, in which version 3 of the API gives a description. */
interface RichText {
  readonly type?: string;
  readonly text?: string;
  readonly content?: readonly RichText[];
}

const richText: z.ZodMiniType<RichText> = z.object({
  type: z.optional(z.string()),
  text: z.optional(z.string()),
  content: z.optional(z.array(z.lazy(() => richText))),
});

function textOfRich({ type = "", text = "", content = [] }: RichText): string {
  const end = /^(?:paragraph|heading|codeBlock|hardBreak)$/.test(type) ? "\n" : "";
  return text + content.map(textOfRich).join("") + end;
}

const named = z.object({ name: z.string() });
const jsonIssues = z.array(
  z.object({
    key: z.string(),
    fields: z.object({
      summary: z.string(),
      description: z.nullish(z.union([z.string(), richText])),
      issuetype: z.optional(named),
      resolution: z.nullish(named),
      versions: z.nullish(z.array(named)),
      created: z.nullish(z.string()),
    }),
  }),
);

function fromJson(text: string, file: string): JiraIssue[] {
  const issues = text.startsWith("[")
    ? parseJson(text, jsonIssues, file)
    : parseJson(text, z.object({ issues: jsonIssues }), file).issues;
  return issues.map(({ key, fields: { summary, description, issuetype, resolution, versions, created } }) => ({
    key,
    summary,
    description: typeof description === "string" ? description : textOfRich(description ?? {}).trim(),
    type: issuetype?.name,
    resolution: resolution === null ? "" : resolution?.name,
    versions: (versions ?? []).map(({ name }) => name),
    created: isoDate(created),
  }));
}

/** Jira's own form of a date. Others, as a spreadsheet rewrites them, do not tell the day from the month. */
const CSV_DATE = /^(?:\d\d?\/[a-z]{3}\/\d{2,4}|\d{4}-\d\d-\d\d) /i;

/** A field with several values has a column for each, all under one name. */
function fromCsv(text: string, file: string): JiraIssue[] {
  // The user chooses it when exporting.
  const delimiter = /[,;|\t]/.exec(text)?.[0];
  let table: string[][];
  try {
    table = parseCsv(text, { delimiter, skip_empty_lines: true, relax_column_count_less: true });
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause;
    throw new WherefixError("invalid-data", `${file} line ${cause.lines} is not valid CSV. Export it again.`, {
      cause,
    });
  }
  const [header = [], ...rows] = table;
  const columns = (name: RegExp) => header.flatMap((title, column) => (name.test(title.trim()) ? column : []));
  const names = [
    /^(?:issue |work item )?key$/i,
    /^summary$/i,
    /^description$/i,
    /^(?:issue|work) type$/i,
    /^resolution$/i,
  ];
  const single = [...names, /^created$/i].map((name) => columns(name)[0]);
  const versions = columns(/^affects version/i);
  return rows.map((row) => {
    const [key = "", summary = "", description = "", type, resolution, created = ""] = single.map((column) =>
      column === undefined ? undefined : (row[column] ?? "").trim(),
    );
    return {
      key,
      summary,
      description,
      type,
      resolution,
      versions: versions.flatMap((column) => row[column]?.trim() || []),
      created: CSV_DATE.test(created) ? isoDate(`${created} UTC`) : undefined,
    };
  });
}
