import { beforeAll, expect, test } from "vitest";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { LOGS, PROJECT } from "./logs.ts";
import { evidenceOf, rank } from "./support.ts";

const repo = temporaryFolder(PROJECT);
beforeAll(() => void freshCache());

test.each(LOGS)("$runner's log leads through its test to the code under test", async ({ text, folder }) => {
  const { functions } = await rank({ repo, report: text, top: 30 });
  const own = functions.filter(({ path }) => path.startsWith(`${folder}/`));
  const [quote, roundUp, refund] = [/quote/i, /round_?up/i, /refund/i].map((name) =>
    own.find((hit) => name.test(hit.name)),
  );
  expect(evidenceOf(quote, "failed-test").reason).toMatch(/^the failed test ".*heavy.?parcel" uses it$/i);
  expect(evidenceOf(roundUp, "failed-test").reason).toMatch(/ reaches it through .*quote$/i);
  expect(evidenceOf(roundUp, "failed-test").weight).toBeGreaterThan(evidenceOf(refund, "failed-test")?.weight ?? 0);
  expect(own[0]).toBe(quote);
});

test("what many failures share counts most", async () => {
  const kinds = ["length", "width", "height"];
  const code = kinds.map(
    (kind) =>
      `def ${kind}(box):\n    return only_${kind[0]}(convert(box))\n\n\ndef only_${kind[0]}(box):\n    return box\n`,
  );
  const repo = temporaryFolder({
    "boxes.py": `${code.join("\n\n")}\n\ndef convert(box):\n    return box\n`,
    "tests/test_sizes.py": kinds.map((kind, i) => `def test_case_${i}():\n    assert ${kind}(1) == 2\n`).join("\n\n"),
  });
  const report = kinds.map((_, i) => `FAILED tests/test_sizes.py::test_case_${i} - assert 1 == 2`).join("\n");
  const { functions } = await rank({ repo, report });
  const walked = (name) =>
    evidenceOf(
      functions.find((hit) => hit.name === name),
      "failed-test",
    );
  expect(walked("convert").reason).toMatch(/^3 failed tests/);
  expect(walked("convert").weight).toBeGreaterThan(walked("only_l").weight);
});

test("a failed assertion is not blamed on its library", async () => {
  const frames = ["org.junit.Assert.fail(Assert.java:89)", "org.shop.CheckoutTest.heavyParcel(CheckoutTest.java:11)"];
  const report = [LOGS.find(({ runner }) => runner === "Maven").text, ...frames].join("\n\tat ");
  expect((await rank({ repo, report })).warnings.join()).not.toContain("dependency");
});

test("a test that is not in the repository leaves the ranking to the report's words", async () => {
  const { functions } = await rank({ repo, report: "FAILED mine/test_other.py::test_refund - assert refund(1) == 1" });
  expect(functions.some((hit) => evidenceOf(hit, "failed-test"))).toBe(false);
});

test("an example in Rust's documentation is a test of the function below it", async () => {
  const report = "running 1 test\ntest src/prices.rs - prices::quote (line 1) ... FAILED";
  const { functions } = await rank({ repo, report });
  const roundUp = functions.find(({ path, name }) => path.endsWith(".rs") && name === "round_up");
  expect(evidenceOf(roundUp, "failed-test").reason).toMatch(/^the failed test "quote" /);
});
