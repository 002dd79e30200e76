import { excerpt } from "../text/lines.ts";
import { lastName } from "../text/names.ts";
import { IMPORT, readDeclarations } from "./declarations.ts";
import type { Fact, Findings } from "./findings.ts";
import { type LineTable, NO_INDENT } from "./line-table.ts";
import { skipSpaceBack } from "./names.ts";
import { draftOf, nest, type UnitDraft } from "./nesting.ts";
import { isFunction, isPlace, isStretch, type Outline, placesByLine, type Unit } from "./outline.ts";
import { namesInTable, readConstantUses } from "./references.ts";
import type { Layout, Section } from "./sections.ts";
import { cutStretches, headingOf } from "./stretches.ts";

const MIN_LITERAL_LENGTH = 3;
const MAX_LITERAL_LENGTH = 300;
/** A comment that a blank line parts from the function below is still about it, unless it is longer than this. */
const MAX_DETACHED_LINES = 20;

function commentLines({ source, comments, lines }: Findings): Uint8Array {
  const inComment = new Uint8Array(lines.count + 2);
  for (const comment of comments) {
    const { first, last } = lines.rangeOf(comment);
    const startsLine = skipSpaceBack(source, comment.start, lines.startOf(first)) === lines.startOf(first);
    const endsLine = skipSpaceBack(source, lines.startOf(last + 1), comment.end) <= comment.end;
    inComment.fill(1, startsLine ? first : first + 1, endsLine ? last + 1 : last);
  }
  return inComment;
}

/** Gives each class and function the comment above it. */
function layOut(found: Findings, units: readonly UnitDraft[]): Layout {
  const { lines } = found;
  const inComment = commentLines(found);
  const inFunction = new Uint8Array(lines.count + 2);
  for (const unit of units) {
    while (inComment[unit.commentLine - 1] && !inFunction[unit.commentLine - 1]) unit.commentLine--;
    if (!isFunction(unit)) continue;
    let above = unit.commentLine - 1;
    while (above > 0 && !inFunction[above] && (inComment[above] || lines.isBlank(above))) above--;
    if (inFunction[above] && unit.commentLine - above <= MAX_DETACHED_LINES) {
      for (let line = unit.commentLine - 1; line > above; line--) if (inComment[line]) unit.commentLine = line;
    }
    inFunction.fill(1, unit.commentLine, unit.endLine + 1);
  }
  return { inFunction, inComment };
}

function addFact(place: UnitDraft, { kind, value }: Fact): void {
  if (kind === "literals") {
    const text = value.replaceAll("\r\n", "\n").trim().slice(0, MAX_LITERAL_LENGTH);
    if (text.length >= MIN_LITERAL_LENGTH) place.literals.push(text);
  } else if (kind === "calls" || (kind === "uses" && !isStretch(place))) {
    place.calls.push(value);
  } else if (kind === "defines" && isStretch(place)) {
    place.defines.push(value);
  }
}

function finishStretch(place: UnitDraft, lines: LineTable, layout: Layout): void {
  if (place.kind === "constant") {
    for (const name of namesInTable(lines.text(place.startLine, place.endLine))) place.calls.push(name);
    // Each piece of a long table stands for it.
    place.defines.push(place.name.split(".").slice(-2).join("."));
  }
  if (place.name) return;
  const names = place.defines.filter((name) => place.kind !== "code" || name === lastName(name));
  place.name = headingOf(names) || summaryOf(place, lines, layout);
}

/** A name for a stretch that declares nothing. */
function summaryOf({ kind, startLine, endLine }: UnitDraft, lines: LineTable, { inComment }: Layout): string {
  let words: string | undefined;
  for (let line = startLine; line <= endLine; line++) {
    const head = inComment[line] ? "" : lines.head(line);
    if (kind !== "passage" && IMPORT.test(head)) return "imports";
    if (/[\w\xc0-\uffff]/.test(head)) words ??= excerpt(head);
    if (words && kind === "passage") break;
  }
  return words ?? (inComment[startLine] ? "comments" : excerpt(lines.head(startLine)));
}

const stretchOf = ({ kind, name, first, last, test = false }: Section) => draftOf(kind, name, first, last, test);

const distinct = (list: string[]) => (list.length < 2 ? list : [...new Set(list)]);

/** Field by field: V8 gives each copy by spreading a shape of its own, which slows all code that reads units. */
const finished = (unit: UnitDraft): Unit => ({
  kind: unit.kind,
  name: unit.name,
  startLine: unit.startLine,
  endLine: unit.endLine,
  commentLine: unit.commentLine,
  test: unit.test,
  calls: distinct(unit.calls),
  bases: distinct(unit.bases),
  literals: distinct(unit.literals),
  defines: distinct(unit.defines),
});

/** Nests the definitions, cuts the other lines into stretches, and gives each fact to its place. */
export function assemble(found: Findings): Outline {
  const { lines } = found;
  const nested = nest(found);
  const layout = layOut(found, nested.units);
  const known = [...found.sections, ...nested.sections];
  const declared = readDeclarations(found, known, layout);
  const stretches = cutStretches(lines, [...known, ...declared], layout);
  readConstantUses(
    found,
    stretches.filter(({ kind }) => kind === "constant"),
  );

  const units = [draftOf("module", "", 1, lines.count, false), ...nested.units, ...stretches.map(stretchOf)];
  units.sort((a, b) => a.commentLine - b.commentLine);
  // A file of nothing but brackets.
  const first = lines.indents.findIndex((indent) => indent !== NO_INDENT);
  if (first > 0 && !units.some(isPlace)) units.push(draftOf("passage", "", first, first, false));
  const places = placesByLine(units);
  for (const fact of found.facts.sort((a, b) => a.at - b.at)) {
    const place = nested.functionAt(fact.at) ?? units[places[lines.lineAt(fact.at) - 1]!]!;
    addFact(place, fact);
  }
  for (const unit of units) if (isStretch(unit)) finishStretch(unit, lines, layout);

  return {
    units: units.map(finished),
    imports: [...new Map(found.imports.map((one) => [`${one.local} ${one.original} ${one.from}`, one])).values()],
  };
}
