// The data that an encoder is tuned on as a residual: our own best candidates, with the ranker's score for each.
import type { RunControl } from "../../base/progress.ts";
import { placeDigest, reportDigest } from "../../pipelines/transformer/digest.ts";
import { readReport } from "../../report/read.ts";
import { jsonLines } from "../dataset/json-lines.ts";
import { documentReader } from "./documents.ts";
import { Label } from "./examples.ts";
import type { Trained } from "./train.ts";

/** A few more than `deep` reads. */
const CANDIDATES = 56;

/** JSON Lines, in the form of a mined data set. Each score is from a ranker that had not seen the repository. */
export async function* shortlistLines({ projects, heldOut }: Trained, { onProgress, signal }: RunControl) {
  const read = documentReader(projects);
  for (const [done, { example, scores }] of heldOut.entries()) {
    signal?.throwIfAborted();
    onProgress?.({ stage: "Writing shortlists", done, total: heldOut.length });
    const { labels, sourceCount } = example.units;
    const rows = [...Array(sourceCount).keys()]
      .sort((a, b) => scores[b]! - scores[a]!)
      .filter((row, rank) => labels[row] === Label.edited || (labels[row] === Label.kept && rank < CANDIDATES));
    if (!rows.some((row) => labels[row] === Label.edited)) continue;
    const report = readReport(example.report);
    const candidates = (await read(example, rows)).map((document, i) => ({
      digest: placeDigest(document, report),
      score: Number(scores[rows[i]!]!.toFixed(2)),
    }));
    const labelled = (label: number) => candidates.filter((_, i) => labels[rows[i]!] === label);
    yield jsonLines([
      {
        instance_id: example.id,
        repo: example.repo,
        report_source: example.isMined ? "commit" : "issue",
        report_digest: reportDigest(report),
        positives: labelled(Label.edited),
        negatives: labelled(Label.kept),
      },
    ]);
  }
}
