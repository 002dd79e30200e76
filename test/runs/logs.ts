// One project in eight languages, and what each runner prints when `roundUp` is broken. The test never names that
// function: it calls `quote`, which does.

export const PROJECT = {
  "py/shop/prices.py":
    "def quote(grams):\n    return round_up(grams) * 3\n\n\ndef round_up(grams):\n    return grams // 500\n\n\ndef refund(cents):\n    return -cents\n",
  "py/tests/test_checkout.py":
    "from shop.prices import quote, refund\n\n\nclass TestCheckout:\n    def test_gives_money_back(self):\n        assert refund(1) == -1\n\n    def test_heavy_parcel(self):\n        assert quote(501) == 6\n",
  "js/src/prices.js":
    "export function quote(grams) {\n  return roundUp(grams) * 3;\n}\n\nfunction roundUp(grams) {\n  return Math.floor(grams / 500);\n}\n\nexport function refund(cents) {\n  return -cents;\n}\n",
  "js/test/checkout.test.js":
    'import { quote, refund } from "../src/prices.js";\n\ndescribe("checkout", () => {\n  it("gives money back", () => {\n    expect(refund(1)).toBe(-1);\n  });\n\n  it("charges a heavy parcel", () => {\n    expect(quote(501)).toBe(6);\n  });\n});\n',
  "go/go.mod": "module example.com/shop\n",
  "go/prices/prices.go":
    "package prices\n\nfunc Quote(grams int) int {\n\treturn roundUp(grams) * 3\n}\n\nfunc roundUp(grams int) int {\n\treturn grams / 500\n}\n\nfunc Refund(cents int) int {\n\treturn -cents\n}\n",
  "go/prices/checkout_test.go":
    'package prices\n\nimport "testing"\n\nfunc TestGivesMoneyBack(t *testing.T) {\n\tif Refund(1) != -1 {\n\t\tt.Fail()\n\t}\n}\n\nfunc TestHeavyParcel(t *testing.T) {\n\tif got := Quote(501); got != 6 {\n\t\tt.Errorf("got %d", got)\n\t}\n}\n',
  "rust/src/prices.rs":
    "pub fn quote(grams: i32) -> i32 {\n    round_up(grams) * 3\n}\n\nfn round_up(grams: i32) -> i32 {\n    grams / 500\n}\n\npub fn refund(cents: i32) -> i32 {\n    -cents\n}\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n\n    #[test]\n    fn gives_money_back() {\n        assert_eq!(refund(1), -1);\n    }\n\n    #[test]\n    fn heavy_parcel() {\n        assert_eq!(quote(501), 6);\n    }\n}\n",
  "java/src/main/java/org/shop/Prices.java":
    "package org.shop;\n\nclass Prices {\n  static int quote(int grams) {\n    return roundUp(grams) * 3;\n  }\n\n  static int roundUp(int grams) {\n    return grams / 500;\n  }\n\n  static int refund(int cents) {\n    return -cents;\n  }\n}\n",
  "java/src/test/java/org/shop/CheckoutTest.java":
    "package org.shop;\n\nclass CheckoutTest {\n  @Test\n  void givesMoneyBack() {\n    assertEquals(-1, Prices.refund(1));\n  }\n\n  @Test\n  void heavyParcel() {\n    assertEquals(6, Prices.quote(501));\n  }\n}\n",
  "dotnet/Shop/Prices.cs":
    "namespace Shop;\n\npublic class Prices\n{\n    public static int Quote(int grams)\n    {\n        return RoundUp(grams) * 3;\n    }\n\n    static int RoundUp(int grams)\n    {\n        return grams / 500;\n    }\n\n    public static int Refund(int cents)\n    {\n        return -cents;\n    }\n}\n",
  "dotnet/Shop.Tests/CheckoutTests.cs":
    "namespace Shop.Tests;\n\npublic class CheckoutTests\n{\n    [Fact]\n    public void GivesMoneyBack()\n    {\n        Assert.Equal(-1, Prices.Refund(1));\n    }\n\n    [Fact]\n    public void HeavyParcel()\n    {\n        Assert.Equal(6, Prices.Quote(501));\n    }\n}\n",
  "ruby/lib/prices.rb":
    "class Prices\n  def self.quote(grams)\n    round_up(grams) * 3\n  end\n\n  def self.round_up(grams)\n    grams / 500\n  end\n\n  def self.refund(cents)\n    -cents\n  end\nend\n",
  "ruby/spec/checkout_spec.rb":
    'RSpec.describe "Checkout" do\n  it "gives money back" do\n    expect(Prices.refund(1)).to eq(-1)\n  end\n\n  it "charges a heavy parcel" do\n    expect(Prices.quote(501)).to eq(6)\n  end\nend\n',
  "php/src/Prices.php":
    "<?php\nnamespace Shop;\n\nclass Prices\n{\n    public static function quote($grams)\n    {\n        return self::roundUp($grams) * 3;\n    }\n\n    private static function roundUp($grams)\n    {\n        return intdiv($grams, 500);\n    }\n\n    public static function refund($cents)\n    {\n        return -$cents;\n    }\n}\n",
  "php/tests/CheckoutTest.php":
    "<?php\nnamespace Shop\\Tests;\n\nclass CheckoutTest extends TestCase\n{\n    public function testGivesMoneyBack()\n    {\n        $this->assertSame(-1, Prices::refund(1));\n    }\n\n    public function testHeavyParcel()\n    {\n        $this->assertSame(6, Prices::quote(501));\n    }\n}\n",
};

