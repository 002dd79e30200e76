import type { Corpus } from "../index/corpus.ts";
import type { History } from "../index/history.ts";
import type { WordModel } from "../models/ranker.ts";
import type { Report } from "../report/report.ts";
import type { LabelUse } from "./bridges/labels.ts";
import type { NamedPackage } from "./bridges/packages.ts";
import type { RunFacts } from "./runs/facts.ts";
import type { Scope, Searcher } from "./searcher.ts";

/** What is known of a repository of which the corpus holds only some files, as a search server retrieved them. */
export interface Whole {
  /** The number of its units that can be ranked. */
  readonly units: number;
  /** Of its files with one of the report's terms, the share that is source. */
  sourceShare(term: string): number | undefined;
  /** The corpus's searchers, with each term's `idf` in the whole. */
  widen(own: Record<Scope, Searcher>): Record<Scope, Searcher>;
}

/** One report against one snapshot. What several signals need is computed `oncePer` query. */
export interface Query {
  readonly report: Report;
  readonly corpus: Corpus;
  readonly history: History | undefined;
  /** Without it, the report's words are weighed by their rarity alone. */
  readonly wordModel: WordModel | undefined;
  readonly whole?: Whole;
  /** The code that asks for the translated labels that the report shows. */
  readonly labels?: readonly LabelUse[];
  readonly packages?: readonly NamedPackage[];
  /** What is known of a failing run or a regression. */
  readonly run?: RunFacts;
  /** Units that must be among the candidates, whatever the report's words find. */
  readonly required?: readonly number[];
}
