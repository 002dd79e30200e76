import * as z from "zod/mini";
import { languageOf } from "../../code/languages.ts";
import { isFunction } from "../../code/outline.ts";
import { outlineOf } from "../../code/parse.ts";
import { isObjectId } from "../../repository/git.ts";
import { withoutSecrets } from "../../text/secrets/secrets.ts";
import { formatLabel, instanceSchema, placeSchema } from "../dataset/instance.ts";
import { readRows } from "../dataset/json-lines.ts";
import type { Labels } from "../dataset/labels.ts";
import { readSources } from "../dataset/sources.ts";
import { labelInOrder } from "../evaluate/gold.ts";
import { type Case, type Document, documentAt } from "./example.ts";
import type { Site } from "./site.ts";

const dropped = z.optional(z.transform(() => undefined));

/** A data set's own fields stay. Old negatives are most of a mined file, and go at once. */
const rowSchema = z.looseObject({
  ...instanceSchema.shape,
  positives: z.optional(z.array(z.object({ place: placeSchema, text: z.string() }))),
  negatives: dropped,
  random_negatives: dropped,
  ranked_at: z.optional(z.string().check(z.refine(isObjectId, "expected a commit's full id"))),
});

export type GivenRow = z.output<typeof rowSchema>;

export async function readGivenRows(files: readonly string[]): Promise<GivenRow[]> {
  const rows = new Map<string, GivenRow>();
  for (const file of files) {
    for (const row of await readRows(file, rowSchema)) if (!rows.has(row.instance_id)) rows.set(row.instance_id, row);
  }
  return [...rows.values()];
}

/** Mined rows keep their positives and their snapshot. Any other row is ranked at its own base commit. */
export async function datasetCases(site: Site, given: readonly GivenRow[]): Promise<Case[]> {
  const cases: Case[] = [];
  const issues: GivenRow[] = [];
  for (const row of given.slice(0, site.limit)) {
    const { edit_functions, positives, ranked_at } = row;
    if (!site.duplicates.admit(row)) site.skip("the report is a near-duplicate");
    else if (!edit_functions || !positives?.length || !ranked_at) issues.push(row);
    else cases.push({ row: { ...row, edit_functions }, positives, snapshot: ranked_at });
  }
  for (const rule of ["published", "patch"] as const) {
    const some = issues.filter(({ edit_functions }) => (edit_functions?.length ? "published" : "patch") === rule);
    const options = { rule, signal: site.control.signal };
    const labelled = await labelInOrder(some, site.repository, options, (_, reason) => site.skip(reason));
    for (const { instance, labels } of labelled) {
      const positives = await documentsAt(site, labels);
      const derived = {
        edit_functions: [...new Set(labels.functions.map(formatLabel))],
        edited_files: [...labels.files],
      };
      const listed = rule === "patch" ? derived : { edit_functions: instance.edit_functions! };
      const row = { ...instance, ...listed, patch: undefined };
      if (positives.length > 0) cases.push({ row, positives, snapshot: labels.commit });
      else site.skip("the fix edits no existing function");
    }
  }
  return cases;
}

async function documentsAt({ repository, control }: Site, { commit, functions }: Labels): Promise<Document[]> {
  const paths = functions.map(({ path }) => path);
  const wanted = (path: string) => paths.includes(path) && languageOf(path) !== undefined;
  const snapshot = await repository.snapshot({ rev: commit, wanted, signal: control.signal });
  const documents = new Map<string, Document>();
  for (const [path, source] of await readSources(snapshot, paths)) {
    const units = (await outlineOf(source, languageOf(path)!)).units.filter(isFunction);
    const lines = withoutSecrets(source, "code").split(/\r?\n/);
    for (const label of functions.filter((label) => label.path === path)) {
      const unit = units.find(
        ({ name, startLine }) => name === label.name && startLine === (label.startLine ?? startLine),
      );
      if (unit && !documents.has(formatLabel(label))) documents.set(formatLabel(label), documentAt(path, unit, lines));
    }
  }
  return [...documents.values()];
}
