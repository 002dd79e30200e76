import type { Query } from "../../src/evidence/query.ts";
import { RepositoryIndex } from "../../src/index/repository-index.ts";
import { buildQuery } from "../../src/localize/query.ts";
import { readSettings } from "../../src/options/options.ts";
import { learnedRanking } from "../../src/pipelines/fast.ts";
import { rankerOf } from "../../src/pipelines/pipelines.ts";
import { EMPTY_RANKING, type Ranking } from "../../src/ranker/ranking.ts";
import { readGivenReport } from "../../src/report/containers/read.ts";
import { openRepository } from "../../src/repository/open.ts";
import type { Trial } from "./trials.ts";

export interface Asked {
  readonly query: Query;
  /** The learned ranker's, before the facts of the run are weighed. */
  readonly previous: Ranking;
  /** The faulty functions. */
  readonly faulty: readonly number[];
  /** The learned ranker's for the report alone, without the candidates that the run adds. */
  plain(): Promise<Ranking>;
}

let last: RepositoryIndex | undefined;

/** Takes a trial as far as `localize` does before the stage that is fitted here. */
export async function ask({ root, report: text, options, functions }: Trial): Promise<Asked> {
  if (last?.repository.root !== root) last = new RepositoryIndex(await openRepository(root));
  const settings = readSettings(options);
  const context = { ranker: rankerOf(settings), settings, control: {} };
  const report = await readGivenReport(text);
  const indexed = await last.load(settings, {}, { report });
  const query = await buildQuery(report, indexed, context.ranker.words, { settings, repository: last.repository });
  const { corpus } = query;
  const faulty = functions.flatMap(({ path, name, startLine }) => {
    const file = corpus.fileAt(path);
    return (file === undefined ? [] : corpus.unitsOf(file)).filter((unit) => {
      const own = corpus.unit(unit);
      return corpus.isFunction(unit) && own.name === name && own.startLine === (startLine ?? own.startLine);
    });
  });
  const rank = async (asked: Query) => learnedRanking.rank(asked, context, EMPTY_RANKING);
  const plain = async () => rank(await buildQuery(report, indexed, context.ranker.words));
  return { query, previous: await rank(query), faulty, plain };
}
