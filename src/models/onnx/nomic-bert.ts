// NomicBert (Nussbaum et al., arXiv:2402.01613), the network of CodeRankEmbed and SweRankEmbed-Small: a BERT with rotary
// positions and a gated feed-forward layer.
import type { Dimensions } from "./architecture.ts";
import type { TransformerGraph } from "./transformer.ts";

/** The model gives `last_hidden_state`. */
export function nomicBertModel(
  graph: TransformerGraph,
  dimensions: Dimensions & { readonly rotaryBase: number },
): Uint8Array {
  const { layers, rotaryBase } = dimensions;
  const rotate = graph.rotaryEmbedding(rotaryBase);

  function attention(name: string, x: string): string {
    const [queries, keys, values] = graph.stackedLinears(`${name}.Wqkv`, x, 3);
    return graph.linear(`${name}.out_proj`, graph.attention(rotate(queries!), rotate(keys!), values!));
  }

  function swiglu(name: string, x: string): string {
    const gate = graph.linear(`${name}.fc12`, x);
    const silu = graph.multiply(gate, graph.apply("Sigmoid", [gate]));
    return graph.linear(`${name}.fc2`, graph.multiply(graph.linear(`${name}.fc11`, x), silu));
  }

  let states = graph.layerNorm("emb_ln", graph.embeddings());
  for (let layer = 0; layer < layers; layer++) {
    const name = `encoder.layers.${layer}`;
    states = graph.layerNorm(`${name}.norm1`, graph.add(attention(`${name}.attn`, states), states));
    states = graph.layerNorm(`${name}.norm2`, graph.add(swiglu(`${name}.mlp`, states), states));
  }
  return graph.finish("last_hidden_state", states);
}
