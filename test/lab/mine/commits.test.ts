import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { runCli } from "../../support/cli.ts";
import { createRepository, freshCache, type TestRepository, temporaryFolder } from "../../support/repositories.ts";
import { CART, mined, newFile, places, rowsIn, shop, TAX } from "./support.ts";

const COUPON = "Fix the discount of an expired coupon\n\nIt was still taken off.";
const GIFT = "\n\ndef wrap_gift():\n    return 1\n";
const expired = CART.replace("return coupon.percent", "return 0 if coupon.expired else coupon.percent");
let repository: TestRepository;
let base: string;
let clones: string;

beforeAll(() => {
  freshCache();
  repository = shop();
  base = repository.git("rev-parse", "HEAD");
  repository.commit(`${COUPON}\n\n* shop/cart.py\n\nSigned-off-by: Test <test@example.com>`, {
    "shop/cart.py": expired + GIFT,
    "CHANGES.md": "Expired coupons give nothing.\n",
    "tests/test_cart.py": "def test_expired():\n    pass\n",
  });
  repository.commit("Fix the expired coupon: discount of an it was still taken off", { "shop/cart.py": CART + GIFT });
  repository.commit("Fix what the note on rates says", { "shop/tax.py": TAX.replace("):\n", "):\n    # By law\n") });
  repository.commit("Fix the tax rate lookup for an unknown country", { "shop/tax.py": TAX.replace("int(", "round(") });
  clones = join(temporaryFolder({ "map.json": JSON.stringify({ "acme/shop": repository.root }) }), "map.json");
});

const history = (...args) => mined(["--repo", repository.root, "--name", "acme/shop", ...args]);

test("a fixing commit becomes a row with the old text, ranks and negatives", async () => {
  const { rows } = await history("--rev", "HEAD~3", "--negatives", "2", "--random-negatives", "9");
  expect(rows).toHaveLength(1);
  const [row] = rows;
  expect(row).toMatchObject({
    repo: "acme/shop",
    base_commit: base,
    problem_statement: COUPON,
    language: "python",
    edit_functions: ["shop/cart.py:Cart.discount"],
    edited_files: ["shop/cart.py"],
    added_text: "Expired coupons give nothing.\ndef test_expired():\n    pass",
    ranked_by: "fast",
    ranked_at: base,
  });
  const text = "shop/cart.py/Cart/discount\nclass Cart:    def discount(self, coupon):\n        return coupon.percent";
  expect(row.positives).toMatchObject([{ text, rank: 1, sketch: expect.stringContaining("discount") }]);
  expect(row.negatives.map(({ rank }) => rank)).toEqual([2, 3]);
  expect(places([...row.negatives, ...row.random_negatives]).sort()).toEqual([
    "shop/cart.py:Cart.total",
    "shop/cart.py:shipping",
    "shop/tax.py:round_cents",
    "shop/tax.py:tax_rate",
  ]);
});

test("the filter drops what the report does not describe; duplicates and comment edits never count", async () => {
  const all = await history("--no-filter", "--pipeline", "bm25");
  expect(all.rows.flatMap(({ positives }) => places(positives))).toEqual([
    "shop/cart.py:Cart.discount",
    "shop/tax.py:round_cents",
  ]);
  expect(all.summary.skipped).toEqual({ "the report is a near-duplicate": 1 });
  expect((await history("--filter", "1")).rows).toHaveLength(1);
  expect((await history("--no-filter", "--limit", "1")).rows).toHaveLength(1);

  const again = await mined(["--from", all.out, "--repos", clones, "--filter", "1"]);
  expect(again.rows).toMatchObject([{ ranked_by: "fast", fix_commit: all.rows[0].fix_commit }]);
  expect(again.rows[0].positives[0].text).toBe(all.rows[0].positives[0].text);
  const scored = await runCli(["eval", all.out, "--repos", clones]);
  expect(scored).toMatchObject({ code: 0, stdout: expect.stringContaining("fast") });
});

