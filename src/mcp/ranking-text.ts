import { bestReasons, type Hit, isUnit, likelyRepositories, places } from "../format/hit.ts";
import type { Result } from "../localize/result.ts";
import { percent } from "../text/percent.ts";
import { printable } from "../text/printable.ts";
import { clip, MAX_REASON_LENGTH } from "./budget.ts";

/** Classes repeat what the functions say, and tests are a lead rather than an answer. */
const SHORT_LIST = 3;
const EXPLAINED = 15;

/** A result for clients that show a model the text of a reply. Each line starts with what `read_code` takes. */
export function rankingText(result: Result, root: string): string {
  const explained = new Set(places(result).slice(0, EXPLAINED));
  const section = (title: string, hits: readonly Hit[]) =>
    hits.length === 0 ? [] : ["", title, ...hits.map((hit, at) => `${at + 1}. ${describe(hit, explained.has(hit))}`)];
  return [
    result.repositories ? "Best first. Pass read_code the repo of a hit." : `Best first. Paths start at ${root}.`,
    ...likelyRepositories(result).map(({ name, confidence }) => `Repository: ${name} (${percent(confidence)})`),
    ...result.warnings.map((warning) => `Warning: ${warning}`),
    ...section("Functions (path:name:first line-last line)", result.functions),
    ...section("Files", result.files),
    ...section("Classes", result.classes.slice(0, SHORT_LIST)),
    ...section("Tests", result.tests.slice(0, SHORT_LIST)),
  ]
    .map(printable)
    .join("\n");
}

function describe(hit: Hit, explained: boolean): string {
  return [
    isUnit(hit) ? `${hit.id}-${hit.endLine}` : hit.path,
    hit.repo ? ` in repo ${hit.repo}` : "",
    hit.confidence === null ? "" : ` (${percent(hit.confidence)})`,
    ...bestReasons(hit, explained ? 1 : 0).map((reason) => ` | ${clip(reason, MAX_REASON_LENGTH)}`),
  ].join("");
}
