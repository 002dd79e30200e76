import * as z from "zod/mini";

const labels = { files: z.array(z.string()), functions: z.array(z.string()) };

const found = z.object({ gold: z.int(), ranks: z.readonly(z.array(z.int())) });

const namedPlace = z.object({
  path: z.string(),
  name: z.string(),
  kind: z.string(),
  /** The first that was edited, or marked. */
  line: z.optional(z.int()),
  confidence: z.nullish(z.number()),
});

const attempt = {
  judgement: z.object({
    file: found,
    derivedFile: found,
    module: found,
    function: found,
    place: z.optional(found),
    line: z.optional(found),
    editedFile: z.optional(found),
  }),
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
  gold: z.object({ ...labels, unresolved: z.array(z.string()) }),
  /** The places that the fix edited, the one with most edited lines first. */
  edited: z._default(z.array(namedPlace), []),
  indexSeconds: z.number(),
  ...attempt,
  /** What a language model was asked. */
  usage: z.optional(z.object({ calls: z.int(), inputTokens: z.int(), outputTokens: z.int() })),
  baseline: z.optional(z.object(attempt)),
  ...labels,
  /** The first few. */
  places: z._default(z.array(namedPlace), []),
  /** That of the first file. */
  fileConfidence: z.nullish(z.number()),
});

export type NamedPlace = z.output<typeof namedPlace>;

/** What one issue gave: a line of a run's `predictions.jsonl`. */
export type Outcome = z.output<typeof outcomeSchema>;