test("real issues are labelled from their patch or their list, and keep their own fields", async () => {
  const issue = { repo: "acme/shop", base_commit: base, category: "bug" };
  const patch = `${repository.git("diff", base, "HEAD~3")}\n`;
  const data = newFile();
  const given = [
    { ...issue, instance_id: "a", problem_statement: "Old coupons give a discount", patch },
    { ...issue, instance_id: "b", problem_statement: "Shipping is dear", edit_functions: ["shop/cart.py:shipping"] },
    { ...issue, instance_id: "c", problem_statement: "Only a file is known", gold_files: ["shop/tax.py"] },
    { ...issue, instance_id: "d", problem_statement: "From another history", base_commit: "1".repeat(40), patch },
  ];
  writeFileSync(data, `\ufeff${given.map((row) => JSON.stringify(row)).join("\r\n")}`, "utf16le");
  const { rows, summary } = await mined(["--from", data, "--repos", clones]);
  expect(rows.map((row) => [row.category, row.patch, row.edit_functions, places(row.positives)])).toEqual([
    ["bug", undefined, ["shop/cart.py:shipping"], ["shop/cart.py:shipping"]],
    ["bug", undefined, ["shop/cart.py:Cart.discount"], ["shop/cart.py:Cart.discount"]],
  ]);
  expect(summary.skipped).toEqual({
    "the base commit is not in the clone": 1,
    "the fix edits no existing function": 1,
  });
});

test("a shared snapshot is an ancestor of every base, and a moved function is no negative", async () => {
  const branched = shop();
  branched.git("branch", "old");
  branched.commit("Fix shipping weight for parcels", { "shop/cart.py": CART.replace("* 2", "* 3") });
  branched.commit("Move things", { "shop/cart.py": null, "shop/a bäsket.py": CART });
  branched.commit(COUPON, { "shop/a bäsket.py": expired });
  branched.git("checkout", "-q", "old");
  branched.commit("Add a note", { "NOTE.md": "x" });
  branched.commit("Fix rounding of the amount to cents", { "shop/tax.py": TAX.replace("int(", "round(") });
  branched.git("checkout", "-q", "main");
  branched.git("merge", "-q", "--no-edit", "old");
  const start = branched.git("rev-list", "--max-parents=0", "HEAD");

  const { rows } = await mined(["--repo", branched.root, "--no-filter"]);
  expect(rows.map(({ ranked_at }) => ranked_at)).toEqual([start, start, start]);
  expect(rows[2].positives).toMatchObject([{ place: "shop/a bäsket.py:Cart.discount", rank: null }]);
  expect(places(rows[2].negatives)).not.toContain("shop/cart.py:Cart.discount");

  const exact = await mined(["--repo", branched.root, "--share", "1"]);
  expect(exact.rows.map(({ ranked_at }) => ranked_at)).toEqual(exact.rows.map(({ base_commit }) => base_commit));
  expect(exact.rows[2].positives[0].rank).toBe(1);
});

test("lines added to a function count, and a new function beside it does not", async () => {
  const source = "function a() {\r\n  one();\r\n}\r\n\r\nfunction b() {\r\n  two();\r\n}\r\n";
  const script = createRepository({ "x.js": source });
  const edited = source.replace("function b", "function c() {\r\n  three();\r\n}\r\n\r\nfunction b");
  script.commit("Fix the missing fourth step", { "x.js": edited.replace("two();", "two();\r\n  four();") });
  const { rows } = await mined(["--repo", script.root, "--no-filter"]);
  expect(rows[0].positives).toMatchObject([{ place: "x.js:b", text: "x.js/b\nfunction b() {\n  two();\n}" }]);
});

test("a commit whose files a partial clone lacks costs only its own row", async () => {
  const whole = shop();
  whole.commit(COUPON, { "shop/cart.py": expired, "tests/large.txt": "x\n".repeat(5000) });
  whole.commit("Fix rounding to cents", { "shop/tax.py": TAX.replace("int(", "round(") });
  const { rows } = await mined(["--repo", whole.clone("--bare", "--filter=blob:limit=5k").root]);
  expect(rows).toMatchObject([{ edit_functions: ["shop/tax.py:round_cents"] }]);
});

test("a list leaves out excluded, missing and forked repositories, and a failure costs no other's rows", async () => {
  const other = createRepository({ "a.py": "def parse(date):\n    return date\n" });
  other.commit("Fix parse of an empty date", { "a.py": "def parse(date):\n    return date or None\n" });
  const mapping = { "acme/shop": repository.root, "acme/fork": repository.clone().root, "acme/dates": "./no/where" };
  const folder = temporaryFolder({
    "list.txt": "\ufeff# All\r\nacme/shop\r\nacme/dates # late\r\nacme/fork\r\nacme/gone\r\nacme/secret\r\n",
    "not.txt": "ACME/secret\n",
    "repos.json": JSON.stringify(mapping),
  });
  const args = ["mine", "--list", "list.txt", "--exclude-repos", "not.txt", "--repos", ".", "--no-clone", "--json"];
  const run = (...more) => runCli([...args, "--out", "all.jsonl", ...more], { cwd: folder });
  expect((await run()).stderr).toMatch(/Could not mine acme\/dates; the others are saved/);
  expect(existsSync(join(folder, "all.jsonl"))).toBe(false);
  expect((await run("--negatives", "3")).stderr).toMatch(/differs in negatives/);

  writeFileSync(join(folder, "repos.json"), JSON.stringify({ ...mapping, "acme/dates": other.root }));
  const summary = JSON.parse((await run()).stdout);
  expect(summary).toMatchObject({ resumed: 1, skipped: { "acme/gone has no clone": 1, "acme/secret is excluded": 1 } });
  expect(rowsIn(join(folder, "all.jsonl")).map(({ repo }) => repo)).toEqual(["acme/shop", "acme/shop", "acme/dates"]);
  expect(existsSync(join(folder, "all.jsonl.parts"))).toBe(false);
});

