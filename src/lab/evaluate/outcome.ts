import * as z from "zod/mini";
import { LEVELS } from "./metrics.ts";

const places = { files: z.array(z.string()), functions: z.array(z.string()) };

const attempt = {
  judgement: z.record(z.enum(LEVELS), z.object({ gold: z.int(), ranks: z.readonly(z.array(z.int())) })),
  /** Absent for another tool's predictions. */
  seconds: z.optional(z.number()),
  /** Why there is no ranking. The issue counts as a miss. */
  error: z.optional(z.string()),
};

export const outcomeSchema = z.object({
  instance_id: z.string(),
  /** A digest of the data set's row, so that an edited row is run again. */
  row: z.string(),
  repo: z.string(),
  language: z.string(),
  kind: z.string(),
  gold: z.object({ ...places, unresolved: z.array(z.string()) }),
  indexSeconds: z.number(),
  ...attempt,
  /** What a language model was asked. */
  usage: z.optional(z.object({ calls: z.int(), inputTokens: z.int(), outputTokens: z.int() })),
  baseline: z.optional(z.object(attempt)),
  ...places,
});

/** What one issue gave: a line of a run's `predictions.jsonl`. */
export type Outcome = z.output<typeof outcomeSchema>;
