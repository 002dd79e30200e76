import type { Query } from "../evidence/query.ts";
import { sourceLines } from "../index/source-lines.ts";
import type { Ranker } from "../models/ranker.ts";
import type { Settings } from "../options/options.ts";
import { FOCUS_LINES, focusRows, lineChances, lineTable } from "../ranker/lines.ts";
import type { Ranked } from "../ranker/ranking.ts";
import type { Evidence, FileHit, PlaceHit, RankedSource, UnitHit } from "./result.ts";

export const round = (value: number) => Math.round(value * 1e6) / 1e6 + 0;

/** Without reasons, which is how long lists are asked for, only this many places get their lines marked. */
export const ALWAYS_MARKED = 10;

/** Turns entries of a ranking into what users get, reading each of their files once. */
export async function hitMaker(
  query: Query,
  { places, others }: { readonly places: readonly Ranked[]; readonly others: readonly Ranked[] },
  { reasons, snippets, sources }: Pick<Settings, "reasons" | "snippets"> & { readonly sources?: boolean },
  ranker: Ranker,
) {
  const { corpus, report } = query;
  const marked = new Set(reasons ? places : places.slice(0, ALWAYS_MARKED));
  const read = reasons || snippets || sources ? [...places, ...others] : [...marked];
  const linesOf = await sourceLines(
    corpus,
    read.map(({ file }) => file),
  );

  const evidenceOf = (ranked: Ranked): Evidence[] =>
    ranked
      .explain(linesOf.get(ranked.file)!)
      .map(({ signal, weight, reason, spans = [], lines = [] }) => ({
        signal,
        weight: round(weight),
        reason,
        reportSpans: spans.map(({ start, end }) => report.rawSpan({ start, end })),
        lines: [...new Set(lines)].sort((a, b) => a - b),
      }))
      .sort((a, b) => b.weight - a.weight);

  const fileHit = (ranked: Ranked): FileHit => ({
    path: corpus.files[ranked.file]!.path,
    score: round(ranked.score),
    confidence: ranked.confidence === null ? null : round(ranked.confidence),
    evidence: reasons ? evidenceOf(ranked) : [],
  });
  const unitHit = (ranked: Ranked): UnitHit => {
    const { kind, name, startLine, endLine } = corpus.unit(ranked.unit!);
    const { path, ...rest } = fileHit(ranked);
    const hit = {
      id: `${path}:${name}:${startLine}`,
      kind: kind as UnitHit["kind"],
      path,
      name,
      startLine,
      endLine,
      ...rest,
    };
    return snippets
      ? {
          ...hit,
          snippet: linesOf
            .get(ranked.file)!
            .slice(startLine - 1, endLine)
            .join("\n"),
        }
      : hit;
  };
  const placeHit = (ranked: Ranked): PlaceHit => {
    const hit = unitHit(ranked);
    if (ranked.focus) return { ...hit, focus: ranked.focus.slice(0, FOCUS_LINES) };
    if (!marked.has(ranked)) return { ...hit, focus: [] };
    const chances = lineChances(
      ranker.lines,
      lineTable(query, ranked.unit!, linesOf.get(ranked.file)!),
      ranked.lineBonus?.(),
    );
    return { ...hit, focus: focusRows(chances).map((row) => hit.startLine + row) };
  };
  const rankedSources = (): RankedSource[] =>
    [...linesOf].flatMap(([file, lines]) =>
      lines.length > 0 ? { path: corpus.files[file]!.path, text: lines.join("\n") } : [],
    );
  return { fileHit, unitHit, placeHit, withSources: sources ? { sources: rankedSources() } : {} };
}
