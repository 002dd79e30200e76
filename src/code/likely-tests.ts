// `LabTest.php` may be a test or a clinic's model, and only its text tells.
import { groupBy } from "../base/memo.ts";
import { spread } from "../base/spread.ts";
import type { Samples } from "./classification.ts";
import { extensionOf } from "./languages.ts";

/** Per language. A project with more such files has a convention, which those that are read show. */
const FILES_READ = 32;

const TEST_CODE = new RegExp(
  [
    /\b(?:[jnx]unit|phpunit|testng|mstest|xctest|[gc]test|kotest|spock|scalatest|[rn]spec|minitest|pytest|unittest|doctest|catch2|cmocka|chai|mocha|jest|vitest|qunit)\b/,
    /Test(?:Case|Base|Suite)\b|@\w*Test\b|\[(?:Fact|Theory|Test\w*)\b|#\[(?:cfg\(|\w+::)?test\b|\bTEST(?:_[A-Z]+)*\(/,
    /\b(?:def|function|void|fun|func|fn) (?:\w+_)?test|^\s*(?:describe|it|test)[ (]["'`]|(?:extends|:) \w+Tests?\b/,
    /^\s*(?:self\.|\$this->)?(?:assert|expect)\w*[ (.]|^if __name__|\bint\s+main ?\(/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "im",
);

/** Files that are named like tests, but lie outside the folders of tests. */
export class LikelyTests {
  private readonly byLanguage: readonly string[][];

  constructor(paths: readonly string[]) {
    this.byLanguage = [...groupBy(paths, extensionOf).values()];
  }

  get wanted(): string[] {
    return this.byLanguage.flatMap((paths) => spread(paths, FILES_READ));
  }

  /** Those that are tests. A file that was not read goes with most of those that were. */
  confirmed(samples: Samples): Set<string> {
    const tests = this.byLanguage.flatMap((paths) => {
      const read = paths.filter((path) => samples.has(path));
      const others = new Set(read.filter((path) => !TEST_CODE.test(samples.get(path)!)));
      const areMostTests = 2 * others.size <= read.length;
      return paths.filter((path) => (samples.has(path) ? !others.has(path) : areMostTests));
    });
    return new Set(tests);
  }
}
