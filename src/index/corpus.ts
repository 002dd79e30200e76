import { memoized } from "../base/memo.ts";
import type { Role } from "../code/classification.ts";
import { type Import, type Outline, placesByLine, UNIT_KINDS, type Unit, type UnitKind } from "../code/outline.ts";
import { rawText, sourceText } from "../code/source-text.ts";
import type { Snapshot } from "../repository/snapshot.ts";
import { type FileJob, importsFrom, UnitColumn, UnitFlag, unitFrom } from "./file-entry.ts";
import { type Field, keyOf } from "./keys.ts";
import { type PathIndex, pathPostings } from "./path-index.ts";
import { ascending, type Postings, type View } from "./view.ts";

export interface IndexedFile extends FileJob {
  readonly role: Role;
}

const FUNCTION = UNIT_KINDS.indexOf("function");
const CLOSURE = UNIT_KINDS.indexOf("closure");

/**
 * The indexed files of one snapshot: all that evidence reads, beside `History`. Files are numbered in path order, and
 * units by file and line, so that the lower number wins a tie.
 */
export class Corpus {
  readonly files: readonly IndexedFile[];
  readonly unitCount: number;
  readonly fileOf: Int32Array;
  /** The first unit of each unit's class in its file, or -1. */
  readonly groupOf: Int32Array;
  /** 1 for all units but those of tests that are not ranked. */
  readonly searched: Uint8Array;
  /** 1 for the searched units that are places. */
  readonly ranked: Uint8Array;
  /** Whether tests count as code to rank. */
  readonly withTests: boolean;
  /** Each file's first unit, and the number of units last. */
  readonly firstUnits: Uint32Array;
  /** The number of terms in each place, without those of its closures. A module has terms only if it has no places. */
  readonly lengths: Uint32Array;
  private readonly flags: Uint32Array;
  private readonly lines: Uint32Array;
  private readonly view: View;
  private readonly paths: PathIndex;
  private readonly snapshot: Pick<Snapshot, "read">;
  private readonly records: (string[] | undefined)[];
  private readonly imports: (Import[] | undefined)[];
  private readonly units: (Unit | undefined)[];
  private readonly placesByLine = memoized((file: number) => placesByLine(this.outline(file).units));

  constructor(
    files: readonly IndexedFile[],
    view: View,
    paths: PathIndex,
    snapshot: Pick<Snapshot, "read">,
    withTests: boolean,
  ) {
    this.files = files;
    this.view = view;
    this.paths = paths;
    this.snapshot = snapshot;
    this.withTests = withTests;
    this.records = new Array(files.length);
    this.imports = new Array(files.length);
    this.units = new Array(view.size);
    this.unitCount = view.size;
    this.firstUnits = view.firstDocument;
    this.lengths = view.column(UnitColumn.length);
    this.flags = view.column(UnitColumn.flags);
    this.lines = view.column(UnitColumn.lines);
    this.fileOf = new Int32Array(view.size);
    this.groupOf = new Int32Array(view.column(UnitColumn.group));
    this.searched = new Uint8Array(view.size);
    this.ranked = new Uint8Array(view.size);
    this.placeUnits();
  }

  private placeUnits(): void {
    const { files, firstUnits, flags, fileOf, groupOf, searched, ranked } = this;
    const hidden = this.withTests ? 0 : UnitFlag.test;
    for (let file = 0; file < files.length; file++) {
      const first = firstUnits[file]!;
      const { whole } = files[file]!;
      for (let unit = first, end = firstUnits[file + 1]!; unit < end; unit++) {
        fileOf[unit] = file;
        groupOf[unit] = groupOf[unit] === 0 ? -1 : first + groupOf[unit]! - 1;
        searched[unit] = !whole && (flags[unit]! & hidden) === 0 ? 1 : 0;
        ranked[unit] = (flags[unit]! & UnitFlag.kind) >= FUNCTION ? searched[unit]! : 0;
      }
    }
  }

  /** A file's units run from here up to the next file's first. */
  firstUnit(file: number): number {
    return this.firstUnits[file]!;
  }

  unitsOf(file: number): number[] {
    const units: number[] = [];
    for (let unit = this.firstUnit(file); unit < this.firstUnit(file + 1); unit++) units.push(unit);
    return units;
  }

  /** The rule by which a file's content left it out, if one did. Such a file has no units. */
  ruleAgainst(file: number): string | undefined {
    return this.firstUnit(file) === this.firstUnit(file + 1) ? JSON.parse(this.record(file, 0)) : undefined;
  }

  /** The list that a file belongs in, if any. */
  listOf(file: number): "files" | "tests" | undefined {
    if (this.firstUnits[file] === this.firstUnits[file + 1]) return undefined;
    return this.files[file]!.role === "test" && !this.withTests ? "tests" : "files";
  }

