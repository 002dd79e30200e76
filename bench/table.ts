/** One line of a table. Lines with the same `table` are printed together, under the names of their cells. */
export interface Row {
  readonly table: string;
  readonly cells: Readonly<Record<string, string>>;
}

/** A part of the run that is saved whole, so that an interrupted run goes on after the last one. */
export interface Step {
  readonly name: string;
  run(): Promise<Row[]>;
}

export const duration = (seconds: number) =>
  seconds < 1 ? `${Number((1000 * seconds).toPrecision(seconds < 0.01 ? 2 : 3))} ms` : `${seconds.toPrecision(3)} s`;
export const megabytes = (bytes: number) =>
  `${bytes < 2 ** 20 * 100 ? (bytes / 2 ** 20).toFixed(1) : Math.round(bytes / 2 ** 20)} MB`;
export const ratio = (value: number, base: number) => `${(value / base).toFixed(2)}x`;

export function markdown(rows: readonly Row[]): string {
  const line = (cells: readonly string[]) => `| ${cells.join(" | ")} |`;
  const tables = [...new Set(rows.map(({ table }) => table))].map((table) => {
    const own = rows.filter((row) => row.table === table).map(({ cells }) => cells);
    const names = [...new Set(own.flatMap(Object.keys))];
    const body = own.map((cells) => line(names.map((name) => cells[name] ?? "")));
    return [`### ${table}\n`, line(names), line(names.map(() => "---")), ...body].join("\n");
  });
  return tables.join("\n\n");
}
