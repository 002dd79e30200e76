import { WherefixError } from "../../base/errors.ts";
import { unitsAt } from "../../index/find-units.ts";
import { type Indexed, RepositoryIndex } from "../../index/repository-index.ts";
import { buildQuery } from "../../localize/query.ts";
import type { Settings } from "../../options/options.ts";
import { rankerOf, runPipeline, usesHistory } from "../../pipelines/pipelines.ts";
import { placeDigest, reportDigest } from "../../pipelines/transformer/digest.ts";
import { documentsOf } from "../../pipelines/transformer/documents.ts";
import { functionSketch, reportSketch } from "../../pipelines/transformer/sketch.ts";
import { readReport } from "../../report/read.ts";
import type { Report } from "../../report/report.ts";
import { parsePlace } from "../dataset/instance.ts";
import { type Candidate, type Case, MAX_TEXT, type MinedRow } from "./example.ts";
import { type Negative, type SamplingOptions, type Selected, select } from "./selection.ts";
import type { Site } from "./site.ts";

/** A snapshot that lacks a case's functions is replaced once it has served this part of its share. */
const EARLY_END = 1 / 6;

export interface RankingPlan extends SamplingOptions {
  readonly settings: Settings;
  /** How many cases may be ranked in one snapshot. Indexing it is most of the work. */
  readonly share: number;
}

/** An example whose negatives have no text yet. */
type Draft = Selected & { readonly source: Case; readonly report: Report };

/** An indexed snapshot and the cases that were ranked in it. */
interface Batch {
  readonly indexed: Indexed;
  readonly drafts: Draft[];
  served: number;
}

/** Ranks the cases in their order, for the consistency filter and the negatives. */
export async function* rankedExamples(site: Site, cases: readonly Case[], plan: RankingPlan): AsyncGenerator<MinedRow> {
  const { control } = site;
  const { settings } = plan;
  const index = new RepositoryIndex(site.repository);
  const ranker = rankerOf(settings);
  const history = usesHistory(settings);
  let batch: Batch | undefined;

  for (const [done, source] of cases.entries()) {
    control.signal?.throwIfAborted();
    control.onProgress?.({ stage: `Ranking ${site.name}`, done, total: cases.length });
    try {
      const report = readReport(source.row.problem_statement);
      if (!batch || !serves(batch, source, plan.share)) {
        const rev = plan.share === 1 ? source.row.base_commit : source.snapshot;
        const indexed = await index.load({ ...settings, rev, history }, { signal: control.signal });
        if (batch) yield* await withTexts(batch, plan);
        batch = { indexed, drafts: [], served: 0 };
      }
      batch.served++;
      const { corpus } = batch.indexed;
      const query = await buildQuery(report, batch.indexed, ranker.words);
      const { functions } = await runPipeline(query, { ranker, settings, control });
      const selected = select(source, corpus, functions, plan);
      if (selected.positives.length > 0) batch.drafts.push({ source, report, ...selected });
      else site.skip(`no edited function ranks in the top ${plan.filter}`);
    } catch (error) {
      const code = error instanceof WherefixError && error.code;
      if (code !== "invalid-report" && code !== "no-source-files") throw error;
      site.skip(code === "invalid-report" ? "the report has no words" : "the snapshot has no source files");
    }
  }
  if (batch) yield* await withTexts(batch, plan);
}

function serves({ indexed, served }: Batch, { snapshot, mayShare, positives }: Case, share: number): boolean {
  if (served >= share) return false;
  if (indexed.commit === snapshot) return true;
  const holdsOne = () => positives.some(({ place }) => unitsAt(indexed.corpus, parsePlace(place)).length > 0);
  return mayShare === true && (served < share * EARLY_END || holdsOne());
}

/** Reads the negatives of a whole batch at once. */
async function withTexts({ indexed, drafts }: Batch, plan: RankingPlan): Promise<MinedRow[]> {
  const units = [...new Set(drafts.flatMap(({ hard, random }) => [...hard, ...random].map(({ unit }) => unit)))];
  const documents = await documentsOf(indexed.corpus, units);
  const textOf = new Map(units.map((unit, i) => [unit, documents[i]?.slice(0, MAX_TEXT)]));
  return drafts.map(({ source, report, positives, hard, random }) => {
    const shortened = (one: Omit<Candidate, "sketch" | "digest">) => ({
      ...one,
      sketch: functionSketch(one.text, report),
      digest: placeDigest(one.text, report),
    });
    const candidates = (negatives: readonly Negative[]) =>
      negatives.flatMap(({ unit, place, rank, score }) => {
        const text = textOf.get(unit);
        return text === undefined ? [] : shortened({ place, text, rank, score });
      });
    const asked = withAddedText(source.row) ?? report;
    return {
      ...source.row,
      report_sketch: reportSketch(asked),
      report_digest: reportDigest(asked),
      positives: positives.map(shortened),
      negatives: candidates(hard),
      random_negatives: plan.randomNegatives > 0 ? candidates(random) : undefined,
      ranked_by: plan.settings.pipeline,
      ranked_at: indexed.commit!,
    };
  });
}

/** A commit's message is far shorter than an issue. The tests that it adds stand for the code that an issue quotes. */
function withAddedText(row: Case["row"] & { added_text?: string; report_source?: string }): Report | undefined {
  if (!row.added_text || row.report_source !== "commit") return undefined;
  return readReport(`${row.problem_statement}\n\n\`\`\`\n${row.added_text}\n\`\`\`\n`);
}
