import { callsOf } from "../../graph/calls.ts";
import { lastName } from "../../text/names.ts";
import { linesWith } from "../lines-with.ts";
import { isInSource, type LocatedFrame, locatedFrames, ROLE_WEIGHTS } from "../locate-frames.ts";
import { blankFeatures, type Signal } from "../signal.ts";

/** A frame that only raises reports a fault that its caller made. */
const RAISES = /^\s*(?:raise|throw|assert|panic)\b/;

/** The innermost frame of the most telling trace, if that is a cause. */
function culprit([first]: readonly LocatedFrame[]): LocatedFrame | undefined {
  return first?.trace.role === "cause" ? first : undefined;
}

/** The functions in the report's stack traces, and those that their quoted lines call. */
export const frames: Signal = {
  name: "frame",
  absent: "no frame of a stack trace is in it",
  measure(query) {
    const { corpus } = query;
    const units = blankFeatures("unit", {
      any: 0.7,
      depth: 0.7,
      culprit: 0,
      outermost: 0,
      raises: 0,
      onLine: 0.4,
    });
    const files = blankFeatures("file", { inFile: 0.4, fileDepth: 0.3, fileCulprit: 0 });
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
    const isClear = blamed && blamed.certainty >= 0.7 && !RAISES.test(blamed.frame.source ?? "");

    const describe = ({ position, trace }: LocatedFrame) =>
      trace.frames.length === 1
        ? trace.format === "diagnostic"
          ? trace.label
          : `the only frame of ${trace.label}`
        : `frame ${position + 1} of ${trace.label}, counted from the innermost`;
    return {
      features: [...units.features, ...files.features],
      pointer: isClear ? { unit: blamed.unit, margin: 4 } : undefined,
      explain(target) {
        const own = located.find(({ unit, file }) => (target.isFile ? file === target.file : unit === target.unit));
        if (own) {
          const { line, source } = own.frame;
          const quoted = source?.trim() ? linesWith(corpus, { ...target, unit: own.unit }, source.trim()) : [];
          const fits = line !== undefined && corpus.unitAt(own.file, line) === own.unit;
          const reason = `${target.isFile || own.trace.frames.length === 1 ? "holds" : "is"} ${describe(own)}${own.frame.through ? `, through ${own.frame.through}` : ""}`;
          return { reason, spans: [own.frame], lines: quoted.length > 0 || !fits ? quoted : [line] };
        }
        const caller = calledOnLine.get(target.unit);
        if (caller) return { reason: `is called on the line of ${describe(caller)}`, spans: [caller.frame] };
        const neighbour = located.find(({ file }) => file === target.file);
        return neighbour && { reason: `its file holds ${describe(neighbour)}`, spans: [neighbour.frame] };
      },
    };
  },
};
