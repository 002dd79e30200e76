import { callsOf } from "../../graph/calls.ts";
import type { Corpus } from "../../index/corpus.ts";
import { lastName } from "../../text/names.ts";
import { definitionLine, linesWith } from "../lines-with.ts";
import { isInSource, type LocatedFrame, locatedFrames, ROLE_WEIGHTS } from "../locate-frames.ts";
import { blankFeatures, type Signal, type Subject } from "../signal.ts";

/** A frame that only raises reports a fault that its caller made. */
const RAISES = /^\s*(?:raise|throw|assert|panic)\b/;
/** The formats that give a place, and no stack. */
const ONE_PLACE = new Set(["diagnostic", "shell", "template"]);
/** A frame that is this certain is a pointer. */
const CLEAR = 0.7;
const MARGIN = 4;

/** The innermost frame of the most telling trace, if that is a cause. */
function culprit([first]: readonly LocatedFrame[]): LocatedFrame | undefined {
  return first?.trace.role === "cause" ? first : undefined;
}

function describe({ position, trace, frame }: LocatedFrame): string {
  const through = frame.through ? `, through ${frame.through}` : "";
  if (trace.frames.length > 1) return `frame ${position + 1} of ${trace.label}, counted from the innermost${through}`;
  return (ONE_PLACE.has(trace.format) ? trace.label : `the only frame of ${trace.label}`) + through;
}

/** The code that a frame quotes; else its line, if that is still in its unit; else the unit's name. */
function linesOf(corpus: Corpus, target: Subject, { frame, file, unit }: LocatedFrame): number[] {
  const own = { ...target, unit };
  const quoted = frame.source?.trim() ? linesWith(corpus, own, frame.source.trim()) : [];
  if (quoted.length > 0) return quoted;
  return frame.line !== undefined && corpus.unitAt(file, frame.line) === unit
    ? [frame.line]
    : definitionLine(corpus, own);
}

/** The functions in the report's stack traces, and those that their quoted lines call. */
export const frames: Signal = {
  name: "frame",
  absent: "no frame of a stack trace is in it",
  measure(query) {
    const { corpus } = query;
    const units = blankFeatures("unit", ["any", "depth", "culprit", "outermost", "raises", "onLine"]);
    const files = blankFeatures("file", ["inFile", "fileDepth", "fileCulprit"]);
    const located = locatedFrames(query);
    const inSource = located.filter((frame) => isInSource(corpus, frame));
    const calledOnLine = new Map<number, LocatedFrame>();

    for (const found of located) {
      const { frame, trace, file, unit, certainty } = found;
      const own = inSource.filter((other) => other.trace === trace);
      const depth = own.includes(found) ? own.indexOf(found) : own.length;
      const weight = certainty * ROLE_WEIGHTS[trace.role];
      units.values.any.raise(unit, weight);
      units.values.depth.raise(unit, weight / (1 + depth));
      files.values.inFile.raise(file, weight);
      files.values.fileDepth.raise(file, weight / (1 + depth));
      if (found === own.at(-1)) units.values.outermost.raise(unit, weight);
      if (RAISES.test(frame.source ?? "")) units.values.raises.raise(unit, weight);
      for (const call of corpus.unit(unit).calls.filter((name) => frame.source?.includes(`${lastName(name)}(`))) {
        for (const { unit: target, certainty: sure } of callsOf(corpus).targets(unit, call)) {
          if (own.some((other) => other.unit === target)) continue;
          units.values.onLine.raise(target, (weight * sure) / (1 + depth));
          if (!calledOnLine.has(target)) calledOnLine.set(target, found);
        }
      }
    }
    const blamed = culprit(inSource);
    if (blamed) {
      units.values.culprit.set(blamed.unit, blamed.certainty);
      files.values.fileCulprit.set(blamed.file, blamed.certainty);
    }
    const isClear = blamed && blamed.certainty >= CLEAR && !RAISES.test(blamed.frame.source ?? "");

    return {
      features: [...units.features, ...files.features],
      pointer: isClear ? { unit: blamed.unit, margin: MARGIN } : undefined,
      explain(target) {
        const own = located.find(({ unit, file }) => (target.isFile ? file === target.file : unit === target.unit));
        if (own) {
          const verb = target.isFile || own.trace.frames.length === 1 ? "holds" : "is";
          return { reason: `${verb} ${describe(own)}`, spans: [own.frame], lines: linesOf(corpus, target, own) };
        }
        const caller = calledOnLine.get(target.unit);
        if (caller) {
          const lines = definitionLine(corpus, target);
          return { reason: `is called on the line of ${describe(caller)}`, spans: [caller.frame], lines };
        }
        const neighbour = located.find(({ file }) => file === target.file);
        if (!neighbour) return undefined;
        const lines = linesOf(corpus, target, neighbour);
        return { reason: `its file holds ${describe(neighbour)}`, spans: [neighbour.frame], lines };
      },
    };
  },
};
