import { RepositoryIndex } from "../../src/index/repository-index.ts";
import { buildQuery } from "../../src/localize/query.ts";
import { readReport } from "../../src/report/read.ts";
import { openRepository } from "../../src/repository/open.ts";

/** Indexes a folder or repository as a query would. */
export async function load(root, settings = {}) {
  const index = new RepositoryIndex(await openRepository(root));
  return index.load({ tests: false, history: true, include: [], exclude: [], ...settings }, {});
}

export async function queryOf(root, report, settings = {}) {
  return buildQuery(readReport(report), await load(root, settings), undefined);
}

export function placeOf(corpus, unit) {
  return `${corpus.pathOf(unit)}:${corpus.unit(unit).name}`;
}

export function unitAt(corpus, place) {
  const unit = [...corpus.fileOf.keys()].find((other) => placeOf(corpus, other) === place);
  if (unit === undefined) throw new Error(`no unit ${place}`);
  return unit;
}
