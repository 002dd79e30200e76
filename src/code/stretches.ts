// Cuts the lines outside functions into places.
import { memoized } from "../base/memo.ts";
import { CLOSER } from "./blocks.ts";
import { byExtent, type LineRange, type LineTable, sizeOf } from "./line-table.ts";
import { MAX_STRETCH_LINES, type StretchKind } from "./outline.ts";
import { type Layout, runsOf, type Section } from "./sections.ts";

/** A shorter section is merged with its neighbours: it has too few words to be found by, and every unit costs time. */
const MIN_OWN_LINES = 8;
/** These kinds hold many unrelated things in few lines, so they are cut finer. */
const FINE_KINDS: readonly StretchKind[] = ["rule", "block", "key"];
const FINE_LINES = 40;
const MAX_SCRAP_LINES = 3;
const HEADING_WIDTH = 50;

/** A line that only ends or divides a block. Nobody looks for one, so it makes no place by itself. */
const FILLER =
  /^(?:[\s!-/:-@[-`{-~]*|[})\];\s]+(?:\/[/*].*)?|end|<\?php|<\/[\w:.-]+>|(?:public|private|protected):?|#\s*(?:endif|else|endregion)\b.*)$/;
const OPENER = /^[([{]/;

const limitOf = (kind: StretchKind) => (FINE_KINDS.includes(kind) ? FINE_LINES : MAX_STRETCH_LINES);

const isDivisible = (section: Section) =>
  !section.name || section.kind === "code" || section.kind === "fields" || sizeOf(section) > limitOf(section.kind);

type Copy = { -readonly [Key in keyof Section]: Section[Key] };

/** The sections that get places of their own, and by line the first of the others that starts there. */
function choose(sections: Copy[]): { chosen: Section[]; merged: Map<number, Section> } {
  const chosen: Section[] = [];
  const merged = new Map<number, Section>();
  const open: Section[] = [];
  let mergedEnd = 0;
  for (const section of sections.sort(byExtent)) {
    while (open.length > 0 && open.at(-1)!.last < section.first) open.pop();
    const outer = open.at(-1);
    if (outer && !isDivisible(outer) && !section.alone) continue;
    if (section.alone || !section.name || sizeOf(section) >= MIN_OWN_LINES) {
      section.test ||= outer?.test;
      chosen.push(section);
      open.push(section);
    } else if (section.first > mergedEnd) {
      merged.set(section.first, section);
      mergedEnd = section.last;
    }
  }
  return { chosen, merged };
}

/** Each section with the comment above it. */
function withComments(sections: readonly Section[], { inComment, inFunction }: Layout): Copy[] {
  const commentLine = memoized((line: number) => {
    let first = line;
    while (inComment[first - 1] && !inFunction[first - 1]) first--;
    return first;
  });
  return sections.map(({ kind, name, first, last, alone, test }) => ({
    kind,
    name,
    first: name ? commentLine(first) : first,
    last,
    alone,
    test,
  }));
}

/** Cuts the lines of one file. */
class Cutter {
  readonly #lines: LineTable;
  readonly #layout: Layout;
  readonly #merged: ReadonlyMap<number, Section>;

  constructor(lines: LineTable, layout: Layout, merged: ReadonlyMap<number, Section>) {
    this.#lines = lines;
    this.#layout = layout;
    this.#merged = merged;
  }

  /** A run of lines in pieces of at most `limit`, without the blank lines and fillers between them. */
  pieces(run: LineRange, limit: number): LineRange[] {
    const lines = this.#lines;
    const pieces: LineRange[] = [];
    let end = run.last;
    while (end > run.first && lines.isBlank(end)) end--;
    let lastWorded = end;
    while (lastWorded >= run.first && this.#isFiller(lastWorded)) lastWorded--;
    for (let first = run.first; first <= lastWorded; first++) {
      if (this.#isFiller(first) && !OPENER.test(lines.head(first))) continue;
      const latest = Math.min(first + limit, end - MIN_OWN_LINES);
      const next = end - first < limit ? end + 1 : this.#bestCut(first + limit / 2, latest);
      let last = next - 1;
      while (lines.isBlank(last)) last--;
      pieces.push({ first, last });
      first = next - 1;
    }
    return pieces;
  }

  /** What the short sections in a piece are called. */
  headingOf({ first, last }: LineRange): string {
    const names: string[] = [];
    for (let line = first; line <= last; line++) if (this.#merged.has(line)) names.push(this.#merged.get(line)!.name);
    return headingOf(names);
  }

  #isFiller(line: number): boolean {
    return this.#lines.isBlank(line) || (!this.#layout.inComment[line] && FILLER.test(this.#lines.head(line)));
  }

  /** The line between two that best starts a new piece, the later of equals. */
  #bestCut(from: number, to: number): number {
    let best = to;
    let least = Infinity;
    for (let line = to; line >= from; line--) {
      if (this.#lines.isBlank(line) || this.#layout.inComment[line - 1]) continue;
      const cost = this.#costOfCutAt(line);
      if (cost < least && !CLOSER.test(this.#lines.head(line))) [best, least] = [line, cost];
    }
    return best;
  }

  #costOfCutAt(line: number): number {
    const lines = this.#lines;
    return this.#merged.has(line) ? -1 : 2 * lines.indents[line]! + (lines.isBlank(line - 1) ? 0 : 1);
  }
}

/** As many of some names as fit in a heading. */
export function headingOf(names: readonly string[]): string {
  const [first = "", ...others] = new Set(names);
  let heading = first;
  for (const name of others) {
    if (heading.length + name.length > HEADING_WIDTH) return `${heading}, …`;
    heading += `, ${name}`;
  }
  return heading;
}

/** A stretch, and the section whose own lines it is. */
type Piece = Copy & { readonly within: Section | undefined };

/** Whether a piece is a few lines of its section, such as its head, that are better read with a part of that. */
function isScrapBeside(part: Piece, scrap: Piece): boolean {
  const { within } = scrap;
  if (!within?.name || within.alone || part.within?.alone || sizeOf(scrap) > MAX_SCRAP_LINES) return false;
  return within.first <= part.first && part.last <= within.last;
}

function withoutScraps(pieces: readonly Piece[], { inFunction }: Layout): Piece[] {
  const kept: Piece[] = [];
  for (const piece of pieces) {
    const before = kept.at(-1);
    const main = before && (isScrapBeside(piece, before) ? piece : isScrapBeside(before, piece) && before);
    const canJoin =
      main &&
      piece.last - before.first < MAX_STRETCH_LINES &&
      !inFunction.subarray(before.last, piece.first).includes(1);
    if (canJoin) kept[kept.length - 1] = Object.assign(main, { first: before.first, last: piece.last });
    else kept.push(piece);
  }
  return kept;
}

/** The places outside functions, in order. One that no section names has no name yet. */
export function cutStretches(lines: LineTable, sections: readonly Section[], layout: Layout): Section[] {
  const { chosen, merged } = choose(withComments(sections, layout));
  const cutter = new Cutter(lines, layout, merged);
  const pieces: Piece[] = [];
  for (const run of runsOf(chosen, layout, lines.count)) {
    const { within } = run;
    const { kind = "code", name = "", test } = within ?? {};
    // A nested rule's name includes its parent's.
    const isNamedByParts = kind === "rule" || (!name && kind !== "code");
    for (const range of cutter.pieces(run, limitOf(kind))) {
      pieces.push({
        first: range.first,
        last: range.last,
        kind,
        name: (isNamedByParts && cutter.headingOf(range)) || name,
        test,
        within,
      });
    }
  }
  return withoutScraps(pieces, layout);
}
