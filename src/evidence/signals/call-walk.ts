import { callsOf, type Edge } from "../../graph/calls.ts";
import { hierarchyOf } from "../../graph/hierarchy.ts";
import { modulesOf } from "../../graph/modules.ts";
import { best } from "../../index/bm25.ts";
import type { Corpus } from "../../index/corpus.ts";
import type { Span } from "../../text/span.ts";
import { bm25 } from "../lexical.ts";
import { definitionLine, linesNaming } from "../lines-with.ts";
import { locatedFrames, ROLE_WEIGHTS } from "../locate-frames.ts";
import { locatedNames, prominence } from "../locate-names.ts";
import type { Query } from "../query.ts";
import { blankFeatures, type Signal, saturate } from "../signal.ts";
import { printedLiterals } from "./messages.ts";

/** How many units each step of a walk goes on from. */
const BEAM = 30;
/** Finding callers costs more than finding callees. */
const CALLER_BEAM = 8;
/** Suspicion falls with these powers of the number of calls, plus the prior, and of the number of imports. */
const CALL_SPREAD = 0.35;
const EDGE_PRIOR = 0.5;
const IMPORT_SPREAD = 0.25;
const WORD_STARTS = 8;

/** A unit that a walk has reached. */
interface Stop {
  readonly unit: number;
  readonly weight: number;
  /** How the report gives the walk's start. */
  readonly origin: { readonly how: string; readonly spans?: readonly Span[] };
  readonly from?: Stop;
}

function strongest(stops: readonly Stop[]): Stop[] {
  const byUnit = new Map<number, Stop>();
  for (const stop of stops) if (stop.weight > (byUnit.get(stop.unit)?.weight ?? 0)) byUnit.set(stop.unit, stop);
  return [...byUnit.values()].sort((a, b) => b.weight - a.weight || a.unit - b.unit);
}

function step(stops: readonly Stop[], edgesOf: (unit: number) => readonly Edge[]): Stop[] {
  return strongest(
    stops.slice(0, BEAM).flatMap((from) => {
      const edges = edgesOf(from.unit);
      // A thin wrapper passes nearly all of its suspicion on; a dispatcher spreads it.
      const spread = edges.reduce((sum, { certainty }) => sum + certainty, EDGE_PRIOR) ** -CALL_SPREAD;
      return edges.map(({ unit, certainty }) => ({
        unit,
        weight: from.weight * certainty * Math.min(1, spread),
        origin: from.origin,
        from,
      }));
    }),
  );
}

function namedStarts(query: Query): Stop[] {
  const { corpus } = query;
  return strongest(
    locatedNames(query).flatMap(({ unit, share, mentions }) => {
      // The calls around a field or a short constant have little to do with it.
      if (corpus.isStretch(unit) && corpus.kindOf(unit) !== "constant") return [];
      const origin = { how: "which the report names", spans: mentions.slice(0, 1) };
      const units = corpus.kindOf(unit) === "class" ? hierarchyOf(corpus).constructorsOf(unit) : [unit];
      return units.map((start) => ({ unit: start, weight: Math.sqrt(share) * prominence(mentions), origin }));
    }),
  );
}

function frameStarts(query: Query): Stop[] {
  return strongest(
    locatedFrames(query).map(({ unit, certainty, trace, frame }, i) => ({
      unit,
      weight: (certainty * ROLE_WEIGHTS[trace.role]) / Math.sqrt(1 + i),
      origin: { how: `which is in ${trace.label}`, spans: [frame] },
    })),
  );
}

/** A message is often defined in a table or a helper, and emitted by the code that uses that. */
function messageStarts(query: Query): Stop[] {
  return strongest(
    printedLiterals(query).map(({ unit, letters, start, end }) => ({
      unit,
      weight: saturate(letters, 15),
      origin: { how: "which holds a message of the report", spans: [{ start, end }] },
    })),
  );
}

