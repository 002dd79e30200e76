// ModernBERT (Warner et al., arXiv:2412.13663), the network of IBM's Granite encoders: a BERT that normalizes before each
// block, with rotary positions, a gated feed-forward layer, and layers whose tokens see only their neighbours.
import type { ModernBert } from "./architecture.ts";
import type { TransformerGraph } from "./transformer.ts";

/** The model gives `last_hidden_state`. */
export function modernBertModel(graph: TransformerGraph, architecture: ModernBert): Uint8Array {
  const { layers, globalEvery, reach, rotaryBases } = architecture;
  const global = { rotate: graph.rotaryEmbedding(rotaryBases.global), mask: graph.paddingMask };
  const local = { rotate: graph.rotaryEmbedding(rotaryBases.local), mask: graph.windowMask(reach) };

  function attention(name: string, x: string, { rotate, mask }: typeof global): string {
    const [queries, keys, values] = graph.stackedLinears(`${name}.Wqkv`, x, 3);
    return graph.linear(`${name}.Wo`, graph.attention(rotate(queries!), rotate(keys!), values!, mask));
  }

  function geglu(name: string, x: string): string {
    const [gate, values] = graph.stackedLinears(`${name}.Wi`, x, 2);
    const gated = graph.multiply(graph.apply("com.microsoft:Gelu", [gate!]), values!);
    // A few tokens are hundreds of times larger here than the rest.
    return graph.linearByToken(`${name}.Wo`, gated);
  }

  let states = graph.layerNorm("embeddings.norm", graph.lookUp("embeddings.tok_embeddings"));
  for (let layer = 0; layer < layers; layer++) {
    const name = `layers.${layer}`;
    const normalized = layer === 0 ? states : graph.layerNorm(`${name}.attn_norm`, states);
    states = graph.add(states, attention(`${name}.attn`, normalized, layer % globalEvery === 0 ? global : local));
    states = graph.add(states, geglu(`${name}.mlp`, graph.layerNorm(`${name}.mlp_norm`, states)));
  }
  return graph.finish("last_hidden_state", graph.layerNorm("final_norm", states));
}
