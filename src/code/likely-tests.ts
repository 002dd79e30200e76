// `LabTest.php` may be a test or a clinic's model, and only its text tells.
import type { Doubt } from "./doubted-files.ts";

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

/** Of a file that is named like a test, but lies outside the folders of tests. */
export const HOLDS_TESTS: Doubt = { confirms: (text) => TEST_CODE.test(text), isPresumed: true };
