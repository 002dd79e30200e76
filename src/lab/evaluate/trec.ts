import { writeAtomically } from "../../base/write-file.ts";
import type { Run } from "./summary.ts";

/** TREC's columns are split at white space. */
function field(text: string): string {
  return text.replace(/[\s%]/g, encodeURIComponent);
}

/**
 * Writes the file ranking to `file` and, where there are function labels, the function ranking to `file.functions`,
 * each with its judgements in a `.qrels` file beside it. Scores follow the ranks, since trec_eval sorts by score.
 */
export async function writeTrec(file: string, { system, outcomes }: Run): Promise<void> {
  for (const level of ["files", "functions"] as const) {
    const labelled = outcomes.filter(({ gold }) => gold[level].length > 0);
    if (labelled.length === 0) continue;
    const run = labelled.flatMap((outcome) =>
      [...new Set(outcome[level])].map(
        (place, index, all) =>
          `${field(outcome.instance_id)} Q0 ${field(place)} ${index + 1} ${all.length - index} ${system}\n`,
      ),
    );
    const qrels = labelled.flatMap(({ instance_id, gold }) =>
      gold[level].map((place) => `${field(instance_id)} 0 ${field(place)} 1\n`),
    );
    const target = level === "files" ? file : `${file}.functions`;
    await writeAtomically(target, run.join(""));
    await writeAtomically(`${target}.qrels`, qrels.join(""));
  }
}
