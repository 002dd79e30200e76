import type { Query } from "../../evidence/query.ts";
import { Sparse } from "../../evidence/sparse.ts";
import { best } from "../../index/bm25.ts";
import { Network } from "../../models/network.ts";
import type { RetrievalWeights } from "../../models/ranker.ts";
import { tableOf } from "../../models/table.ts";
import { retrievalInputs, retrievalScores } from "../../ranker/retrieval.ts";
import { draws, type Random, seeded } from "../dataset/random.ts";
import type { Edits } from "./edits.ts";
import { listwiseLoss } from "./gradient.ts";
import { optimize } from "./optimizer.ts";
import { type PackedTable, packed, unpackedRows } from "./packed-table.ts";

/** A feature that the issues rarely have stays near this weight, and so still finds its candidates. */
const INITIAL_WEIGHT = 0.5;
/** The places that lead under equal weights are the hardest rivals. A random draw stands for all the others. */
const RIVALS = { leading: 150, drawn: 250 };
/** Each feature costs a pass over all code, which a smaller weight is not worth. */
const NEGLIGIBLE = 0.1;
const SCHEDULE = { epochs: 8, batch: 8, rate: 0.03, decay: 0, floor: 0 };

/** The edited places of one issue, then unedited ones, each of which stands for `multiples` of its kind. */
export interface RetrievalExample {
  readonly table: PackedTable;
  readonly positives: number;
  readonly multiples: readonly number[];
}

export function retrievalExampleOf(query: Query, { places }: Edits): RetrievalExample | undefined {
  if (places.size === 0) return undefined;
  const inputs = retrievalInputs(query);
  const { unit: scores } = retrievalScores(query, Object.fromEntries(inputs.map(({ name }) => [name, 1])));
  const unedited = best(scores, scores.length, (unit) => !places.has(unit));
  const [leading, rest] = [unedited.slice(0, RIVALS.leading), unedited.slice(RIVALS.leading)];
  const drawn = draws(rest, RIVALS.drawn, seeded(rest.length));
  const units = [...places.keys(), ...leading, ...drawn];
  const columns = inputs.map(({ name, level, values, scale }) => {
    const factor = scale();
    const ids = level === "unit" ? units : units.map((unit) => query.corpus.fileOf[unit]!);
    return { name, values: ids.map((id) => factor * (values instanceof Sparse ? values.get(id) : values[id]!)) };
  });
  return {
    table: packed(tableOf(units.length, columns)),
    positives: places.size,
    multiples: units.map((_, row) => (row < places.size + leading.length ? 1 : rest.length / drawn.length)),
  };
}

/** A linear softmax over all of a repository's places. */
export function fitRetrieval(examples: readonly RetrievalExample[], random: Random): RetrievalWeights {
  const { names } = examples[0]!.table;
  const inputs = Object.fromEntries(names.map((name) => [name, [INITIAL_WEIGHT]]));
  const network = Network.from({ inputs, biases: [0], outputs: [] }, names);
  const groupsOf = ({ table, positives, multiples }: RetrievalExample) => [
    { rows: unpackedRows([table], [...multiples.keys()]), loss: listwiseLoss(positives, multiples, 1) },
  ];
  optimize(network, examples, groupsOf, SCHEDULE, random);
  const weights = Object.entries(network.toData().inputs).map(([name, [weight]]) => [name, weight!] as const);
  return Object.fromEntries(weights.map(([name, weight]) => [name, weight < NEGLIGIBLE ? 0 : weight]));
}
