import { expect, test } from "vitest";
import { corpusOf, historyOf } from "../../src/index/in-memory.ts";
import { RepositoryIndex } from "../../src/index/repository-index.ts";
import { loadRanker } from "../../src/models/ranker.ts";
import { readSettings } from "../../src/options/options.ts";
import { learnedRanking } from "../../src/pipelines/fast.ts";
import { readReport } from "../../src/report/read.ts";
import { openRepository } from "../../src/repository/open.ts";
import { createRepository, freshCache } from "../support/repositories.ts";

test("files and commits that come from elsewhere rank as those of the cache do, without being parsed", async () => {
  freshCache();
  const shop = createRepository({
    "shop/rates.py": "def band(weight):\n    return round_up(weight)\n\ndef round_up(weight):\n    return weight\n",
    "tests/test_rates.py": "def test_band():\n    assert band(0.5)\n",
  });
  shop.commit("Fix the total weight", { "shop/cart.py": "def total(items):\n    return band(items)\n" });
  const repository = await openRepository(shop.root);
  const { corpus, history, commit } = await new RepositoryIndex(repository).load(readSettings({}), {});
  const texts = await corpus.source([...corpus.files.keys()]);
  const given = corpus.files.map((file, at) => ({
    ...file,
    bytes: Buffer.from(texts[at]!),
    outline: corpus.outline(at),
  }));
  const elsewhere = {
    corpus: await corpusOf(given, false),
    history: historyOf(await repository.commits(await repository.ancestors(commit!))),
  };

  const ranker = loadRanker(undefined);
  const report = readReport("`band` gives the wrong total weight");
  const ranked = (index: { corpus: typeof corpus; history: typeof history }) =>
    JSON.stringify(learnedRanking.rank({ report, wordModel: ranker.words, ...index }, { ranker }));
  expect(ranked(elsewhere)).toEqual(ranked({ corpus, history }));
  expect(await elsewhere.corpus.source([...corpus.files.keys()])).toEqual(texts);

  const unparsed = await corpusOf([{ ...given[0]!, outline: { ...given[0]!.outline, unparsable: true } }], false);
  expect(unparsed.isUnparsable(0)).toBe(true);
});
