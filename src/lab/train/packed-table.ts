import type { Table } from "../../models/table.ts";

/** Features lie between 0 and 2, and a byte tells them apart finely enough. */
const STEP = 1 / 128;
const HIGHEST_BYTE = 255;

/** A table whose values are multiples of `step`. As bytes, ten thousand shortlists fit in memory. */
export interface PackedTable extends Omit<Table, "values"> {
  readonly values: Uint8Array | Float32Array;
  readonly step: number;
}

export function packed({ names, rows, values }: Table): PackedTable {
  const bytes = new Uint8Array(values.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = Math.min(HIGHEST_BYTE, Math.max(0, Math.round(values[i]! / STEP)));
  return { names, rows, values: bytes, step: STEP };
}

/** For a table with negative values, which bytes would lose. */
export function exactly(table: Table): PackedTable {
  return { ...table, step: 1 };
}

/** Writes one row of some tables that stand side by side into `target`, from `start`. */
function writeRow(tables: readonly PackedTable[], row: number, target: Float32Array, start: number): void {
  let to = start;
  for (const { names, values, step } of tables) {
    const end = (row + 1) * names.length;
    for (let from = row * names.length; from < end; from++) target[to++] = values[from]! * step;
  }
}

/** Some tables side by side, as one. */
export function unpacked(...tables: readonly PackedTable[]): Table {
  const { rows } = tables[0]!;
  const names = tables.flatMap((table) => table.names);
  const values = new Float32Array(rows * names.length);
  for (let row = 0; row < rows; row++) writeRow(tables, row, values, row * names.length);
  return { names, rows, values };
}

/** Some of their rows, with each column times its scale if `scales` are given. */
export function unpackedRows(tables: readonly PackedTable[], rows: readonly number[], scales?: Float32Array) {
  const width = tables.reduce((sum, { names }) => sum + names.length, 0);
  const values = new Float32Array(rows.length * width);
  return rows.map((row, i) => {
    const own = values.subarray(i * width, (i + 1) * width);
    writeRow(tables, row, own, 0);
    if (scales) for (let column = 0; column < width; column++) own[column]! *= scales[column]!;
    return own;
  });
}
