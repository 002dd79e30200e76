import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { lineChanges } from "../../src/evidence/runs/line-diff.ts";
import { formatMarkdown } from "../../src/format/markdown.ts";
import { localize } from "../../src/library.ts";
import { twistedLines } from "../../src/pipelines/runs/edit-shape.ts";
import { readReport } from "../../src/report/read.ts";
import { blames } from "../../src/report/runs/blames.ts";
import { versionClaims } from "../../src/report/runs/versions.ts";
import { runCli } from "../support/cli.ts";
import { createRepository, freshCache, temporaryFolder } from "../support/repositories.ts";
import { LOGS, PROJECT } from "./logs.ts";
import { CROWD, evidenceOf, names, rank } from "./support.ts";

const LOG = LOGS[0].text;
const [PRICES, TESTS, LABELS] = ["py/shop/prices.py", "py/tests/test_checkout.py", "py/shop/labels.py"];
const BROKEN = PROJECT[PRICES];
const GOOD = BROKEN.replace("grams // 500", "(grams + 499) // 500");
const labels = (word) => `def label(name):\n    return name.${word}()\n`;
const START = { [PRICES]: GOOD, [TESTS]: PROJECT[TESTS], [LABELS]: labels("upper") };
const changedIn = ({ places }) => places.flatMap((hit) => (evidenceOf(hit, "changed")?.lines.length ? hit.name : []));

beforeAll(() => void freshCache());

describe("a failing run", () => {
  test("points at the uncommitted edit that its test reaches, though no word leads there", async () => {
    const project = createRepository({ ...START, "py/shop/crowd.py": CROWD });
    project.write({ [PRICES]: BROKEN, [LABELS]: labels("lower") });
    const { places, files, commits } = await rank({ repo: project.root, report: LOG });
    expect(places[0]).toMatchObject({ name: "round_up", focus: [6] });
    expect(evidenceOf(places[0], "changed")).toMatchObject({
      reason: expect.stringContaining("uncommitted"),
      lines: [6],
    });
    expect([files[0].path, commits]).toEqual([PRICES, undefined]);
  });

  test("on a clean tree takes the branch's own commits", async () => {
    const project = createRepository(START);
    project.git("switch", "--create", "tidy");
    const culprit = project.commit("Simplify the arithmetic", { [PRICES]: BROKEN });
    project.git("switch", "main");
    project.commit("Whisper", { [LABELS]: labels("lower") });
    expect(changedIn(await rank({ repo: project.root, report: LOG }))).toEqual([]);
    project.git("switch", "tidy");
    project.write({ [TESTS]: `${PROJECT[TESTS]}\n# An edit of tests is none of the code.\n` });
    const result = await rank({ repo: project.root, report: LOG });
    expect([changedIn(result), result.commits.map(({ id }) => id)]).toEqual([["round_up"], [culprit]]);
    expect(changedIn(await rank({ repo: project.root, report: LOG, history: false }))).toEqual([]);
  });

  test.each([
    ["coverage.lcov", "TN:\nSF:py/shop/prices.py\nDA:1,1\nend_of_record\n"],
    ["profile", "mode: set\nexample.com/shop/prices/prices.go:3.27,5.2 1 1\n"],
    ["c.xml", '<?xml version="1.0" ?>\n<coverage version="7" line-rate="0.5">\n<class filename="prices.py"/>'],
    ["jacoco.xml", '<?xml version="1.0"?><!DOCTYPE report PUBLIC "x"><report name="shop"><sessioninfo id="a"/>'],
    ["junit.xml", '<testsuites><testsuite name="pytest" tests="2">\n<testcase name="test_heavy_parcel"/>'],
    ["c.json", '{"meta": {"format": 3, "branch_coverage": false}, "files": {"shop/prices.py": {}}}'],
    ["final.json", '{"/x/prices.js": {"path":"/x/prices.js","statementMap":{}}}'],
    ["jest.json", '{"numFailedTestSuites":1,"testResults":[{"title":"heavy parcel"}]}'],
    ["run.out", LOG],
  ])("leaves %s behind, which is neither ranked nor an edit", async (path, text) => {
    const project = createRepository({ ...START, "testng.xml": '<testsuite name="heavy parcel">\n</testsuite>\n' });
    project.git("switch", "--create", "tidy");
    project.commit("Simplify the arithmetic", { [PRICES]: BROKEN });
    project.write({ [path]: text });
    const result = await rank({ repo: project.root, report: LOG });
    const paths = result.files.map((file) => file.path);
    expect([changedIn(result), paths.includes(path), paths.includes("testng.xml")]).toEqual([
      ["round_up"],
      false,
      true,
    ]);
  });

  test("says in any format that nothing changed since a revision", async () => {
    const { root } = createRepository(START);
    const ask = (...args) => runCli([LOG, "--since", "HEAD", ...args], { cwd: root });
    const warning = expect.stringContaining("has changed since HEAD");
    expect(await ask()).toMatchObject({ stderr: warning });
    expect(await ask("--format", "context")).toMatchObject({ stdout: warning });
    expect(await ask("--format", "context", "--max-tokens", "100")).toMatchObject({ stderr: warning });
  });

  test("may be a script's traceback from this checkout", async () => {
    const project = createRepository(START);
    project.write({ [PRICES]: BROKEN });
    const traceback = (root) =>
      `Traceback (most recent call last):\n  File "${root}/${PRICES}", line 2, in quote\nTypeError: no`;
    expect(changedIn(await rank({ repo: project.root, report: traceback(project.root) }))).toEqual(["round_up"]);
    expect(changedIn(await rank({ repo: project.root, report: traceback("/home/else") }))).toEqual([]);
  });

  test("weighs the branch's commits too if the uncommitted edits only add files", async () => {
    const project = createRepository(START);
    const ask = async () => changedIn(await rank({ repo: project.root, report: LOG })).sort();
    const note = { "py/shop/notes.py": "def note(text):\n    return [text]\n" };
    project.write(note);
    expect(await ask()).toEqual(["note"]);
    project.git("switch", "--create", "tidy");
    project.commit("Simplify the arithmetic", { [PRICES]: BROKEN, "py/shop/notes.py": null });
    project.write(note);
    expect(await ask()).toEqual(["note", "round_up"]);
    project.write({ [LABELS]: labels("lower") });
    expect(await ask()).toEqual(["label", "note"]);
  });

  test.each([
    ["committed", "print(quote(4000))\n", 2, "<module>"],
    ["uncommitted", "def main():\n    print(quote(4000))\n", 3, "main"],
  ])("of a new script points at the %s edit, and not at the script", async (state, script, line, name) => {
    const project = createRepository(START);
    project.git("switch", "--create", "tidy");
    project.write({ [PRICES]: BROKEN });
    if (state === "committed") project.commit("Simplify the arithmetic");
    project.write({ "repro.py": `from shop.prices import quote\n${script}` });
    const report = `Traceback (most recent call last):
  File "${project.root}/repro.py", line ${line}, in ${name}
    print(quote(4000))
  File "${project.root}/${PRICES}", line 2, in quote
TypeError: no`;
    const result = await rank({ repo: project.root, report });
    expect([changedIn(result), result.files[0].path]).toEqual([["round_up"], PRICES]);
  });

  test("sees no edit in line ends, comments, docstrings or a moved file", async () => {
    const many = Object.fromEntries(Array.from({ length: 50 }, (_, i) => [`py/shop/a${i}.py`, labels("upper")]));
    const project = createRepository({ ...START, ...many });
    const windows = Object.entries({ ...many, [PRICES]: BROKEN }).map(([path, text]) => [
      path,
      text.replaceAll("\n", "\r\n"),
    ]);
    const documented = labels("upper").replace(":\n", ':\n    """Shouts."""\n    # Loudly.\n');
    project.write({ ...Object.fromEntries(windows), [LABELS]: null, "py/print/labels.py": documented });
    expect(changedIn(await rank({ repo: project.root, report: LOG, top: 100 }))).toEqual(["round_up"]);
  });
});

