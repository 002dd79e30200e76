// The networks that wherefix can build from their weights alone, told by a model's config.json.
import * as z from "zod/mini";

export interface Dimensions {
  readonly width: number;
  readonly layers: number;
  readonly heads: number;
  /** Of the layer normalization. */
  readonly epsilon: number;
}

export type Architecture = Dimensions &
  ({ readonly kind: "bert" } | { readonly kind: "nomic-bert"; readonly rotaryBase: number });

const usualNames = {
  hidden_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  layer_norm_eps: z.number(),
};

const bert = z.object({
  model_type: z.literal("bert"),
  hidden_act: z.literal("gelu"),
  position_embedding_type: z.optional(z.literal("absolute")),
  ...usualNames,
});

const off = z.nullish(z.literal([false, 0]));

/** As Nomic's own code writes it. The variants that it has switches for are other networks. */
const nomicBert = z.object({
  model_type: z.literal("nomic_bert"),
  activation_function: z.literal("swiglu"),
  n_embd: z.int(),
  n_layer: z.int(),
  n_head: z.int(),
  layer_norm_epsilon: z.number(),
  rotary_emb_base: z.number(),
  rotary_emb_fraction: z.literal(1),
  rotary_emb_interleaved: off,
  rotary_emb_scale_base: off,
  prenorm: off,
  causal: off,
  use_rms_norm: off,
  moe_every_n_layers: off,
});

/** As the transformers library writes it. */
const nomicBertOfTransformers = z.object({
  model_type: z.literal("nomic_bert"),
  hidden_act: z.literal("silu"),
  rope_parameters: z.object({ rope_type: z.literal("default"), rope_theta: z.number() }),
  activation_function: z.optional(z.never()),
  ...usualNames,
});

function dimensionsOf(config: z.output<z.ZodMiniObject<typeof usualNames>>): Dimensions {
  const { hidden_size: width, num_hidden_layers: layers, num_attention_heads: heads, layer_norm_eps: epsilon } = config;
  return { width, layers, heads, epsilon };
}

/** Nothing for any other network. */
export function architectureOf(config: unknown): Architecture | undefined {
  const { data } = z.union([bert, nomicBert, nomicBertOfTransformers]).safeParse(config);
  if (!data) return undefined;
  if (data.model_type === "bert") return { kind: "bert", ...dimensionsOf(data) };
  if ("rope_parameters" in data)
    return { kind: "nomic-bert", ...dimensionsOf(data), rotaryBase: data.rope_parameters.rope_theta };
  const {
    n_embd: width,
    n_layer: layers,
    n_head: heads,
    layer_norm_epsilon: epsilon,
    rotary_emb_base: rotaryBase,
  } = data;
  return { kind: "nomic-bert", width, layers, heads, epsilon, rotaryBase };
}
