import * as z from "zod/mini";
import { formatLabel, parsePlace, placeSchema } from "../dataset/instance.ts";
import { readRows } from "../dataset/json-lines.ts";
import { filesOf, type RankedLabels } from "./metrics.ts";

const predictionSchema = z
  .object({
    instance_id: z.string(),
    files: z.optional(z.array(z.string())),
    functions: z.optional(z.array(placeSchema)),
  })
  .check(z.refine((row) => Boolean(row.files ?? row.functions), "no ranking. Add files, functions or both."));

/** Another tool's rankings by `instance_id`. Where it gives no files, they are those of its functions. */
export async function readPredictions(file: string): Promise<Map<string, RankedLabels>> {
  const rows = await readRows(file, predictionSchema);
  return new Map(
    rows.map((row) => {
      const functions = (row.functions ?? []).map((place) => formatLabel(parsePlace(place)));
      return [row.instance_id, { files: row.files ?? filesOf(functions), functions }];
    }),
  );
}
