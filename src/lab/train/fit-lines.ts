import type { Query } from "../../evidence/query.ts";
import { sourceLines } from "../../index/source-lines.ts";
import type { NetworkData } from "../../models/network.ts";
import { focusRows, lineChances, lineTable } from "../../ranker/lines.ts";
import type { Random } from "../dataset/random.ts";
import type { Edits } from "./edits.ts";
import { listwiseLoss } from "./gradient.ts";
import { optimize, randomNetwork } from "./optimizer.ts";
import { type PackedTable, packed, unpacked, unpackedRows } from "./packed-table.ts";

/** Of a shorter place, a reader takes in every line at a glance. */
const MIN_LINES = 8;
/** A sweeping change would outweigh small fixes. */
const PLACES_PER_ISSUE = 2;
const HIDDEN = 23;
const SCHEDULE = { epochs: 6, batch: 16, rate: 0.01, decay: 0.05 };

/** The lines of an edited place, and the rows of those that were edited. */
export interface LineExample {
  readonly table: PackedTable;
  readonly edited: readonly number[];
}

export async function lineExamplesOf(query: Query, { places }: Edits): Promise<LineExample[]> {
  const { corpus } = query;
  const chosen = [...places]
    .filter(([unit, lines]) => lines.length > 0 && corpus.lineCount(unit) >= MIN_LINES)
    .slice(0, PLACES_PER_ISSUE);
  const linesOf = await sourceLines(
    corpus,
    chosen.map(([unit]) => corpus.fileOf[unit]!),
  );
  return chosen.flatMap(([unit, lines]) => {
    const table = lineTable(query, unit, linesOf.get(corpus.fileOf[unit]!)!);
    const edited = lines
      .map((line) => line - corpus.unit(unit).startLine)
      .filter((row) => row >= 0 && row < table.rows);
    return edited.length > 0 ? { table: packed(table), edited } : [];
  });
}

/** Nothing, if no issue had a patch. */
export function fitLines(examples: readonly LineExample[], random: Random): NetworkData | undefined {
  if (examples.length === 0) return undefined;
  const { names } = examples[0]!.table;
  const network = randomNetwork(names, HIDDEN, random);
  const groupsOf = ({ table, edited }: LineExample) => {
    const kept = [...Array(table.rows).keys()].filter((row) => !edited.includes(row));
    const rows = unpackedRows([table], [...edited, ...kept]);
    // A rewritten place says little about any one of its lines.
    return [{ rows, loss: listwiseLoss(edited.length, [], kept.length / table.rows) }];
  };
  optimize(network, examples, groupsOf, SCHEDULE, random);
  return network.toData();
}

/** Whether an edited line is among those that `model` marks. */
export function marksAnEdit(model: NetworkData, { table, edited }: LineExample): boolean {
  return focusRows(lineChances(model, unpacked(table))).some((row) => edited.includes(row));
}
