import { extname } from "node:path/posix";
import type { Screening } from "../code/content.ts";
import { formatOf } from "../code/formats.ts";
import { EXTRACTOR_VERSION, type LanguageName } from "../code/languages.ts";
import { type Import, type Outline, UNIT_KINDS, type Unit } from "../code/outline.ts";
import type { SourceFile } from "../repository/snapshot.ts";

/** A file to index: by the grammar of its `language`, or without one line by line. */
export interface FileJob extends SourceFile, Screening {
  readonly language: LanguageName | undefined;
  /** It is one document, with no places. */
  readonly whole?: boolean;
  /** As the project names it. */
  readonly encoding?: string;
}

/** Everything that a file's documents depend on, and nothing else, so that renames and branches share them. */
export function entryOf({ id, path, language, whole, encoding, trusted, library }: FileJob): string {
  const screening = trusted ? "!" : library ? `?${encodeURIComponent(library)}` : "";
  const reading = language ?? `${extname(path).replace(/\W/g, "")}.${whole ? "" : formatOf(path)}`;
  const decoding = encoding ? `/${encodeURIComponent(encoding)}` : "";
  return `${id}:${EXTRACTOR_VERSION}:${reading}${decoding}${screening}`;
}

/** The columns of a unit's document. `group` is 1 plus the place in the file of the first unit of its class, or 0. */
export const UnitColumn = { length: 0, flags: 1, group: 2, lines: 3 } as const;

/** `kind` masks a position in `UNIT_KINDS`. */
export const UnitFlag = { kind: 15, test: 16, unparsable: 32, undecodable: 64, secretless: 128 } as const;

type PackedUnit = [
  kind: number,
  name: string,
  startLine: number,
  endLine: number,
  commentLine: number,
  test: number,
  calls: readonly string[],
  bases: readonly string[],
  literals: readonly string[],
  defines: readonly string[],
];

type PackedImport = [local: string, original: string, from: string];

/**
 * A file's records: its imports, then each unit, as tuples, which halves their size. A file that was left out has one
 * record instead, the rule against it.
 */
export function recordsOf({ units, imports }: Outline): unknown[] {
  return [
    imports.map(({ local, original, from }): PackedImport => [local, original, from]),
    ...units.map(
      (unit): PackedUnit => [
        UNIT_KINDS.indexOf(unit.kind),
        unit.name,
        unit.startLine,
        unit.endLine,
        unit.commentLine,
        Number(unit.test),
        unit.calls,
        unit.bases,
        unit.literals,
        unit.defines,
      ],
    ),
  ];
}

export function unitFrom(record: string): Unit {
  const unit: PackedUnit = JSON.parse(record);
  return {
    kind: UNIT_KINDS[unit[0]]!,
    name: unit[1],
    startLine: unit[2],
    endLine: unit[3],
    commentLine: unit[4],
    test: unit[5] === 1,
    calls: unit[6],
    bases: unit[7],
    literals: unit[8],
    defines: unit[9],
  };
}

export function importsFrom(record: string): Import[] {
  const imports: PackedImport[] = JSON.parse(record);
  return imports.map((one) => ({ local: one[0], original: one[1], from: one[2] }));
}