/** The fault is often one call away from the code that speaks of it. */
function wordStarts(query: Query): Stop[] {
  const scores = bm25(query, "body", "odds");
  const leaders = best(scores, WORD_STARTS, (unit) => query.corpus.isFunction(unit));
  const origin = { how: "which shares many of the report's words" };
  return leaders.map((unit) => ({ unit, weight: (scores[unit]! / scores[leaders[0]!]!) ** 2, origin }));
}

function route(corpus: Corpus, stop: Stop): string[] {
  return stop.from
    ? [...route(corpus, stop.from), corpus.unit(stop.from.unit).name || corpus.pathOf(stop.from.unit)]
    : [];
}

/** Code a few resolved calls below, or one above, what the report names or its traces show. */
export const callWalk: Signal = {
  name: "call",
  absent: "no call leads to it from the code in the report",
  measure(query) {
    const { corpus } = query;
    const calls = callsOf(corpus);
    const { values, features } = blankFeatures("unit", [
      "named1",
      "named2",
      "named3",
      "namedCaller",
      "frame1",
      "frame2",
      "frame3",
      "frameCaller",
      "message1",
      "messageCaller",
      "words1",
      "wordsCaller",
    ]);
    const files = blankFeatures("file", ["imported"]);
    const below: Stop[] = [];
    const above: Stop[] = [];
    const importers = new Map<number, Stop>();
    for (const [kind, starts] of [["named", namedStarts(query)] as const, ["frame", frameStarts(query)] as const]) {
      let stops = starts;
      for (const depth of [1, 2, 3] as const) {
        stops = step(stops, (unit) => calls.callees(unit));
        for (const stop of stops) values[`${kind}${depth}`].raise(stop.unit, stop.weight);
        below.push(...stops);
      }
      const callers = step(starts.slice(0, CALLER_BEAM), (unit) => calls.callers(unit));
      for (const stop of callers) values[`${kind}Caller`].raise(stop.unit, stop.weight);
      above.push(...callers);
      for (const start of starts.slice(0, BEAM)) {
        const imported = modulesOf(corpus).importsOf(corpus.fileOf[start.unit]!);
        for (const file of imported) {
          files.values.imported.raise(file, start.weight * imported.size ** -IMPORT_SPREAD);
          if (!importers.has(file)) importers.set(file, start);
        }
      }
    }
    for (const [kind, starts] of [["message", messageStarts(query)] as const, ["words", wordStarts(query)] as const]) {
      const callees = step(starts, (unit) => calls.callees(unit));
      const callers = step(starts.slice(0, CALLER_BEAM), (unit) => calls.callers(unit));
      for (const stop of callees) values[`${kind}1`].raise(stop.unit, stop.weight);
      for (const stop of callers) values[`${kind}Caller`].raise(stop.unit, stop.weight);
      below.push(...callees);
      above.push(...callers);
    }
    return {
      features: [...features, ...files.features],
      explain(target) {
        const subject = target.isFile ? `${corpus.unit(target.unit).name} ` : "";
        const [callee] = strongest(below.filter(({ unit }) => unit === target.unit));
        if (callee) {
          const [start, ...between] = route(corpus, callee);
          const through = between.length > 0 ? `, through ${between.join(" and ")}` : "";
          return {
            reason: `${subject}is ${corpus.isStretch(target.unit) ? "used" : "called"} by ${start}, ${callee.origin.how}${through}`,
            spans: callee.origin.spans,
            lines: definitionLine(corpus, target),
          };
        }
        const caller = above.find(({ unit }) => unit === target.unit);
        if (caller) {
          const { name } = corpus.unit(caller.from!.unit);
          const lines = linesNaming(corpus, target, name);
          return {
            reason: `${subject}${corpus.isStretch(caller.from!.unit) ? "uses" : "calls"} ${name}, ${caller.origin.how}`,
            spans: caller.origin.spans,
            lines,
          };
        }
        const importer = importers.get(target.file);
        return (
          importer && {
            reason: `code that the report points at, in ${corpus.pathOf(importer.unit)}, imports ${target.isFile ? "it" : "its file"}`,
            spans: importer.origin.spans,
          }
        );
      },
    };
  },
};
