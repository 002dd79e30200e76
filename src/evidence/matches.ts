import { memoized, oncePer, remembering } from "../base/memo.ts";
import {
  Collection,
  classCollection,
  fileCollection,
  ownMembers,
  pathCollection,
  unitCollection,
} from "../index/bm25.ts";
import type { Corpus } from "../index/corpus.ts";
import type { History } from "../index/history.ts";
import { type Field, keyOf } from "../index/keys.ts";
import { NO_POSTINGS, type Postings } from "../index/view.ts";
import type { Query } from "./query.ts";
import { termsOfReport } from "./query-terms.ts";
import type { Scope, Searcher } from "./searcher.ts";

/** Reports share most of their words, so a resident process keeps this many terms' matches per scope. */
const REMEMBERED_TERMS = 20_000;
/** BM25's `b` for literals and for a file's names, whose number says less about their topic than a body's length. */
const MILD_LENGTH_WEIGHT = 0.3;

function searcher(collection: Collection, postings: (term: string) => Postings, lengthWeight?: number): Searcher {
  return { collection, match: remembering(REMEMBERED_TERMS, (term) => collection.match(postings(term), lengthWeight)) };
}

const commitSearcher = oncePer((history: History) => {
  const collection = new Collection(history.size, ownMembers(history.size), history.messageLengths);
  return searcher(collection, (term) => history.postings(term));
});

const NO_COMMITS = searcher(new Collection(0, new Int32Array(), new Uint32Array()), () => NO_POSTINGS);

const codeSearchers = oncePer((corpus: Corpus) => {
  const inField = (field: Field) => (term: string) => corpus.postings(keyOf(field, term));
  const body = remembering(REMEMBERED_TERMS, inField("body"));
  const name = remembering(REMEMBERED_TERMS, inField("name"));
  const units = unitCollection(corpus);
  const files = fileCollection(corpus);
  return {
    body: searcher(units, body),
    name: searcher(units, name, 0),
    owner: searcher(units, inField("owner"), 0),
    literal: searcher(units, inField("literal"), MILD_LENGTH_WEIGHT),
    class: searcher(classCollection(corpus), body),
    file: searcher(files, body),
    fileNames: searcher(files, name, MILD_LENGTH_WEIGHT),
    path: searcher(pathCollection(corpus), (term) => corpus.pathPostings("body", term), 0),
  };
});

export const searchersOf = oncePer(({ corpus, history, whole }: Query): Record<Scope, Searcher> => {
  const own = { ...codeSearchers(corpus), commits: history ? commitSearcher(history) : NO_COMMITS };
  return whole?.widen(own) ?? own;
});

/** The matches in a scope of each of the report's terms, in their order. */
export const reportMatches = oncePer((query: Query) =>
  memoized((scope: Scope) => termsOfReport(query.report).map(({ text }) => searchersOf(query)[scope].match(text))),
);
