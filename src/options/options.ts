import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { validate } from "../base/validate.ts";
import { iqlocOptions } from "./iqloc.ts";

export const PIPELINES = ["fast", "deep", "bm25", "swerank", "iqloc", "bm25-plain"] as const;
export type PipelineName = (typeof PIPELINES)[number];

/** The hub's ONNX export of the model that the bundled encoder was tuned from. */
export const STOCK_ENCODER = "Xenova/all-MiniLM-L6-v2";
export const PRECISIONS = ["int8", "fp32"] as const;
export type Precision = (typeof PRECISIONS)[number];
export const POOLINGS = ["mean", "cls", "last", "max"] as const;
export type Pooling = (typeof POOLINGS)[number];

export const RERANKERS = ["outline", "sliding"] as const;
export type RerankerName = (typeof RERANKERS)[number];
export const DEFAULT_LLM_CONTEXT = 32_768;
/** In seconds. Node's `fetch` itself waits no longer. */
export const DEFAULT_LLM_TIMEOUT = 300;

const text = z.string().check(z.minLength(1));

function isEndpoint(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, username, password } = new URL(address);
  return /^https?:$/.test(protocol) && !username && !password;
}

export function endpointLike(example: string) {
  return z.string().check(z.refine(isEndpoint, `Give an address like ${example}, without a key.`));
}

const endpoint = endpointLike("http://localhost:8080/v1");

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
});

/** The options that only the user sets, by a flag or in the library: they read files, download, or send code away. */
export const localOptions = z.strictObject({
  pipeline: z._default(z.enum(PIPELINES), "fast"),
  ranker: z.optional(text),
  encoder: z.optional(text),
  encoderUrl: z.optional(endpoint),
  encoderLength: z.optional(z.int().check(z.gte(16))),
  encoderPrecision: z.optional(z.enum(PRECISIONS)),
  pooling: z.optional(z.enum(POOLINGS)),
  queryPrefix: z.optional(z.string()),
  documentPrefix: z.optional(z.string()),
  ...iqlocOptions.shape,
  llmUrl: z.optional(endpoint),
  llmModel: z.optional(text),
  rerank: z.optional(z.enum(RERANKERS)),
  llmContext: z.optional(z.int().check(z.gte(2048))),
  llmTimeout: z.optional(z.number().check(z.positive(), z.lte(DEFAULT_LLM_TIMEOUT))),
});

/** The options of one query, with their defaults. Every front end validates against this, or a part of it. */
export const queryOptions = z.strictObject({ ...remoteOptions.shape, ...localOptions.shape });

export type LocalOptions = z.input<typeof localOptions>;
export type QueryOptions = z.input<typeof queryOptions>;
export type Settings = z.output<typeof queryOptions>;

/** An option that would do nothing without another. */
const NEEDS: Partial<Record<keyof Settings, keyof Settings>> = {
  encoderUrl: "encoder",
  llmUrl: "llmModel",
  llmModel: "llmUrl",
  rerank: "llmUrl",
  llmContext: "llmUrl",
  llmTimeout: "llmUrl",
};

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
];

/** The checked options of a query, with their defaults. */
export function readSettings(options: unknown): Settings {
  const settings = validate(queryOptions, options, "Option");
  const flag = (name: string) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  for (const [name, needed] of Object.entries(NEEDS)) {
    if (settings[name as keyof Settings] !== undefined && settings[needed] === undefined) {
      throw new WherefixError("invalid-option", `${flag(name)} needs ${flag(needed)}. Give both.`);
    }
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
  return settings;
}
