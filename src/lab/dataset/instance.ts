// Data sets: issues with known fixes, their clones, and the labels that a fix gives.
import * as z from "zod/mini";
import { readRows } from "./json-lines.ts";

const text = z.string().check(z.minLength(1));

/** A place as data sets write it: `path:Class.method`. */
export const placeSchema = z.string().check(z.refine((place) => place.includes(":"), "expected path:name"));

export const instanceSchema = z
  .object({
    instance_id: text,
    repo: text,
    base_commit: text,
    problem_statement: z.string(),
    /** When the issue was filed. Only a split by time reads it, so only that refuses what is no date. */
    created_at: z.optional(z.unknown()),
    language: z.nullish(text),
    /** "commit" where the report is a commit's message, which training weighs less than an issue. */
    report_source: z.optional(z.string()),
    patch: z.nullish(z.string()),
    edit_functions: z.nullish(z.array(placeSchema)),
    gold_files: z.nullish(z.array(text)),
    edited_files: z.nullish(z.array(text)),
    /** Other tools' average precision on this issue, by tool. */
    published_ap: z.nullish(z.record(z.string(), z.nullable(z.number()))),
  })
  .check(
    z.refine(
      (row) => (row.patch ?? row.edit_functions ?? row.gold_files ?? row.edited_files ?? null) !== null,
      "no labels. Add edit_functions, gold_files, edited_files or patch.",
    ),
  );

/** An issue, the commit that it was filed against, and what its fix changed. */
export type Instance = z.output<typeof instanceSchema>;

export function readDataset(file: string): Promise<Instance[]> {
  return readRows(file, instanceSchema);
}

export interface UnitName {
  readonly path: string;
  readonly name: string;
}

/** Splits at the first colon, and reads `::` in the name as a dot. */
export function parsePlace(place: string): UnitName {
  const [path, ...name] = place.split(":");
  return { path: path!, name: name.filter(Boolean).join(".") };
}

export function formatLabel({ path, name }: UnitName): string {
  return `${path}:${name}`;
}
