import { CsvError, parse as parseCsv } from "csv-parse/sync";
import { DomUtils, Parser, parseDocument } from "htmlparser2";
import * as z from "zod/mini";
import { WherefixError } from "../../base/errors.ts";
import { jsonValue } from "../../base/json.ts";
import { readText } from "../../base/read-file.ts";
import { validate } from "../../base/validate.ts";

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

/** One file of an export. The REST API gives a search in pages, and says of each whether it is the last. */
interface Page {
  readonly issues: readonly JiraIssue[];
  readonly isLast?: boolean;
}

/** The issues of an export: XML or CSV from a search's Export menu, or JSON from the REST API's search. */
export async function readJiraExport(...files: readonly string[]): Promise<JiraIssue[]> {
  const pages = await Promise.all(files.map(readPage));
  const unfinished = pages.findLastIndex(({ isLast }) => isLast === false);
  if (unfinished >= 0 && !pages.some(({ isLast }) => isLast)) {
    const advice =
      "Fetch the rest with nextPageToken or startAt and give every page, or take these alone with jq .issues.";
    throw new WherefixError("invalid-data", `${files[unfinished]} is not its search's last page. ${advice}`);
  }
  return pages.flatMap(({ issues }) => issues);
}

async function readPage(file: string): Promise<Page> {
  const text = (await readText(file)).trim();
  const page: Page = /^[[{]/.test(text)
    ? fromJson(text, file)
    : { issues: (text.startsWith("<") ? fromXml : fromCsv)(text, file) };
  const issues = page.issues.filter(({ key, summary }) => key && summary);
  if (issues.length > 0) return { ...page, issues };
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

/** Jira Cloud says `isLast`, and Data Center gives a `total`. */
const jsonPage = z.object({
  issues: z.array(z.unknown()),
  isLast: z.optional(z.boolean()),
  startAt: z._default(z.int(), 0),
  total: z.optional(z.int()),
});

const FIELDS = "summary,description,issuetype,resolution,versions,created";

function fromJson(text: string, file: string): Page {
  const value = jsonValue(text, file);
  const { issues, isLast, startAt, total } = validate(
    jsonPage,
    Array.isArray(value) ? { issues: value } : value,
    file,
    "invalid-data",
  );
  if (issues.some((issue) => !Object.hasOwn(Object(issue), "fields"))) {
    throw new WherefixError(
      "invalid-data",
      `${file} holds issues without their fields. Search again with fields=${FIELDS}.`,
    );
  }
  return {
    issues: issuesOf(validate(jsonIssues, issues, file, "invalid-data")),
    isLast: isLast ?? (total === undefined ? undefined : startAt + issues.length >= total),
  };
}

function issuesOf(issues: z.output<typeof jsonIssues>): JiraIssue[] {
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
