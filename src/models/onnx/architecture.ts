// The networks that wherefix can build from their weights alone, told by a model's config.json.
import * as z from "zod/mini";

export interface Dimensions {
  readonly width: number;
  readonly layers: number;
  readonly heads: number;
  /** Of the layer normalization. */
  readonly epsilon: number;
}

export interface ModernBert extends Dimensions {
  readonly kind: "modernbert";
  /** Every so many layers, from the first on, a token sees all others. */
  readonly globalEvery: number;
  /** In the other layers, it sees so many tokens on each side. */
  readonly reach: number;
  readonly rotaryBases: { readonly global: number; readonly local: number };
}

export type Architecture =
  | (Dimensions & ({ readonly kind: "bert" } | { readonly kind: "nomic-bert"; readonly rotaryBase: number }))
  | ModernBert;

const sizes = { hidden_size: z.int(), num_hidden_layers: z.int(), num_attention_heads: z.int() };
const usualNames = { ...sizes, layer_norm_eps: z.number() };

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

const plainRotary = z.object({ rope_type: z.literal("default"), rope_theta: z.number() });

/** As the transformers library writes it. */
const nomicBertOfTransformers = z.object({
  model_type: z.literal("nomic_bert"),
  hidden_act: z.literal("silu"),
  rope_parameters: plainRotary,
  activation_function: z.optional(z.never()),
  ...usualNames,
});

/** Version 5 of the transformers library moved the rotary bases. A classifier has a head, which is not built. */
const modernBert = z.intersection(
  z.object({
    model_type: z.literal("modernbert"),
    architectures: z.optional(z.array(z.literal(["ModernBertModel", "ModernBertForMaskedLM"]))),
    hidden_activation: z.literal("gelu"),
    attention_bias: off,
    mlp_bias: off,
    global_attn_every_n_layers: z.int(),
    local_attention: z.int(),
    ...sizes,
    norm_eps: z.number(),
  }),
  z.union([
    z.object({ rope_parameters: z.object({ full_attention: plainRotary, sliding_attention: plainRotary }) }),
    z.object({ global_rope_theta: z.number(), local_rope_theta: z.number(), rope_scaling: off }),
  ]),
);

function modernBertOf(config: z.output<typeof modernBert>): ModernBert {
  const [global, local] =
    "rope_parameters" in config
      ? [config.rope_parameters.full_attention.rope_theta, config.rope_parameters.sliding_attention.rope_theta]
      : [config.global_rope_theta, config.local_rope_theta];
  return {
    kind: "modernbert",
    ...dimensionsOf({ ...config, layer_norm_eps: config.norm_eps }),
    globalEvery: config.global_attn_every_n_layers,
    reach: Math.floor(config.local_attention / 2),
    rotaryBases: { global, local },
  };
}

function dimensionsOf(config: z.output<z.ZodMiniObject<typeof usualNames>>): Dimensions {
  const { hidden_size: width, num_hidden_layers: layers, num_attention_heads: heads, layer_norm_eps: epsilon } = config;
  return { width, layers, heads, epsilon };
}

/** Nothing for any other network. */
export function architectureOf(config: unknown): Architecture | undefined {
  const { data } = z.union([bert, nomicBert, nomicBertOfTransformers, modernBert]).safeParse(config);
  if (!data) return undefined;
  if (data.model_type === "bert") return { kind: "bert", ...dimensionsOf(data) };
  if (data.model_type === "modernbert") return modernBertOf(data);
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
