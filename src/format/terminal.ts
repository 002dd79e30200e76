// A result as text: for a terminal, a comment, an editor or code scanning.
import type { CommitHit, Result } from "../localize/result.ts";
import { percent } from "../text/percent.ts";
import { printable } from "../text/printable.ts";
import { shortId } from "../text/short-id.ts";
import { excerpt } from "./excerpt.ts";
import { type Hit, hasChance, isUnit, labelParts, likelyRepositories, openingLine } from "./hit.ts";
import { bestReasons } from "./reasons.ts";
import type { Screen, Style } from "./screen.ts";

/** How much is said about a hit. */
interface Detail {
  readonly reasons: number;
  readonly codeLines: number;
}

/** For the first hits of the leading list, in their order. */
const FULL: readonly Detail[] = [
  { reasons: 2, codeLines: 5 },
  { reasons: 2, codeLines: 3 },
  { reasons: 2, codeLines: 3 },
];
const SHORT: Detail = { reasons: 1, codeLines: 0 };
const BARE: Detail = { reasons: 0, codeLines: 0 };

/** The length of each list after the first, when `brief`. */
const BRIEF_LENGTH = 3;

/** A result for a person: the places with reasons and code, and the other lists as one line a hit. */
export function formatTerminal(result: Result, screen: Screen, { brief = false } = {}): string {
  const lists: [string, readonly Hit[]][] = [
    ["Places", result.places],
    ["Files", result.files],
    ["Classes", result.classes],
    ["Tests", result.tests],
  ];
  const [leading, ...others] = lists.filter(([, hits]) => hits.length > 0);
  if (!leading) return "Nothing in the repository matches this report.";

  const shorten = <T>(list: readonly T[]) => list.slice(0, brief ? BRIEF_LENGTH : undefined);
  const named = (hits: readonly Hit[]) => (brief ? shorten(hits).filter(hasChance) : hits);
  const query = [...new Set(result.query)].join(" ");
  const sections: [string, string[]][] = [
    ["Repositories", repositoryLines(result, screen)],
    [leading[0], entries(leading[1], leadingDetail, screen)],
    ["Commits", commitLines(shorten(result.commits ?? []), screen)],
    ...others.map(([title, hits]): [string, string[]] => [title, entries(named(hits), () => BARE, screen)]),
    ["Query", query ? screen.wrap(printable(query), 4).map((line) => `    ${line}`) : []],
  ];
  return sections
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => [screen.paint(["bold", "underline"], title), ...lines].join("\n"))
    .join("\n\n");
}

function leadingDetail(hit: Hit, position: number): Detail {
  return hasChance(hit, position) ? (FULL[position] ?? SHORT) : BARE;
}

function entries(hits: readonly Hit[], detailOf: typeof leadingDetail, screen: Screen): string[] {
  const digits = Math.max(2, String(hits.length).length);
  return hits.flatMap((hit, at) => {
    const detail = detailOf(hit, at);
    const lines = entry(hit, String(at + 1).padStart(digits), detail, screen);
    return FULL.includes(detail) && at < hits.length - 1 ? [...lines, ""] : lines;
  });
}

function repositoryLines(result: Result, screen: Screen): string[] {
  return likelyRepositories(result).map(({ name, confidence }, at) => {
    const chance = screen.paint(confidenceStyle(confidence), percent(confidence).padStart(3));
    return `${screen.paint("dim", String(at + 1).padStart(2))}  ${chance}  ${screen.paint("magenta", printable(name))}`;
  });
}

function commitLines(commits: readonly CommitHit[], screen: Screen): string[] {
  return commits.flatMap(({ id, subject, share, reasons }, at) => {
    const lead = `${String(at + 1).padStart(2)}  ${percent(share).padStart(3)}  `;
    const title = screen.cut(printable(subject), lead.length + shortId(id).length + 2);
    const reason = screen.cut(`· ${printable(reasons[0]!)}`, lead.length);
    return [
      `${screen.paint("dim", lead)}${screen.paint("yellow", shortId(id))}  ${title}`,
      " ".repeat(lead.length) + screen.paint("dim", reason),
    ];
  });
}

function entry(hit: Hit, rank: string, detail: Detail, screen: Screen): string[] {
  const chance = hit.confidence === null ? "" : `${percent(hit.confidence).padStart(3)}  `;
  const margin = " ".repeat(rank.length + 2 + chance.length);
  const lead = `${screen.paint("dim", rank)}  ${chance && screen.paint(confidenceStyle(hit.confidence!), chance)}`;

  const reasons = bestReasons(hit, detail.reasons).flatMap((reason) =>
    screen.wrap(printable(reason), margin.length + 2).map((line, at) => `${at === 0 ? "·" : " "} ${line}`),
  );
  const body = [
    ...reasons.map((line) => (FULL.includes(detail) ? line : screen.paint("dim", line))),
    ...codeLines(hit, detail.codeLines, margin.length, screen),
  ];
  return [...heading(hit, lead, margin, screen), ...body.map((line) => margin + line)];
}

/** The label and the location after `lead`, on two lines where one is too narrow. */
export function heading(hit: Hit, lead: string, margin: string, screen: Screen): string[] {
  const repo = hit.repo ? `${screen.paint("magenta", printable(hit.repo))}  ` : "";
  const location = repo + screen.location(hit.path, openingLine(hit));
  if (!isUnit(hit)) return [lead + location];
  const { kind, name } = labelParts(hit);
  const named = lead + (kind && `${screen.paint("dim", kind)} `) + screen.paint("bold", printable(name));
  const together = `${named}  ${location}`;
  return screen.fits(together) ? [together] : [named, margin + location];
}

/** The marked lines, numbered, to be shown after `indent` columns. */
export function codeLines(hit: Hit, count: number, indent: number, screen: Screen): string[] {
  const lines = excerpt(hit, count);
  const digits = String(lines.at(-1)?.number).length;
  return lines.map(({ number, text, matters }) => {
    const gutter = `${String(number).padStart(digits + 2)} ${matters ? ">" : "│"} `;
    const code = screen.cut(text, indent + gutter.length);
    return matters ? screen.paint("yellow", gutter) + code : screen.paint("dim", gutter + code);
  });
}

function confidenceStyle(confidence: number): Style {
  if (confidence >= 0.5) return ["bold", "green"];
  return confidence >= 0.15 ? "yellow" : "dim";
}
