import type { Outline, Unit, UnitKind } from "../code/outline.ts";
import type { Role } from "../code/roles.ts";
import type { Snapshot } from "../repository/snapshot.ts";
import { decode } from "../text/decode.ts";
import { type FileJob, type FilePayload, KINDS, UnitColumn, UnitFlag, unpackOutline } from "./file-entry.ts";
import { type Field, keyOf } from "./keys.ts";
import type { Postings, View } from "./view.ts";

export interface IndexedFile extends FileJob {
  readonly role: Role;
}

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
  /** 1 for the units of parsed files that can be ranked. */
  readonly searched: Uint8Array;
  /** Whether tests count as code to rank. */
  readonly withTests: boolean;
  private readonly view: View;
  private readonly snapshot: Pick<Snapshot, "read">;
  private readonly outlines: (Outline | undefined)[];

  constructor(files: readonly IndexedFile[], view: View, snapshot: Pick<Snapshot, "read">, withTests: boolean) {
    this.files = files;
    this.view = view;
    this.snapshot = snapshot;
    this.withTests = withTests;
    this.outlines = new Array(files.length);
    this.unitCount = view.size;
    this.fileOf = new Int32Array(view.size);
    this.groupOf = new Int32Array(view.size);
    this.searched = new Uint8Array(view.size);
    const hidden = UnitFlag.unparsable | (withTests ? 0 : UnitFlag.test);
    for (let file = 0; file < files.length; file++) {
      const first = this.firstUnit(file);
      const parsed = files[file]!.language !== undefined;
      for (let unit = first; unit < this.firstUnit(file + 1); unit++) {
        const group = view.column(unit, UnitColumn.group);
        this.fileOf[unit] = file;
        this.groupOf[unit] = group === 0 ? -1 : first + group - 1;
        this.searched[unit] = Number(parsed && (view.column(unit, UnitColumn.flags) & hidden) === 0);
      }
    }
  }

  /** A file's units run from here up to the next file's first. */
  firstUnit(file: number): number {
    return this.view.firstDocument[file]!;
  }

  unitsOf(file: number): number[] {
    const units: number[] = [];
    for (let unit = this.firstUnit(file); unit < this.firstUnit(file + 1); unit++) units.push(unit);
    return units;
  }

  /** The rule by which a file's content left it out, if one did. Such a file has no units. */
  ruleAgainst(file: number): string | undefined {
    return this.firstUnit(file) === this.firstUnit(file + 1) ? this.view.payload<string>(file) : undefined;
  }

  /** The list that a file belongs in, if any. */
  listOf(file: number): "files" | "tests" | undefined {
    const { role } = this.files[file]!;
    if (this.firstUnit(file) === this.firstUnit(file + 1)) return undefined;
    return role === "test" && !this.withTests ? "tests" : "files";
  }

  isUnparsable(file: number): boolean {
    const first = this.firstUnit(file);
    return first < this.firstUnit(file + 1) && (this.view.column(first, UnitColumn.flags) & UnitFlag.unparsable) !== 0;
  }

  kindOf(unit: number): UnitKind {
    return KINDS[this.view.column(unit, UnitColumn.flags) & UnitFlag.kind]!;
  }

  isInlineTest(unit: number): boolean {
    return (this.view.column(unit, UnitColumn.flags) & UnitFlag.test) !== 0;
  }

  isFunction(unit: number): boolean {
    const kind = this.kindOf(unit);
    return kind === "function" || kind === "method";
  }

  /** The number of terms in a unit, without those of the units inside it. */
  lengthOf(unit: number): number {
    return this.view.column(unit, UnitColumn.length);
  }

  lineCount(unit: number): number {
    return this.view.column(unit, UnitColumn.lines);
  }

  pathOf(unit: number): string {
    return this.files[this.fileOf[unit]!]!.path;
  }

  outline(file: number): Outline {
    let outline = this.outlines[file];
    if (!outline) {
      const payload = this.view.payload<FilePayload>(file);
      outline = typeof payload === "string" ? { units: [], imports: [] } : unpackOutline(payload);
      this.outlines[file] = outline;
    }
    return outline;
  }

  unit(unit: number): Unit {
    const file = this.fileOf[unit]!;
    return this.outline(file).units[unit - this.firstUnit(file)]!;
  }

  /** The innermost unit around a line. */
  unitAt(file: number, line: number): number | undefined {
    const place = this.outline(file).units.findLastIndex((unit) => unit.startLine <= line && line <= unit.endLine);
    return place < 0 ? undefined : this.firstUnit(file) + place;
  }

  postings(key: number): Postings {
    return this.view.postings(key);
  }

  /** The searched units that hold `text` in a field, in order. */
  find(field: Field, text: string): number[] {
    return this.postings(keyOf(field, text))
      .documents.filter((unit) => this.searched[unit])
      .sort((a, b) => a - b);
  }

  /** The text of each file, or nothing for one that has changed or gone since it was listed. */
  async source(files: readonly number[]): Promise<(string | undefined)[]> {
    if (files.length === 0) return [];
    const contents = await this.snapshot.read(files.map((file) => this.files[file]!));
    return contents.map((content) => ("bytes" in content ? decode(content.bytes) : undefined));
  }
}
