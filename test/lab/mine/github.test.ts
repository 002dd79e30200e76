import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { runCli, startCli } from "../../support/cli.ts";
import { freshCache, type TestRepository } from "../../support/repositories.ts";
import { serve } from "../../support/server.ts";
import { CART, mined, newFile, shop, TAX } from "./support.ts";

const ISSUES = {
  1: { title: "The cart's total ignores quantity", body: "Two items cost as much as one." },
  2: { title: "No tax rate for my country", body: null },
  3: { title: "Shipping by weight and the coupon discount are off", body: "Both." },
  4: { title: "A pull request", pull_request: {} },
};
const pulls = [];
const bases = {};
let repository: TestRepository;

beforeAll(() => {
  freshCache();
  repository = shop();
  let cart = CART;
  const editCart = (from, to) => {
    cart = cart.replace(from, to);
    return { "shop/cart.py": cart };
  };
  const testFile = (number) => ({ [`tests/test_${number}.py`]: "def test_it():\n    pass\n" });
  const head = () => repository.git("rev-parse", "HEAD");
  const merged = (number, body, commits = []) =>
    pulls.unshift({
      number,
      title: "A change",
      body,
      merged_at: "2024-01-01T00:00:00Z",
      merge_commit_sha: head(),
      commits,
    });

  bases[11] = head();
  repository.commit("Count items (#11)", { ...editCart("item.price", "item.price * item.count"), ...testFile(11) });
  merged(11, "<!-- Write: Fixes #2 -->\r\nCloses https://github.com/Acme/shop/issues/1 and fixes other/shop#2");

  repository.git("checkout", "-qb", "topic");
  repository.commit("Default the rate\n\nResolves #2", { "shop/tax.py": TAX.replace("[country]", ".get(country)") });
  repository.commit("Test it", testFile(12));
  repository.git("checkout", "-q", "main");
  bases[12] = repository.commit("No test (#13)", editCart("sum(", "fsum("));
  merged(13, "Fixes #1");
  repository.git("merge", "-q", "--no-ff", "-m", "Merge pull request #12 from topic", "topic");
  merged(12, null);

  bases[14] = head();
  repository.commit("Weigh", editCart("* 2", "* 3"));
  repository.commit("Discount", { ...editCart("coupon.percent", "coupon.share"), ...testFile(14) });
  merged(14, "fixed acme/shop#3", ["Weigh", "Discount"]);

  repository.commit("Again (#15)", { ...editCart("* 3", "* 4"), ...testFile(15) });
  merged(15, "Closes #4, closes #99");
  merged(16, "Fixes #1");
  pulls[0].merge_commit_sha = "1".repeat(40);
  merged(17, "Fixes #1");
  pulls[0].merged_at = null;
});

/** Two to a page, linked by the repository's id as GitHub does. `meddle` may answer in its place. */
async function mockGitHub(meddle = (_path, _response) => false) {
  const asked = [];
  const url = await serve((request, response) => {
    const answer = (status, body, headers = {}) => response.writeHead(status, headers).end(JSON.stringify(body));
    const { pathname, searchParams } = new URL(request.url, url);
    const path = pathname.replace(/^\/repos\/acme\/shop|^\/repositories\/7/, "");
    const page = Number(searchParams.get("page") ?? 1);
    const question = path === "/pulls" ? `page ${page}` : path;
    asked.push(question);
    if (request.headers.authorization !== "Bearer s3cret") return answer(401, {});
    if (meddle(question, response)) return;
    const [, kind, number] = path.split("/");
    if (path === "/pulls" && searchParams.get("state") === "closed") {
      const link = `<${url}/repositories/7/pulls?state=closed&page=${page + 1}>; rel="next"`;
      return answer(200, pulls.slice(2 * page - 2, 2 * page), 2 * page < pulls.length ? { link } : {});
    }
    const commits = pulls.find((pull) => pull.number === Number(number))?.commits;
    const found = {
      undefined: {},
      issues: ISSUES[number],
      pulls: commits?.map((message) => ({ commit: { message } })),
    }[kind];
    return answer(found ? 200 : 404, found ?? {});
  });
  return { asked, env: { GITHUB_API_URL: url, GITHUB_TOKEN: "s3cret" } };
}

const args = () => ["--github", "--repo", repository.root, "--name", "acme/shop"];

test("squashed, merged and rebased pull requests give their issue's text, through limits and failures", async () => {
  const troubles = {
    "page 2": [403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1" }],
    "page 3": [502, {}],
    "/issues/1": [429, { "retry-after": "0" }],
  };
  const { env } = await mockGitHub((path, response) => {
    const trouble = troubles[path];
    delete troubles[path];
    return trouble && response.writeHead(...trouble).end();
  });
  const { rows, summary, stderr } = await mined(args(), { env });
  expect(rows.map((row) => [row.pull_request, row.base_commit, row.problem_statement, row.edit_functions])).toEqual([
    [11, bases[11], `${ISSUES[1].title}\n${ISSUES[1].body}`, ["shop/cart.py:Cart.total"]],
    [12, bases[12], `${ISSUES[2].title}\n`, ["shop/tax.py:tax_rate"]],
    [14, bases[14], `${ISSUES[3].title}\nBoth.`, ["shop/cart.py:Cart.discount", "shop/cart.py:shipping"]],
  ]);
  expect(summary.skipped).toEqual({
    "the pull request is not in this history": 1,
    "the pull request closes no issue": 1,
    "the pull request touches no test": 1,
  });
  expect(troubles).toEqual({});
  expect(stderr).toMatch(/rate limit/);
});

test("a killed run resumes without asking twice, and writes what an unbroken one does", async () => {
  let child: ChildProcess | undefined;
  const { env, asked } = await mockGitHub((path) => path === "/issues/1" && child?.kill("SIGKILL"));
  const out = newFile();
  child = startCli(["mine", ...args(), "--out", out], { env });
  await once(child, "close");
  child = undefined;
  expect(existsSync(out)).toBe(false);

  asked.length = 0;
  await mined(args(), { env, out });
  expect(asked).toEqual(["", "/issues/1"]);
  expect(readdirSync(dirname(out))).toEqual(["out.jsonl"]);
  expect(readFileSync(out, "utf8")).toBe(readFileSync((await mined(args(), { env })).out, "utf8"));
});

test("a limit ends the paging, and a refused token is an error that does not show it", async () => {
  const { env, asked } = await mockGitHub();
  expect((await mined([...args(), "--limit", "1"], { env })).rows).toMatchObject([{ pull_request: 14, issues: [3] }]);
  expect(asked).not.toContain("page 3");
  const { stderr } = await runCli(["mine", ...args(), "--out", newFile()], { env: { ...env, GITHUB_TOKEN: "wr0ng" } });
  expect(stderr).toMatch(/answered 401/);
  expect(stderr).not.toContain("wr0ng");
});
