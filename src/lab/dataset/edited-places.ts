import { append } from "../../base/memo.ts";
import { isFunction, isPlace, isStretch, type PlaceKind, placesByLine, type Unit } from "../../code/outline.ts";
import type { FileRevision, Version } from "./edited-units.ts";
import { lineKinds, withoutComment } from "./line-kinds.ts";
import type { EditedPlace, PlaceLabel, PlaceMarks } from "./marks.ts";

type Change = EditedPlace["change"];

/** Weightiest first. */
const CHANGES: readonly Change[] = ["code", "addition", "import", "comment"];

/** A line of one version of a file. */
interface Line {
  readonly number: number;
  readonly text: string;
  readonly change: Change;
  readonly place: Unit;
  /** The function that it lies in, or whose comment it is. */
  readonly inFunction: Unit | undefined;
}

/** By index; nothing for a blank line. */
function describeLines(path: string, { lines, units }: Version): (Line | undefined)[] {
  const places = placesByLine(units);
  const kinds = lineKinds(path, lines);
  const functions = new Array<Unit | undefined>(lines.length);
  for (const unit of units.filter(isFunction)) functions.fill(unit, unit.commentLine - 1, unit.endLine);
  return lines.map((text, index) => {
    const place = units[places[index]!];
    if (!place || !isPlace(place) || !text.trim()) return undefined;
    return { number: index + 1, text, change: kinds[index]!, place, inFunction: functions[index] };
  });
}

const weightiest = (lines: readonly Pick<Line, "change">[]) =>
  CHANGES.find((change) => lines.some((line) => line.change === change)) ?? "comment";

const codeOf = (lines: readonly Line[]) =>
  lines.flatMap(({ change, text }) => (change === "comment" ? [] : withoutComment(text))).join("\n");

/**
 * The places that some edits change or insert into. `functions` are those that do not come out the same: a diff may
 * draw new code as starting inside its neighbour, so that no other function is marked but for its comment.
 */
export function editedPlaces(path: string, revision: FileRevision, functions: readonly Unit[]): PlaceMarks {
  const before = describeLines(path, revision.before);
  const after = describeLines(path, revision.after);
  const oldNames = new Set(revision.before.units.filter(isFunction).map(({ name }) => name));
  const isNewFunction = ({ inFunction }: Line) => inFunction !== undefined && !oldNames.has(inFunction.name);
  const marks = new Map<Unit, Pick<Line, "number" | "change">[]>();
  const followed = new Set<Unit>();

  const canChange = ({ place, inFunction, number }: Line) =>
    isStretch(place) || (inFunction !== undefined && (functions.includes(inFunction) || number < inFunction.startLine));
  const mark = ({ place, number }: Line, change: Change) => {
    // A closing bracket may lie just outside the place that it belongs to.
    const inside = Math.max(place.commentLine, Math.min(number, place.endLine));
    if (!place.test) append(marks, place, { number: inside, change });
  };

  /** Lines that replace none, between the nearest lines that are not blank. */
  function insert(added: readonly Line[], above: Line | undefined, below: Line | undefined): void {
    const rest = new Set(added);
    for (const neighbour of [above, below]) {
      const name = neighbour?.inFunction?.name;
      const own = [...rest].filter(({ inFunction }) => name !== undefined && inFunction?.name === name);
      const change = weightiest(own);
      if (!neighbour || own.length === 0 || !(canChange(neighbour) || change === "comment")) continue;
      // What follows a closure's last line is not in it.
      const isPast = neighbour.place.kind === "closure" && own[0]!.place.name !== neighbour.place.name;
      mark(isPast && below?.inFunction === neighbour.inFunction ? below! : neighbour, change);
      for (const line of own) rest.delete(line);
    }
    const others = [...rest].filter(({ place }) => !place.test);
    if (others.length === 0) return;
    const change = weightiest(
      others.map((line) => (line.inFunction && line.change === "code" ? { change: "addition" } : line)),
    );
    const stretches = [above, below].filter((line) => line !== undefined && isStretch(line.place));
    // Of two, the one that the lines are part of afterwards.
    const touched = stretches.find((line) => line!.place.name === others[0]!.place.name) ?? stretches[0];
    if (touched) mark(touched, change);
    else if (above && change !== "comment") followed.add(above.inFunction ?? above.place);
  }

  let next = 0;
  for (const { at, removed: count, added: texts } of revision.edits) {
    const removed = before.slice(at, at + count).filter((line) => line !== undefined);
    const added = revision.added.slice(next, next + texts.length).flatMap((index) => after[index] ?? []);
    next += texts.length;
    if (removed.length === 0) {
      const above = before.findLast((line, index) => line && index < at);
      insert(added, above, before.slice(at + count).find(Boolean));
      continue;
    }
    const isSameCode = codeOf(removed) === codeOf(added);
    const losing = removed.filter(canChange);
    for (const line of losing) mark(line, isSameCode ? "comment" : line.change);
    // Code may take the place of a comment or an import.
    const gained = weightiest(added.filter((line) => !isNewFunction(line)));
    const last = losing.at(-1);
    if (last && !isSameCode && CHANGES.indexOf(gained) < CHANGES.indexOf(weightiest(losing))) mark(last, gained);
  }

  const labelOf = ({ kind, name, startLine, endLine }: Unit): PlaceLabel => ({
    path,
    name,
    kind: kind as PlaceKind,
    startLine,
    endLine,
  });
  const places = Array.from(marks, ([place, lines]) => {
    const change = weightiest(lines);
    const numbers = new Set(lines.filter((line) => line.change === change).map(({ number }) => number));
    return { ...labelOf(place), change, lines: [...numbers].sort((a, b) => a - b) };
  });
  return { places: places.sort((a, b) => a.startLine - b.startLine), followedByNewCode: [...followed].map(labelOf) };
}
