// The validated options of a query, with their defaults, and the project's own file.
import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { validate } from "../base/validate.ts";
import { endpointLike } from "./address.ts";
import { iqlocOptions } from "./iqloc.ts";
import { checkLlmSettings, llmOptions } from "./llm.ts";
import { checkRunSettings, RUN_OPTIONS, runFileOptions, runOptions } from "./runs.ts";

export const PIPELINES = ["fast", "deep", "bm25", "swerank", "iqloc", "bm25-plain"] as const;
export type PipelineName = (typeof PIPELINES)[number];

/** The hub's ONNX export of a small general-purpose encoder. */
export const STOCK_ENCODER = "Xenova/all-MiniLM-L6-v2";
export const PRECISIONS = ["int8", "fp32"] as const;
export type Precision = (typeof PRECISIONS)[number];
export const POOLINGS = ["mean", "cls", "last", "max"] as const;
export type Pooling = (typeof POOLINGS)[number];

const text = z.string().check(z.minLength(1));

/** The options that a remote caller (HTTP, MCP) may set. None names a file, a model or an endpoint. */
export const remoteOptions = z.strictObject({
  rev: z.optional(text),
  top: z._default(z.int().check(z.positive()), 10),
  tests: z._default(z.boolean(), false),
  history: z._default(z.boolean(), true),
  include: z._default(z.array(text), []),
  exclude: z._default(z.array(text), []),
  snippets: z._default(z.boolean(), false),
  reasons: z._default(z.boolean(), true),
  ...runOptions.shape,
});

/** The options that only the user sets, by a flag or in the library: they read files, download, or send code away. */
export const localOptions = z.strictObject({
  pipeline: z._default(z.enum(PIPELINES), "fast"),
  ranker: z.optional(text),
  encoder: z.optional(text),
  encoderUrl: z.optional(endpointLike("http://localhost:8080/v1")),
  encoderLength: z.optional(z.int().check(z.gte(16))),
  encoderPrecision: z.optional(z.enum(PRECISIONS)),
  pooling: z.optional(z.enum(POOLINGS)),
  queryPrefix: z.optional(z.string()),
  documentPrefix: z.optional(z.string()),
  ...iqlocOptions.shape,
  ...llmOptions.shape,
});

/** The options of one query, with their defaults. Every front end validates against this, or a part of it. */
export const queryOptions = z.strictObject({ ...remoteOptions.shape, ...localOptions.shape, ...runFileOptions.shape });

export type LocalOptions = z.input<typeof localOptions>;
export type QueryOptions = z.input<typeof queryOptions>;
export type Settings = z.output<typeof queryOptions>;

export const ENCODER_OPTIONS = [
  "encoder",
  "encoderUrl",
  "encoderLength",
  "encoderPrecision",
  "pooling",
  "queryPrefix",
  "documentPrefix",
] as const;

/** Options that only some pipelines read. */
const OPTIONS_OF_PIPELINES: readonly { names: readonly string[]; pipelines: readonly PipelineName[] }[] = [
  { names: ENCODER_OPTIONS, pipelines: ["deep", "swerank"] },
  { names: Object.keys(iqlocOptions.shape), pipelines: ["iqloc"] },
  { names: RUN_OPTIONS, pipelines: ["fast", "deep"] },
];

/** The checked options of a query, with their defaults. */
export function readSettings(options: unknown): Settings {
  const settings = validate(queryOptions, options, "Option");
  const flag = (name: string) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  checkLlmSettings(settings);
  if (settings.encoderUrl && !settings.encoder) {
    throw new WherefixError("invalid-option", "--encoder-url needs --encoder. Give both.");
  }
  const givenOf = (names: readonly string[]) => names.find((name) => settings[name as keyof Settings] !== undefined);
  for (const { names, pipelines } of OPTIONS_OF_PIPELINES) {
    const stray = pipelines.includes(settings.pipeline) ? undefined : givenOf(names);
    if (!stray) continue;
    const message = `${flag(stray)} does nothing in the ${settings.pipeline} pipeline. Add --pipeline ${pipelines.join(" or ")}.`;
    throw new WherefixError("invalid-option", message);
  }
  const local = settings.encoderUrl && givenOf(["encoderPrecision", "pooling"]);
  if (local)
    throw new WherefixError("invalid-option", `${flag(local)} does nothing with --encoder-url. Set it on that server.`);
  checkRunSettings(settings);
  return settings;
}
