import { isFunction, isPlace, isStretch, MAX_STRETCH_LINES, placesByLine } from "../../src/code/outline.ts";

/** What a line outside the span of every place may be: it only closes or divides a block. */
const FILLER = /^(?:[^\p{L}\p{N}]*|[})\];].*|end|<\?php|<\/.*|(?:public|private|protected):?|#\s*(?:end|else).*)$/u;

/** How an outline fails to cover its source with places, each line once; empty if it does not. */
export function tilingFaults(source, { units }) {
  const faults: string[] = [];
  const lines = source.split("\n");
  const [stretches, functions] = [new Array(lines.length).fill(0), new Array(lines.length).fill(0)];
  for (const [position, unit] of units.entries()) {
    const { kind, name, commentLine, startLine, endLine } = unit;
    const isOrdered = (units[position - 1]?.commentLine ?? 1) <= commentLine && commentLine <= startLine;
    if (!isOrdered || endLine < startLine || endLine > units[0].endLine) faults.push(`${name} has wrong lines`);
    if (position > 0 && !name) faults.push(`the ${kind} at ${startLine} has no name`);
    if (isStretch(unit) && endLine - commentLine >= MAX_STRETCH_LINES) faults.push(`${name} is too long`);
    if (!isPlace(unit) && unit.calls.length + unit.literals.length > 0) faults.push(`the ${kind} ${name} has facts`);
    const outer = units.slice(0, kind === "closure" ? position : 0).findLast((other) => other.kind !== "closure");
    if (outer && !(isFunction(outer) && endLine <= outer.endLine)) faults.push(`${name} does not follow its function`);
    const counts = isStretch(unit) ? stretches : isFunction(unit) ? functions : undefined;
    for (let index = commentLine - 1; counts && index < endLine; index++) counts[index]++;
  }
  const places = placesByLine(units);
  for (const [index, line] of lines.entries()) {
    if (!line.trim()) continue;
    // Functions share a line where they are written on one.
    const count = stretches[index] + Math.min(1, functions[index]);
    const isFiller = count === 0 && FILLER.test(line.trim().slice(0, 240));
    if (!(count === 1 || isFiller) || !isPlace(units[places[index]]))
      faults.push(`line ${index + 1} is in ${count} places`);
  }
  return faults;
}
