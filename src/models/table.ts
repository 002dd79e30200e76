/** Features of some candidates: one row each, one named column per feature. */
export interface Table {
  readonly names: readonly string[];
  readonly rows: number;
  /** Row by row. */
  readonly values: Float32Array;
}

export interface Column {
  readonly name: string;
  readonly values: ArrayLike<number>;
}

/** `table` with more columns on its right. */
export function widen(table: Table, columns: readonly Column[]): Table {
  const { rows } = table;
  const old = table.names.length;
  const width = old + columns.length;
  const values = new Float32Array(rows * width);
  values.set(table.values);
  for (let row = rows - 1; row > 0 && old > 0; row--) values.copyWithin(row * width, row * old, (row + 1) * old);
  columns.forEach((column, i) => void writeColumn(column.values, values, old + i, width));
  return { names: [...table.names, ...columns.map(({ name }) => name)], rows, values };
}

function writeColumn(column: ArrayLike<number>, values: Float32Array, start: number, width: number): void {
  for (let row = 0, at = start; at < values.length; row++, at += width) values[at] = column[row]!;
}

export function tableOf(rows: number, columns: readonly Column[]): Table {
  return widen({ names: [], rows, values: new Float32Array() }, columns);
}

export function rowOf({ names, values }: Table, row: number): Float32Array {
  return values.subarray(row * names.length, (row + 1) * names.length);
}

export function meanRow({ names, rows, values }: Table): Float32Array {
  const mean = new Float32Array(names.length);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < mean.length; column++) mean[column]! += values[at++]! / rows;
  }
  return mean;
}

export function cellAt({ names, values }: Table, row: number, column: number): number {
  return values[row * names.length + column]!;
}
