import { extensionOf } from "../code/languages.ts";
import type { Result } from "../localize/result.ts";
import { percent } from "../text/percent.ts";
import { shortId } from "../text/short-id.ts";
import { excerpt } from "./excerpt.ts";
import { type Hit, hasChance, isUnit, labelParts, likelyRepositories, openingLine, permalink } from "./hit.ts";
import { codeBlock, codeSpan, inertText } from "./markdown-text.ts";
import { bestReasons } from "./reasons.ts";

export interface MarkdownOptions {
  /** The address that paths are appended to, such as `https://github.com/owner/name/blob/<commit>`. */
  readonly permalinkBase?: string;
}

const HITS_IN_FULL = 3;
const CODE_LINES = 5;

/** A result for an issue's comment or a job summary. Nothing from the repository or the report is live markup. */
export function formatMarkdown(result: Result, { permalinkBase }: MarkdownOptions = {}): string {
  const section = (title: string, hits: readonly Hit[], explained: boolean) => {
    const items = hits.flatMap((hit, at) => {
      const marker = `${at + 1}. `;
      const details = explained && hasChance(hit, at) ? explanation(hit, at < HITS_IN_FULL) : [];
      return [marker + heading(hit, permalinkBase), ...details.map((line) => " ".repeat(marker.length) + line)];
    });
    return hits.length === 0 ? [] : [[`### ${title}`, "", ...items].join("\n")];
  };
  const repositories = likelyRepositories(result).map(
    ({ name, confidence }, at) => `${at + 1}. **${codeSpan(name)}** (${percent(confidence)})`,
  );
  const commits = (result.commits ?? []).map(({ id, subject, share, reasons }, at) => {
    const commit = permalinkBase
      ? `[${codeSpan(shortId(id))}](${permalinkBase.replace(/\/blob\/[^/]*$/, "")}/commit/${id})`
      : codeSpan(shortId(id));
    return `${at + 1}. **${commit}** ${inertText(subject)} (${percent(share)}): ${inertText(reasons[0]!)}`;
  });
  const sections = [
    ...(repositories.length > 0 ? [["### Repositories", "", ...repositories].join("\n")] : []),
    ...section("Places", result.places, true),
    ...(commits.length > 0 ? [["### Commits", "", ...commits].join("\n")] : []),
    ...section("Files", result.files, result.places.length === 0),
    ...section("Classes", result.classes, false),
    ...section("Tests", result.tests, false),
    ...(result.query?.length ? [`### Query\n\n${codeSpan([...new Set(result.query)].join(" "))}`] : []),
  ];
  return sections.join("\n\n") || "Nothing in the repository matches this report.";
}

function heading(hit: Hit, permalinkBase?: string): string {
  const line = openingLine(hit);
  const address = codeSpan(line === undefined ? hit.path : `${hit.path}:${line}`);
  const location = permalinkBase ? `[${address}](${permalink(permalinkBase, hit)})` : address;
  // A line must not start with the link: with `]:` in the path, it would read as a link's definition.
  const place = isUnit(hit) ? `${labelText(labelParts(hit))} in ${location}` : `**${location}**`;
  const subject = hit.repo ? `${place} of ${codeSpan(hit.repo)}` : place;
  return hit.confidence === null ? subject : `${subject} (${percent(hit.confidence)})`;
}

function labelText({ kind, name }: ReturnType<typeof labelParts>): string {
  return `${kind} **${codeSpan(name)}**`.trimStart();
}

function explanation(hit: Hit, inFull: boolean): string[] {
  const reasons = bestReasons(hit, inFull ? 2 : 1).map((reason) => `- ${inertText(reason)}`);
  const lines = excerpt(hit, inFull ? CODE_LINES : 0);
  if (lines.length === 0) return reasons;
  const digits = String(lines.at(-1)!.number).length;
  const code = lines.map(
    ({ number, text, matters }) => `${String(number).padStart(digits)} ${matters ? ">" : " "} ${text}`,
  );
  return [...reasons, ...codeBlock(code, /^\w+$/.exec(extensionOf(hit.path))?.[0])];
}
