// BERT (Devlin et al., arXiv:1810.04805).
import type { Dimensions } from "./architecture.ts";
import type { TransformerGraph } from "./transformer.ts";

/** The model gives `logits` if it has a classifier, and else `last_hidden_state`. */
export function bertModel(graph: TransformerGraph, { layers }: Dimensions): Uint8Array {
  const classifies = graph.has("classifier.weight");
  const positions = graph.slice(
    graph.stored("embeddings.position_embeddings.weight"),
    0,
    graph.integers(0),
    graph.length,
  );
  let states = graph.layerNorm("embeddings.LayerNorm", graph.add(graph.embeddings(), positions));
  for (let layer = 0; layer < layers; layer++) {
    // A classifier reads only the first token of the last layer.
    const isCut = classifies && layer === layers - 1;
    const attending = isCut ? graph.apply("Gather", [states, graph.integers(0)], { axis: 1 }) : states;
    states = bertLayer(graph, `encoder.layer.${layer}`, attending, states);
  }
  if (!classifies) return graph.finish("last_hidden_state", states);
  const pooled = graph.apply("Tanh", [graph.linear("pooler.dense", graph.apply("Flatten", [states]), "fp32")]);
  return graph.finish("logits", graph.linear("classifier", pooled, "fp32"));
}

/** The next states of the `attending` tokens, which see `all`. */
function bertLayer(graph: TransformerGraph, name: string, attending: string, all: string): string {
  const project = (part: string, x: string) => graph.linear(`${name}.attention.self.${part}`, x);
  const output = (block: string, x: string, residual: string) =>
    graph.layerNorm(`${block}.LayerNorm`, graph.add(graph.linear(`${block}.dense`, x), residual));

  const context = graph.attention(project("query", attending), project("key", all), project("value", all));
  const attended = output(`${name}.attention.output`, context, attending);
  const hidden = graph.apply("com.microsoft:Gelu", [graph.linear(`${name}.intermediate.dense`, attended)]);
  return output(`${name}.output`, hidden, attended);
}
