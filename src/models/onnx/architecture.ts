import * as z from "zod/mini";

export const bertConfig = z.object({
  model_type: z.literal("bert"),
  hidden_act: z.literal("gelu"),
  position_embedding_type: z.optional(z.literal("absolute")),
  hidden_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  layer_norm_eps: z.number(),
});
export type BertConfig = z.output<typeof bertConfig>;
