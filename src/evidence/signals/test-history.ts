import { type Signal, saturate } from "../signal.ts";
import { Sparse } from "../sparse.ts";
import { testsLike } from "./similar-tests.ts";

/** Of each test's commits, the newest say what it tests now, and the oldest what it was written for. */
const NEWEST_COMMITS = 12;

/** The code that was changed together with the tests most like the report. A test of inputs and outputs names no code. */
export const testHistory: Signal = {
  name: "test-history",
  absent: "it was not changed with the tests most like the report",
  measure(query) {
    const { corpus, history } = query;
    const sum = new Sparse();
    const witness = new Map<number, number>();
    for (const { file: test, weight } of history ? testsLike(query) : []) {
      const all = history!.changesOf(corpus.files[test]!.path);
      const commits = new Set([...all.slice(0, NEWEST_COMMITS), ...all.slice(-1)]);
      for (const commit of commits) {
        const files = history!.commit(commit).paths.flatMap((path) => corpus.fileAt(path) ?? []);
        const sources = files.filter((file) => corpus.files[file]!.role !== "test");
        for (const file of sources) {
          sum.add(file, weight / Math.sqrt(sources.length * files.length) / Math.sqrt(commits.size));
          if (!witness.has(file)) witness.set(file, test);
        }
      }
    }
    const size = new Sparse();
    for (const [file, value] of sum.entries) size.set(file, saturate(value, 0.3));
    return {
      features: [
        { name: "share", level: "file", values: sum, relative: "share" },
        { name: "size", level: "file", values: size },
      ],
      explain({ file, isFile }) {
        if (!witness.has(file)) return undefined;
        const { path } = corpus.files[witness.get(file)!]!;
        return {
          reason: `${isFile ? "was" : "its file was"} changed together with ${path}, which resembles the report`,
        };
      },
    };
  },
};
