// NomicBert (Nussbaum et al., arXiv:2402.01613), the network of CodeRankEmbed and SweRankEmbed-Small: a BERT with rotary
// positions and a gated feed-forward layer.
import type { Dimensions } from "./architecture.ts";
import { ELEMENTS } from "./graph.ts";
import type { TransformerGraph } from "./transformer.ts";

const FEATURE_AXIS = -1;

/** The model gives `last_hidden_state`. */
export function nomicBertModel(
  graph: TransformerGraph,
  dimensions: Dimensions & { readonly rotaryBase: number },
): Uint8Array {
  const { width, layers, heads, rotaryBase } = dimensions;
  const rotate = rotaryEmbedding(graph, width / heads, rotaryBase);

  function attention(name: string, x: string): string {
    const stacked = graph.linear(`${name}.Wqkv`, x);
    const third = (at: number) => graph.splitHeads(features(graph, stacked, at * width, (at + 1) * width));
    return graph.linear(`${name}.out_proj`, graph.attention(rotate(third(0)), rotate(third(1)), third(2)));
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

function features(graph: TransformerGraph, x: string, start: number, end: number): string {
  return graph.slice(x, FEATURE_AXIS, graph.integers(start), graph.integers(end));
}

/**
 * RoPE (Su et al., arXiv:2104.09864): feature i of a head's first half and feature i of its second are a point, which is
 * turned by the token's position times the i-th frequency.
 */
function rotaryEmbedding(graph: TransformerGraph, headWidth: number, base: number): (heads: string) => string {
  const half = headWidth / 2;
  const frequencies = Array.from({ length: half }, (_, i) => base ** (-i / half));
  // The first half's sines are subtracted, and a cosine is the same for either sign.
  const signed = graph.constant(Float32Array.from([...frequencies.map((value) => -value), ...frequencies]));
  const count = graph.apply("Cast", [graph.apply("Squeeze", [graph.length])], { to: ELEMENTS.float });
  const positions = graph.apply("Range", [graph.scalar(0), count, graph.scalar(1)]);
  const angles = graph.multiply(graph.apply("Unsqueeze", [positions, graph.integers(1, 2)]), signed);
  const [cosines, sines] = [graph.apply("Cos", [angles]), graph.apply("Sin", [angles])];
  return (x) => {
    const halves = [features(graph, x, half, headWidth), features(graph, x, 0, half)];
    const swapped = graph.apply("Concat", halves, { axis: FEATURE_AXIS });
    return graph.add(graph.multiply(x, cosines), graph.multiply(swapped, sines));
  };
}
