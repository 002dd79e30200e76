// Teaches the ranker to tell a real issue, or its title alone, from an empty phrase and from another project's issue.
import type { Query } from "../../evidence/query.ts";
import type { Corpus } from "../../index/corpus.ts";
import { corpusOf } from "../../index/in-memory.ts";
import { buildQuery } from "../../localize/query.ts";
import type { NetworkData } from "../../models/network.ts";
import type { WordModel } from "../../models/ranker.ts";
import type { Table } from "../../models/table.ts";
import { trustTable } from "../../ranker/trust.ts";
import { readReport } from "../../report/read.ts";
import { hashText } from "../../text/hash.ts";
import { draws, type Random, seeded } from "../dataset/random.ts";
import type { Edits } from "./edits.ts";
import { logisticLoss } from "./gradient.ts";
import { optimize, randomNetwork } from "./optimizer.ts";

/** Most reports are real, so doubt needs good evidence. */
const REAL_TO_FALSE = 2;
/** An empty phrase is a few of the words that at least this share of all reports hold. */
const FILLER = { share: 0.03, mostWords: 5 };
/** A small project is stood in for by the edited files and up to so many others. */
const OTHER_FILES = 24;
const HIDDEN = 11;
const SCHEDULE = { epochs: 30, batch: 32, rate: 0.03, decay: 0.001 };

const NO_REPOSITORY = { commit: null, history: undefined, leftOut: new Map(), warnings: [] };

export interface TrustExample {
  readonly table: Table;
  readonly isReal: boolean;
}

async function fewFilesOf(corpus: Corpus, edited: readonly number[], random: Random): Promise<Corpus> {
  const listed = [...corpus.files.keys()].filter((file) => corpus.listOf(file) === "files");
  const others = draws(listed, Math.ceil(OTHER_FILES ** random()), random);
  const files = [...new Set([...edited, ...others])].sort((a, b) => a - b);
  const texts = await corpus.source(files);
  const read = files.map((file, i) => ({
    ...corpus.files[file]!,
    bytes: Buffer.from(texts[i] ?? ""),
    outline: corpus.outline(file),
  }));
  return corpusOf(read, corpus.withTests);
}

function fillerOf(background: WordModel["background"], random: Random): string {
  const common = Object.keys(background).filter((term) => background[term]! >= FILLER.share);
  return draws(common, Math.ceil(random() * FILLER.mostWords), random).join(" ");
}

/** `foreign` holds reports of other projects. */
export async function trustExamplesOf(query: Query, edits: Edits, foreign: readonly string[]): Promise<TrustExample[]> {
  const { report, corpus, wordModel } = query;
  const random = seeded(hashText(report.text));
  const withTitles = (text: string) => [text, text.trim().split("\n", 1)[0]!];
  const unrelated = [...draws(foreign, 1, random).flatMap(withTitles), fillerOf(wordModel?.background ?? {}, random)];
  const reports = [...withTitles(report.text), ...unrelated].map((text, i) => ({ text, isReal: i < 2 }));

  const examples: TrustExample[] = [];
  for (const searched of [corpus, await fewFilesOf(corpus, edits.files, random)]) {
    for (const { text, isReal } of reports.filter(({ text }) => /\p{L}{3}/u.test(text))) {
      const asked = await buildQuery(readReport(text), { corpus: searched, ...NO_REPOSITORY }, wordModel);
      examples.push({ table: trustTable(asked), isReal });
    }
  }
  return examples;
}

export function fitTrust(examples: readonly TrustExample[], random: Random): NetworkData {
  const network = randomNetwork(examples[0]?.table.names ?? [], HIDDEN, random);
  const groupsOf = ({ table, isReal }: TrustExample) => [
    { rows: [table.values], loss: logisticLoss([Number(isReal)], isReal ? REAL_TO_FALSE : 1) },
  ];
  optimize(network, examples, groupsOf, SCHEDULE, random);
  return network.toData();
}