test.each([
  ["shop", "shop", "shop"],
  ["shop", ".", "shop"],
  ["acme+shop/repo", "acme+shop/repo", "acme/shop"],
])("what mine took from %s, eval finds in %s, as %s", async (path, where, name) => {
  const folder = temporaryFolder();
  repository.git("clone", "--quiet", ".", join(folder, path));
  const { out, rows } = await mined(["--repo", join(folder, path)]);
  expect(rows[0].repo).toBe(name);
  const { stdout } = await runCli(["eval", out, "--no-clone"], { cwd: join(folder, where) });
  expect(stdout).toContain("Issues scored: 2.");
});

test("a private key in an edited function reaches no row", async () => {
  const key = `-----BEGIN PRIVATE KEY-----\n${"TOPSECRET".repeat(7)}\n-----END PRIVATE KEY-----`;
  const signer = (value) => `def sign(text):\n    key = """\n${key}\n"""\n    return ${value}\n`;
  const keyed = createRepository({ "sign.py": signer(1) });
  const base_commit = keyed.git("rev-parse", "HEAD");
  keyed.commit("Fix how sign treats the text", { "sign.py": signer(2) });
  const issue = { instance_id: "a", repo: "o/n", base_commit, problem_statement: "sign fails" };
  const cwd = temporaryFolder({
    "issues.jsonl": JSON.stringify({ ...issue, edit_functions: ["sign.py:sign"] }),
    "repos.json": JSON.stringify({ "o/n": keyed.root }),
  });
  for (const source of [
    ["--repo", keyed.root],
    ["--from", join(cwd, "issues.jsonl"), "--repos", cwd],
  ]) {
    const { rows } = await mined(source);
    expect(rows[0].positives[0].text).toContain("return 1");
    expect(JSON.stringify(rows)).not.toContain("TOPSECRET");
  }
});

test("a folder gets a file for each repository", async () => {
  const out = `${newFile("mined")}/`;
  const { stdout } = await runCli(["mine", "--repo", repository.root, "--name", "acme/shop", "--out", out]);
  expect(stdout).toMatch(/^Wrote 2 rows of 1 repository to /);
  expect(readdirSync(out)).toEqual(["acme+shop.jsonl", "run.json"]);
});

test.each([
  [["--out", "mine.jsonl"], /mine.jsonl exists/],
  [["--out", "."], /holds files that mine did not write/],
  [["--out", "new.jsonl", "--repo", "."], /no git history/],
  [["--out", "new.jsonl", "--list", "mine.jsonl"], /line 1 is not valid JSON/],
  [["--out", "new.jsonl", "--list", "bad.txt"], /line 2 names no repository/],
  [["--out", "new.jsonl", "--from", "mine.jsonl", "--github"], /cannot be used with/],
])("%j is refused in one line, and nothing is lost or left", async (args, message) => {
  const cwd = temporaryFolder({ "mine.jsonl": "precious", "bad.txt": "a/b\nnot a name" });
  const { code, stderr } = await runCli(["mine", ...args], { cwd });
  expect([code, stderr.trimEnd().split("\n")]).toEqual([2, [expect.stringMatching(message)]]);
  expect(readFileSync(join(cwd, "mine.jsonl"), "utf8")).toBe("precious");
  expect(readdirSync(cwd)).toEqual(["bad.txt", "mine.jsonl"]);
});

test("a history without fixes writes nothing", async () => {
  const cwd = temporaryFolder();
  const { stderr } = await runCli(["mine", "--repo", shop().root, "--out", "x.jsonl"], { cwd });
  expect(stderr).toMatch(/Found nothing to mine/);
  expect(readdirSync(cwd)).toEqual([]);
});