test.each(["The price of a heavy parcel is wrong", `The checkout test fails on Windows\n\n\`\`\`\n${LOG}\n\`\`\``])(
  "an issue gets the same answer on a dirty tree as on a clean one: %.40s",
  async (report) => {
    const dirty = createRepository(START);
    const clean = createRepository({ ...START, [LABELS]: labels("lower") });
    dirty.write({ [LABELS]: labels("lower") });
    const [first, second] = await Promise.all([dirty, clean].map(({ root }) => rank({ repo: root, report })));
    expect(first.places).toEqual(second.places);
  },
);

describe("a regression", () => {
  const project = createRepository(START);
  let culprit = "";
  const ask = (report, options) => rank({ repo: project.root, report, ...options });
  const ISSUE = "The total is too low.";

  beforeAll(() => {
    project.git("tag", "v1.3.0");
    project.commit("Whisper", { [LABELS]: labels("lower") });
    project.git("tag", "--annotate", "--message=Release", "v1.4.0");
    project.git("switch", "--create", "tidy");
    culprit = project.commit("Simplify @everyone", { [PRICES]: BROKEN });
    project.git("switch", "main");
    project.git("merge", "--no-ff", "--message=Merge pull request #12 from fork/tidy", "tidy");
    project.git("tag", "v1.4.1");
    const moved = `import math\n\n\n${BROKEN.replace("-cents", "0 - cents")}`;
    project.commit("Spell out the minus", { [PRICES]: null, "py/shop/money/prices.py": moved });
    project.git("tag", "v1.5.0");
  });

  test("since a revision: the culprit leads the commits, across a merge and a move", async () => {
    const result = await ask(LOG, { since: "1.3" });
    expect(changedIn(result).sort()).toEqual(expect.arrayContaining(["label", "refund", "round_up"]));
    expect(result.functions[0].name).toBe("round_up");
    expect(result.commits[0]).toMatchObject({
      id: culprit,
      reasons: expect.arrayContaining([expect.stringMatching(/^edited round_up in .* \(place 1\)$/)]),
    });
    expect(formatMarkdown(result)).toMatch(/### Commits\n\n1\. \*\*`\w{7}`\*\* .*`@everyone`/);
    const { stdout } = await runCli([LOG, "--since", "v1.3.0"], { cwd: project.root });
    expect(stdout).toMatch(
      new RegExp(`Commits\\n 1 .*${culprit.slice(0, 7)}  Simplify @everyone\\n +· edited round_up`),
    );
  });

  test.each([
    "1.4.0 is fine, 1.4.1 is the first release with the problem, and 1.5.0 still has it.",
    "It worked in v1.4 but is broken in 1.4.1.",
    "This happens since 1.4.1, with Python 3.11.",
    "We upgraded from 1.4.0 to 1.4.1.",
    "I bisected it to CULPRIT.",
    "It was introduced by #12.",
  ])("%s", async (sentence) => {
    const result = await ask(`${ISSUE}\n\n${sentence.replace("CULPRIT", culprit.slice(0, 8))}`);
    expect([names(result.functions)[0], changedIn(result)]).toEqual(["round_up", ["round_up"]]);
    expect(evidenceOf(result.functions[0], "changed").lines).toEqual([9]);
    expect(result.commits[0].id).toBe(culprit);
  });

  test.each([
    "It fails with 1.4.1.",
    "It worked with numpy 1.4.0, and is broken since numpy 1.4.1.",
    "See also #12 and CULPRIT.",
    "It was introduced by https://github.com/numpy/numpy/pull/12.",
  ])("no range in: %s", async (sentence) => {
    expect((await ask(`${ISSUE}\n\n${sentence.replace("CULPRIT", culprit)}`)).commits).toBeUndefined();
  });

  test("a revision since which nothing changed is no evidence, and the result says so", async () => {
    expect((await ask(ISSUE, { since: "HEAD" })).warnings).toContain(
      "None of the code that is ranked has changed since HEAD.",
    );
  });

  test("nothing after the revision is read", async () => {
    const report = `${ISSUE} It works in 1.4.0 and fails in 1.4.1, and was caused by ${culprit}.`;
    expect(changedIn(await ask(report, { rev: "v1.4.0" }))).toEqual([]);
  });

  test("a clone without the old files still answers", async () => {
    const { root } = project.clone("--filter=blob:none");
    expect(names((await rank({ repo: root, report: LOG, since: "v1.3.0" })).functions)).toContain("round_up");
  });

  test.each([
    [{ since: "v9" }, /No commit "v9"/],
    [{ since: "--output=x" }, /No commit "--output=x"/],
    [{ since: "v1.3.0", pipeline: "bm25" }, /--since does nothing in the bm25 pipeline/],
    [{ since: "HEAD", repo: temporaryFolder(START) }, /--since needs a git repository/],
  ])("refuses %j", async (options, message) => {
    await expect(localize({ repo: project.root, report: ISSUE, ...options })).rejects.toThrow(message);
  });
});

test.each([
  ["Worked in 2.11.2, broken in 2.12.0", "good 2.11.2, onset 2.12.0"],
  ["It doesn't happen with version `1.2`, but 1.3 no longer works.", "good 1.2, bad 1.3"],
  ["Slow\n\nThe regression is between v3.0 and v3.1rc1. Downgrading to 2.9 helps.", "good 3.0, bad 3.1rc1, good 2.9"],
  ["This does not occur before 2.22.0.", "onset 2.22.0"],
  ["It takes 2.5 seconds on 10.0.0.1.5", ""],
])("the versions in %j", (text, expected) => {
  const claims = versionClaims(readReport(text));
  expect(claims.map(({ verdict, version }) => `${verdict} ${version}`).join(", ")).toBe(expected);
});

test("what git bisect prints is a blame, even as a log", () => {
  const report = readReport(
    `Slow\n\n\`\`\`\nBisecting: [abc1234] Tidy\n${"1f".repeat(20)} is the first bad commit\n\`\`\``,
  );
  expect(blames(report).map(({ commit }) => commit)).toEqual(["1f".repeat(20)]);
});

test("taking a text's changes back gives the older text", () => {
  const text = fc.array(fc.constantFrom("a", "b", "c", "d", "e"), { maxLength: 12 });
  const property = fc.property(text, text, (before, after) => {
    const restored = [...after];
    for (const { at, added, removed } of lineChanges(before, after, false).reverse())
      restored.splice(at, added.length, ...removed);
    expect(restored).toEqual(before);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["if port == 443:", "if port == 433:", true],
  ["if (a && b) {", "if (a || b) {", true],
  ['info["formats"] = kinds', 'info["format"] = kinds', true],
  ['info["formats"] = kinds', "info['formats'] = kinds", false],
  ['log("Succesfully erased the file")', 'log("Successfully erased the file")', false],
  ["total = price + 1", "sum = price + 1", false],
])("from %s to %s, behaviour changes and nothing else: %s", (before, after, isTwisted) => {
  expect(twistedLines({ removed: [before], added: [after] })).toEqual(isTwisted ? [after] : []);
});