  isUnparsable(file: number): boolean {
    return this.fileHas(file, UnitFlag.unparsable);
  }

  isUndecodable(file: number): boolean {
    return this.fileHas(file, UnitFlag.undecodable);
  }

  private fileHas(file: number, flag: number): boolean {
    const first = this.firstUnit(file);
    return first < this.firstUnit(file + 1) && (this.flags[first]! & flag) !== 0;
  }

  kindOf(unit: number): UnitKind {
    return UNIT_KINDS[this.flags[unit]! & UnitFlag.kind]!;
  }

  isInlineTest(unit: number): boolean {
    return (this.flags[unit]! & UnitFlag.test) !== 0;
  }

  /** A function, a closure or a stretch: anything but a module or a class, which only hold places. */
  isPlace(unit: number): boolean {
    return (this.flags[unit]! & UnitFlag.kind) >= FUNCTION;
  }

  /** A function or a method, but no closure. */
  isFunction(unit: number): boolean {
    return this.isPlace(unit) && (this.flags[unit]! & UnitFlag.kind) < CLOSURE;
  }

  /** A place outside all functions. */
  isStretch(unit: number): boolean {
    return (this.flags[unit]! & UnitFlag.kind) > CLOSURE;
  }

  /** The function that a unit is, or is a closure of. */
  functionOf(unit: number): number | undefined {
    let outer = unit;
    while ((this.flags[outer]! & UnitFlag.kind) === CLOSURE) outer--;
    return this.isFunction(outer) ? outer : undefined;
  }

  lengthOf(unit: number): number {
    return this.lengths[unit]!;
  }

  lineCount(unit: number): number {
    return this.lines[unit]!;
  }

  pathOf(unit: number): string {
    return this.files[this.fileOf[unit]!]!.path;
  }

  outline(file: number): Outline {
    const units = this.unitsOf(file).map((unit) => this.unit(unit));
    return { units, imports: this.importsOf(file), unparsable: this.isUnparsable(file) };
  }

  importsOf(file: number): readonly Import[] {
    this.imports[file] ??= this.listOf(file) ? importsFrom(this.record(file, 0)) : [];
    return this.imports[file];
  }

  unit(unit: number): Unit {
    const file = this.fileOf[unit]!;
    this.units[unit] ??= unitFrom(this.record(file, 1 + unit - this.firstUnits[file]!));
    return this.units[unit];
  }

  /** The place that a line belongs to, or the module of a file that has no places. */
  unitAt(file: number, line: number): number | undefined {
    const position = this.listOf(file) && this.placesByLine(file)[line - 1];
    return position === undefined ? undefined : this.firstUnit(file) + position;
  }

  /** The place that stands for a unit: itself, or for a class the one with its head. */
  placeOf(unit: number): number {
    if (this.isPlace(unit)) return unit;
    const { startLine } = this.unit(unit);
    let place = unit;
    // The head follows its class, after any pieces of a long comment above it.
    while (this.fileOf[place + 1] === this.fileOf[unit] && this.unit(place + 1).commentLine <= startLine) place++;
    return this.isPlace(place) ? place : this.unitAt(this.fileOf[unit]!, startLine)!;
  }

  postings(key: number): Postings {
    return this.view.postings(key);
  }

  /** How many units hold a key. */
  count(key: number): number {
    return this.view.count(key);
  }

  /** The searched units that hold a key, in no set order. */
  holders(key: number): number[] {
    const units = this.view.documents(key);
    let size = 0;
    for (let i = 0; i < units.length; i++) if (this.searched[units[i]!]) units[size++] = units[i]!;
    if (size < units.length) units.length = size;
    return units;
  }

  /** The searched units that hold `text` in a field, in order. */
  find(field: Field, text: string): number[] {
    return ascending(this.holders(keyOf(field, text)));
  }

  /** The files whose paths hold `text` in one of the fields of a `PathIndex`. */
  pathPostings(field: Field, text: string): Postings {
    return pathPostings(this.paths, field, text);
  }

  fileAt(path: string): number | undefined {
    return this.pathPostings("path", path).documents.find((file) => this.files[file]!.path === path);
  }

  /** The text of each file, or nothing for one that has changed or gone since it was listed. */
  async source(files: readonly number[]): Promise<(string | undefined)[]> {
    if (files.length === 0) return [];
    const contents = await this.snapshot.read(files.map((file) => this.files[file]!));
    return files.map((file, i) => {
      const content = contents[i]!;
      // Looking for secrets again in the files that are shown would take a tenth of a warm query.
      const read = this.fileHas(file, UnitFlag.secretless) ? rawText : sourceText;
      return "bytes" in content ? read(content.bytes, this.files[file]!.path) : undefined;
    });
  }

  private record(file: number, position: number): string {
    this.records[file] ??= this.view.records(file);
    return this.records[file][position]!;
  }
}