const junit = (classname, passed, failed) =>
  `<?xml version="1.0"?>\n<testsuites><testsuite name="all"><testcase classname="${classname}" name="${passed}"><system-out>money</system-out></testcase><testcase classname="${classname}" name="${failed}"><failure message="expected 6, got 3"/></testcase></testsuite></testsuites>`;

/** `names` are those of the one failure, and `folder` holds its code. "money" stands only in what is no one's words. */
export const LOGS = [
  {
    runner: "pytest",
    folder: "py",
    names: ["TestCheckout", "test_heavy_parcel"],
    text: `============================= test session starts ==============================
collected 2 items

tests/test_checkout.py::TestCheckout::test_gives_money_back[a b] PASSED  [ 50%]
tests/test_checkout.py::TestCheckout::test_heavy_parcel FAILED           [100%]

=================================== FAILURES ===================================
________________________ TestCheckout.test_heavy_parcel ________________________

    def test_heavy_parcel(self):
        # This is where the shop would lose a lot of money.
>       assert quote(501) == 6
E       assert 3 == 6

tests/test_checkout.py:9: AssertionError
=========================== short test summary info ============================
PASSED tests/test_checkout.py::TestCheckout::test_gives_money_back
FAILED tests/test_checkout.py::TestCheckout::test_heavy_parcel - assert 3 == 6`,
  },
  {
    runner: "unittest",
    folder: "py",
    names: ["tests", "test_checkout", "TestCheckout", "test_heavy_parcel"],
    text: `test_gives_money_back (tests.test_checkout.TestCheckout.test_gives_money_back) ... ok

======================================================================
FAIL: test_heavy_parcel (tests.test_checkout.TestCheckout.test_heavy_parcel)
----------------------------------------------------------------------
AssertionError: 3 != 6`,
  },
  {
    runner: "Vitest",
    folder: "js",
    names: ["checkout", "charges a heavy parcel"],
    text: ` RUN  v4.1.0 /builds/shop/js

 ❯ test/checkout.test.js (2 tests | 1 failed) 5ms
     ✓ gives money back 1ms
     × charges a heavy parcel 3ms

⎯⎯⎯⎯⎯⎯⎯ Failed Tests 1 ⎯⎯⎯⎯⎯⎯⎯

 FAIL  test/checkout.test.js > checkout > charges a heavy parcel
AssertionError: expected 3 to be 6 // Object.is equality
 ❯ test/checkout.test.js:9:24
      7|   // money
      8|   it("charges a heavy parcel", () => {
      9|     expect(quote(501)).toBe(6);
       |                        ^
     10|   });`,
  },
  {
    runner: "Jest",
    folder: "js",
    names: ["checkout", "charges a heavy parcel"],
    text: `FAIL test/checkout.test.js (1.2 s)
  money
    ✓ gives money back (2 ms)
  checkout
    ✕ charges a heavy parcel (3 ms)

  ● checkout › charges a heavy parcel

    expect(received).toBe(expected) // Object.is equality

       7 |   // money
       8 |   it("charges a heavy parcel", () => {
    >  9 |     expect(quote(501)).toBe(6);
         |                        ^

      at Object.toBe (test/checkout.test.js:9:24)

----------|---------|----------|---------|---------|
 money.js |     100 |      100 |     100 |     100 |`,
  },
  {
    runner: "Mocha",
    folder: "js",
    names: ["checkout", "charges a heavy parcel"],
    text: `
  money
    in cash
      ✔ gives money back

  checkout
    1) charges a heavy parcel

  1 passing (5ms)
  1 failing

  1) checkout
       charges a heavy parcel:
     AssertionError: expected 3 to equal 6`,
  },
  {
    runner: "Go",
    folder: "go",
    names: ["example.com", "shop", "prices", "TestHeavyParcel"],
    text: `=== RUN   TestGivesMoneyBack
--- PASS: TestGivesMoneyBack (0.00s)
--- FAIL: TestHeavyParcel (0.00s)
    --- FAIL: TestHeavyParcel/one_gram_over (0.00s)
        checkout_test.go:13: got 3
FAIL
FAIL\texample.com/shop/prices\t0.002s`,
  },
  {
    runner: "Cargo",
    folder: "rust",
    names: ["prices", "tests", "heavy_parcel"],
    text: `running 2 tests
test prices::tests::gives_money_back ... ok
test prices::tests::heavy_parcel ... FAILED

failures:

---- prices::tests::heavy_parcel stdout ----
assertion \`left == right\` failed`,
  },
  {
    runner: "Maven",
    folder: "java",
    names: ["org", "shop", "CheckoutTest", "heavyParcel"],
    text: `[INFO] Running org.shop.MoneyTest
[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.01 s -- in org.shop.MoneyTest
[ERROR] Tests run: 2, Failures: 1, Errors: 0, Skipped: 0, Time elapsed: 0.03 s <<< FAILURE! -- in org.shop.CheckoutTest
[ERROR] org.shop.CheckoutTest.heavyParcel -- Time elapsed: 0.004 s <<< FAILURE!
org.opentest4j.AssertionFailedError: expected: <6> but was: <3>`,
  },
  {
    runner: "Maven with JUnit 4",
    folder: "java",
    names: ["org", "shop", "CheckoutTest", "heavyParcel"],
    text: "heavyParcel(org.shop.CheckoutTest)  Time elapsed: 0.004 sec  <<< FAILURE!\njava.lang.AssertionError: expected:<6> but was:<3>",
  },
  {
    runner: "Gradle",
    folder: "java",
    names: ["CheckoutTest", "heavyParcel"],
    text: `> Task :test FAILED

CheckoutTest > givesMoneyBack() PASSED

CheckoutTest > heavyParcel() FAILED
    org.opentest4j.AssertionFailedError at CheckoutTest.java:11`,
  },
  {
    runner: ".NET",
    folder: "dotnet",
    names: ["Shop", "Tests", "CheckoutTests", "HeavyParcel"],
    text: `Starting test execution, please wait...
A total of 1 test files matched the specified pattern.
[xUnit.net 00:00:00.31]     Shop.Tests.CheckoutTests.HeavyParcel [FAIL]
  Passed Shop.Tests.CheckoutTests.GivesMoneyBack [< 1 ms]
  Failed Shop.Tests.CheckoutTests.HeavyParcel [4 ms]
  Error Message:
   Assert.Equal() Failure: Values differ`,
  },
  {
    runner: "RSpec",
    folder: "ruby",
    names: ["Checkout charges a heavy parcel"],
    text: `
Checkout
  gives money back
  charges a heavy parcel (FAILED - 1)

Failures:

  1) Checkout charges a heavy parcel
     Failure/Error: expect(Prices.quote(501)).to eq(6)

Failed examples:

rspec ./spec/checkout_spec.rb:6 # Checkout charges a heavy parcel`,
  },
  {
    runner: "PHPUnit",
    folder: "php",
    names: ["Shop", "Tests", "CheckoutTest", "testHeavyParcel"],
    text: `PHPUnit 10.5.0 by Sebastian Bergmann and contributors.

 ✔ Gives money back

There was 1 failure:

1) Shop\\Tests\\CheckoutTest::testHeavyParcel with data set #1 (501)
Failed asserting that 3 is identical to 6.`,
  },
  {
    runner: "Node's runner in a pipe",
    folder: "js",
    names: ["charges a heavy parcel"],
    text: `TAP version 13
# Subtest: checkout
    # Subtest: gives money back
    ok 1 - gives money back
    # Subtest: charges a heavy parcel
    not ok 2 - charges a heavy parcel
      ---
      duration_ms: 13.478884
      location: '/builds/js/test/checkout.test.js:8:3'
      failureType: 'testCodeFailure'
      error: '3 == 6'
      ...
    not ok 3 - takes a voucher # TODO
    1..3
not ok 1 - checkout
  ---
  duration_ms: 14.318978
  type: 'suite'
  location: '/builds/js/test/checkout.test.js:3:1'
  failureType: 'subtestsFailed'
  ...`,
  },
  {
    runner: "Node's runner in a terminal",
    folder: "js",
    names: ["charges a heavy parcel"],
    text: `▶ checkout
  ✔ gives money back (0.218937ms)
  ✖ charges a heavy parcel (0.973062ms)
✖ checkout (1.834267ms)
ℹ fail 1

✖ failing tests:

test at test/checkout.test.js:8:3
✖ charges a heavy parcel (0.973062ms)
  AssertionError [ERR_ASSERTION]: 3 == 6`,
  },
  {
    runner: "go test -json",
    folder: "go",
    names: ["example.com", "shop", "prices", "TestHeavyParcel"],
    text: [
      { Action: "run", Test: "TestGivesMoneyBack" },
      { Action: "output", Test: "TestGivesMoneyBack", Output: "--- PASS: TestGivesMoneyBack (0.00s)\n" },
      { Action: "output", Test: "TestHeavyParcel", Output: "    checkout_test.go:13: got 3\n" },
      { Action: "output", Test: "TestHeavyParcel", Output: "--- FAIL: TestHeavyParcel (0.00s)\n" },
      { Action: "fail", Test: "TestHeavyParcel", Elapsed: 0 },
      { Action: "output", Output: "FAIL\texample.com/shop/prices\t0.002s\n" },
    ]
      .map((event) => JSON.stringify({ Time: "2026-03-01T10:00:00.235278097Z", ...event }))
      .join("\n"),
  },
  {
    runner: "pytest's JUnit report",
    folder: "py",
    names: ["tests", "test_checkout", "TestCheckout", "test_heavy_parcel"],
    text: junit("tests.test_checkout.TestCheckout", "test_gives_money_back", "test_heavy_parcel[501 g]"),
  },
  {
    runner: "Gradle's JUnit report",
    folder: "java",
    names: ["org", "shop", "CheckoutTest", "heavyParcel"],
    text: junit("org.shop.CheckoutTest", "givesMoneyBack()", "heavyParcel()"),
  },
  {
    runner: "Vitest's JUnit report",
    folder: "js",
    names: ["checkout", "charges a heavy parcel"],
    text: junit("test/checkout.test.js", "checkout &gt; gives money back", "checkout &gt; charges a heavy parcel"),
  },
  {
    runner: "Jest's JUnit report",
    folder: "js",
    names: ["checkout charges a heavy parcel", "checkout charges a heavy parcel"],
    text: junit("checkout charges a heavy parcel", "checkout gives money back", "checkout charges a heavy parcel"),
  },
];
