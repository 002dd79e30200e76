import type * as z from "zod/mini";
import { decode } from "../../base/decode.ts";
import { WherefixError } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import { readBytes } from "../../base/read-file.ts";

/** No string can hold half a gigabyte, and a mined data set is larger. */
const PIECE_BYTES = 400 * 2 ** 20;

function* linesOf(bytes: Buffer): Generator<string> {
  for (let start = 0; start < bytes.length; ) {
    const newline = bytes.indexOf("\n", start + PIECE_BYTES);
    const end = newline < 0 ? bytes.length : newline;
    yield* decode(bytes.subarray(start, end)).split("\n");
    start = end + 1;
  }
}

/** The rows of a JSON Lines file. `check` may refuse one, given its line. */
export async function readJsonLines<T extends z.ZodMiniType>(
  file: string,
  schema: T,
  check?: (row: z.output<T>, line: number) => void,
): Promise<z.output<T>[]> {
  const rows: z.output<T>[] = [];
  let line = 0;
  for (const text of linesOf(await readBytes(file))) {
    line++;
    if (text.trim() === "") continue;
    if (text.trimStart().startsWith("[") && rows.length === 0) {
      throw new WherefixError(
        "invalid-data",
        `${file} holds a JSON array. Write one object a line, as jq -c ".[]" does.`,
      );
    }
    const row = parseJson(text, schema, `${file} line ${line}`);
    check?.(row, line);
    rows.push(row);
  }
  if (rows.length === 0) throw new WherefixError("invalid-data", `${file} is empty. Write one JSON object a line.`);
  return rows;
}

/** The same for a file that holds each issue once. */
export function readRows<T extends z.ZodMiniType<{ instance_id: string }>>(
  file: string,
  schema: T,
): Promise<z.output<T>[]> {
  const lineOf = new Map<string, number>();
  return readJsonLines(file, schema, ({ instance_id }, line) => {
    const first = lineOf.get(instance_id);
    if (first !== undefined) {
      const message = `${file} line ${line}: instance_id ${JSON.stringify(instance_id)} is also on line ${first}. Keep one.`;
      throw new WherefixError("invalid-data", message);
    }
    lineOf.set(instance_id, line);
  });
}

export function jsonLines(rows: readonly unknown[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}
