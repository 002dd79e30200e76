// All that was learned: the ranker's networks and file, encoders, and language models.
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import * as z from "zod/mini";
import { decode } from "../base/decode.ts";
import { WherefixError } from "../base/errors.ts";
import { jsonValue } from "../base/json.ts";
import { remember } from "../base/memo.ts";
import { validate } from "../base/validate.ts";
import { writeAtomically } from "../base/write-file.ts";
import type { NetworkData } from "./network.ts";

/** Where the code to change may hold a term: anywhere in it, in its own name, or in its path or class's name. */
export const WORD_TARGETS = ["body", "name", "place"] as const;
export type WordTarget = (typeof WORD_TARGETS)[number];

export interface WordModel {
  readonly networks: Readonly<Record<WordTarget, NetworkData>>;
  /** The share of reports, over many projects, that hold each common term. */
  readonly background: Readonly<Record<string, number>>;
}

/** A term's share in `background`. A report may hold a word such as "constructor", which every object has. */
export function backgroundShare(background: WordModel["background"], term: string): number {
  return Object.hasOwn(background, term) ? background[term]! : 0;
}

/** Ranks one list: each candidate alone, then again knowing how its relatives fared. */
export interface ListModel {
  readonly first: NetworkData;
  readonly second: NetworkData;
}

/** The weight of each feature in the choice of candidates. None is negative. */
export type RetrievalWeights = Readonly<Record<string, number>>;

export const LIST_NAMES = ["places", "functions", "classes", "files", "tests"] as const;
export type ListName = (typeof LIST_NAMES)[number];

/** `testUnits` is test code among the places or functions, with the `tests` option. */
export const CALIBRATED_LISTS = [...LIST_NAMES, "testUnits"] as const;
export type CalibratedList = (typeof CALIBRATED_LISTS)[number];

export interface ListModels {
  readonly units: ListModel;
  readonly files: ListModel;
}

/** All that `fast` or `deep` has learned: the file that `train` writes and `--ranker` reads. */
export interface Ranker extends ListModels {
  readonly formatVersion: 1;
  readonly words: WordModel;
  readonly retrieval: RetrievalWeights;
  /** Whether a report is about the code at all. */
  readonly trust: NetworkData;
  /** Scores the lines of a place. */
  readonly lines: NetworkData;
  /** From a hit's share of its list to its chance of being edited. A list without one has no confidence. */
  readonly calibration: Readonly<Partial<Record<CalibratedList, NetworkData>>>;
}

function rankerSchema() {
  const numbers = z.array(z.number());
  const network = z
    .object({ inputs: z.record(z.string(), numbers), biases: numbers, outputs: numbers })
    .check(
      z.refine(
        ({ inputs, biases, outputs }) =>
          [biases, ...Object.values(inputs)].every((row) => row.length === outputs.length + 1),
        "its rows of weights differ in length",
      ),
    );
  const list = z.object({ first: network, second: network });
  return z.object({
    formatVersion: z.literal(1),
    words: z.object({
      networks: z.record(z.enum(WORD_TARGETS), network),
      background: z.record(z.string(), z.number()),
    }),
    units: list,
    files: list,
    lines: z.optional(network),
    trust: z.optional(network),
    retrieval: z.optional(z.record(z.string(), z.number())),
    calibration: z.partialRecord(z.enum(CALIBRATED_LISTS), network),
  });
}

const shipped = new Map<string, Ranker>();

export function loadShippedRanker(pipeline: "fast" | "deep"): Ranker {
  return remember(shipped, pipeline, () =>
    JSON.parse(readFileSync(createRequire(import.meta.url).resolve(`#models/${pipeline}.json`), "utf8")),
  );
}

export function saveRanker(file: string, ranker: Ranker): Promise<void> {
  return writeAtomically(file, `${JSON.stringify(ranker)}\n`);
}

/** A stored ranker may lack the parts that serve any ranker alike, and a calibration of places. */
function completed(stored: z.output<ReturnType<typeof rankerSchema>>): Ranker {
  const { lines, trust, retrieval } = loadShippedRanker("fast");
  const calibration = { places: stored.calibration.functions, ...stored.calibration };
  return { lines, trust, retrieval, ...stored, calibration };
}

let custom: { stamp: string; ranker: Ranker } | undefined;

/** The ranker in `file`, or the one that ships with wherefix. */
export function loadRanker(file?: string): Ranker {
  if (file === undefined) return loadShippedRanker("fast");
  const advice = 'Give a file that "wherefix train" wrote.';
  let stamp: string;
  let text: string;
  try {
    const { ino, size, ctimeMs } = statSync(file);
    stamp = `${file} ${ino} ${size} ${ctimeMs}`;
    if (custom?.stamp === stamp) return custom.ranker;
    text = decode(readFileSync(file));
  } catch (cause) {
    const message = `Cannot read the ranker ${file} (${(cause as NodeJS.ErrnoException).code}). ${advice}`;
    throw new WherefixError("invalid-data", message, { cause });
  }
  const data = jsonValue(text, `The ranker ${file}`, advice);
  const stored = validate(rankerSchema(), data, `The ranker ${file} has a bad field`, "invalid-data");
  custom = { stamp, ranker: completed(stored) };
  return custom.ranker;
}
