// A result as text: for a terminal, a comment, an editor or code scanning.
import type { CommitHit, Result } from "../localize/result.ts";
import { percent } from "../text/percent.ts";
import { printable } from "../text/printable.ts";
import { shortId } from "../text/short-id.ts";
import { excerpt } from "./excerpt.ts";
import { bestReasons, type Hit, isUnit, likelyRepositories, openingLine } from "./hit.ts";
import type { Screen, Style } from "./screen.ts";

/** How much is said about a hit. */
interface Detail {
  readonly reasons: number;
  readonly codeLines: number;
}

const FULL: Detail = { reasons: 2, codeLines: 3 };
const SHORT: Detail = { reasons: 1, codeLines: 0 };
const BARE: Detail = { reasons: 0, codeLines: 0 };

const HITS_IN_FULL = 3;

/** Lengths of the lists after the first, when `brief`. */
const BRIEF_LENGTHS = { Functions: 5, Files: 5, Classes: 3, Tests: 3, Commits: 3 };

/** A result for a person: the first list with reasons and code, the others as one line a hit. */
export function formatTerminal(result: Result, screen: Screen, { brief = false } = {}): string {
  const lists = (
    [
      ["Functions", result.functions],
      ["Files", result.files],
      ["Classes", result.classes],
      ["Tests", result.tests],
    ] as const
  ).filter(([, hits]) => hits.length > 0);
  if (lists.length === 0) return "Nothing in the repository matches this report.";

  const sections = lists.map(([title, all], position) => {
    const isFirst = position === 0;
    const hits: readonly Hit[] = brief && !isFirst ? all.slice(0, BRIEF_LENGTHS[title]) : all;
    const entries = hits.map((hit, at) => {
      const detail = !isFirst ? BARE : at < HITS_IN_FULL ? FULL : SHORT;
      const lines = entry(hit, String(at + 1).padStart(Math.max(2, String(hits.length).length)), detail, screen);
      return (detail === FULL && at < hits.length - 1 ? [...lines, ""] : lines).join("\n");
    });
    return [screen.paint(["bold", "underline"], title), ...entries].join("\n");
  });
  if (result.commits?.length) sections.splice(1, 0, commitSection(result.commits, screen, brief));
  const repositories = likelyRepositories(result).map(({ name, confidence }, at) => {
    const chance = screen.paint(confidenceStyle(confidence), percent(confidence).padStart(3));
    return `${screen.paint("dim", String(at + 1).padStart(2))}  ${chance}  ${screen.paint("magenta", printable(name))}`;
  });
  if (repositories.length > 0) {
    sections.unshift([screen.paint(["bold", "underline"], "Repositories"), ...repositories].join("\n"));
  }
  if (result.query?.length) {
    const lines = screen.wrap(printable([...new Set(result.query)].join(" ")), 4).map((line) => `    ${line}`);
    sections.push([screen.paint(["bold", "underline"], "Query"), ...lines].join("\n"));
  }
  return sections.join("\n\n");
}

function commitSection(commits: readonly CommitHit[], screen: Screen, brief: boolean): string {
  const entries = commits
    .slice(0, brief ? BRIEF_LENGTHS.Commits : undefined)
    .flatMap(({ id, subject, share, reasons }, at) => {
      const lead = `${String(at + 1).padStart(2)}  ${percent(share).padStart(3)}  `;
      const title = screen.cut(printable(subject), lead.length + shortId(id).length + 2);
      const reason = screen.cut(`· ${printable(reasons[0]!)}`, lead.length);
      return [
        `${screen.paint("dim", lead)}${screen.paint("yellow", shortId(id))}  ${title}`,
        " ".repeat(lead.length) + screen.paint("dim", reason),
      ];
    });
  return [screen.paint(["bold", "underline"], "Commits"), ...entries].join("\n");
}

function entry(hit: Hit, rank: string, detail: Detail, screen: Screen): string[] {
  const chance = hit.confidence === null ? "" : `${percent(hit.confidence).padStart(3)}  `;
  const margin = " ".repeat(rank.length + 2 + chance.length);
  const lead = `${screen.paint("dim", rank)}  ${chance && screen.paint(confidenceStyle(hit.confidence!), chance)}`;

  const reasons = bestReasons(hit, detail.reasons).flatMap((reason) =>
    screen.wrap(printable(reason), margin.length + 2).map((line, at) => `${at === 0 ? "·" : " "} ${line}`),
  );
  const body = [
    ...reasons.map((line) => (detail === FULL ? line : screen.paint("dim", line))),
    ...codeLines(hit, detail.codeLines, margin.length, screen),
  ];
  return [...heading(hit, lead, margin, screen), ...body.map((line) => margin + line)];
}

/** The name and the location after `lead`, on two lines where one is too narrow. */
export function heading(hit: Hit, lead: string, margin: string, screen: Screen): string[] {
  const repo = hit.repo ? `${screen.paint("magenta", printable(hit.repo))}  ` : "";
  const location = repo + screen.location(hit.path, openingLine(hit));
  if (!isUnit(hit)) return [lead + location];
  const named = lead + screen.paint("bold", printable(hit.name));
  const together = `${named}  ${location}`;
  return screen.fits(together) ? [together] : [named, margin + location];
}

/** The lines that matter, numbered, to be shown after `indent` columns. */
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
