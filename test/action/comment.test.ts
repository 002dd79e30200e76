import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { commentText, WITHDRAWN } from "../../src/action/comment-text.ts";
import { MAX_COMMENT_LENGTH } from "../../src/github/comment.ts";
import { COMMENT_MARKER } from "../../src/github/issue.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { runCli } from "../support/cli.ts";
import { mockGitHub } from "../support/github.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";

beforeEach(() => void freshCache());

async function setUp(comments = []) {
  const project = createProject();
  const issue = { title: "Wrong band", body: REPORT };
  const github = await mockGitHub({ 7: issue }, comments);
  async function run({
    threshold = "0",
    author = "github-actions[bot]",
    event = { issue: { number: 7 } },
    env = {},
  } = {}) {
    const files = temporaryFolder({ event: JSON.stringify(event), output: "", summary: "" });
    const result = await runCli(["action", "--min-confidence", threshold, "--author", author], {
      cwd: project.root,
      env: {
        ...github.env,
        GITHUB_REPOSITORY: "acme/shop",
        GITHUB_EVENT_PATH: join(files, "event"),
        GITHUB_OUTPUT: join(files, "output"),
        GITHUB_STEP_SUMMARY: join(files, "summary"),
        ...env,
      },
    });
    const lines = readFileSync(join(files, "output"), "utf8").split("\n").filter(Boolean);
    const outputs = Object.fromEntries(lines.map((line) => line.split("=")));
    return { ...result, ...outputs, summary: readFileSync(join(files, "summary"), "utf8") };
  }
  return { project, issue, github, run };
}

test("posts once with permalinks to the commit, and then edits that comment", async () => {
  const { project, issue, github, run } = await setUp();
  project.write({ "src/rates.py": "# An earlier step left this.\n" });
  expect(await run()).toMatchObject({ outcome: "posted", path: "src/rates.py", line: "7" });
  const link = `${github.url}/acme/shop/blob/${project.git("rev-parse", "HEAD")}/src/rates.py#L7`;
  expect(github.comments[0].body).toContain(`1. **\`RateTable.band\`** in [\`src/rates.py:7\`](${link})`);
  expect((await run()).outcome).toBe("unchanged");

  Object.assign(issue, { title: "`print_label` drops the address", body: null });
  expect((await run()).outcome).toBe("updated");
  expect(github.comments[0].body).toContain("1. **`print_label`**");
  expect(github.writes).toEqual(["POST /issues/7/comments", "PATCH /issues/comments/1"]);
});

test("answers with a place that is no function", async () => {
  const { project, issue, github, run } = await setUp();
  project.commit("Add a theme", { "theme.css": ".tooltip {\n  color: black;\n}\n" });
  Object.assign(issue, { title: "The tooltip's color in theme.css is unreadable", body: "" });
  expect(await run()).toMatchObject({ outcome: "posted", path: "theme.css" });
  expect(github.comments[0].body).toContain("1. rule **`.tooltip`** in [`theme.css:");
});

test("stays silent below the threshold, and withdraws what it no longer believes", async () => {
  const { github, run } = await setUp();
  expect(await run({ threshold: "1" })).toMatchObject({
    outcome: "silent",
    summary: expect.stringContaining("RateTable"),
  });
  expect(github.writes).toEqual([]);
  await run();
  expect((await run({ threshold: "1" })).outcome).toBe("withdrawn");
  expect(github.comments.map(({ body }) => body)).toEqual([`${COMMENT_MARKER}\n${WITHDRAWN}`]);
  expect((await run()).outcome).toBe("updated");
});

test("reads people's comments, and edits none that only looks like its own", async () => {
  const others = [
    { id: 1, body: `${COMMENT_MARKER} mine`, user: { login: "visitor", type: "User" } },
    { id: 2, body: `${COMMENT_MARKER} mine`, user: { login: "other[bot]", type: "Bot" } },
    { id: 3, body: `Stale. ${COMMENT_MARKER}`, user: { login: "github-actions[bot]", type: "Bot" } },
    { id: 4, body: REPORT, user: null },
  ];
  const { issue, github, run } = await setUp(structuredClone(others));
  Object.assign(issue, { title: "Help", body: "" });
  await run();
  expect((await run()).outcome).toBe("unchanged");
  expect(github.comments).toEqual([
    ...others,
    expect.objectContaining({ body: expect.stringContaining("1. **`RateTable.band`") }),
  ]);
});

test("keeps the issue's words out of the log, and inert in the comment", async () => {
  const { project, issue, github, run } = await setUp();
  const message = "no band for @acme/team in #12 <b>see</b> [this](target)";
  project.commit(`Report ${message}`, { "src/check.py": `def check():\n    raise ValueError("${message}")\n` });
  issue.body = `::error::oops\n\nValueError: ${message}`;
  const { stdout, stderr } = await run();
  expect(stdout + stderr).toMatch(/^Issue 7: posted \(confidence [\d.]+, threshold 0\)\.\n$/);
  const { body } = github.comments[0];
  expect(body).toContain("@acme/team");
  expect(body.replace(/```[\s\S]*?```|`[^`\n]*`/g, "")).not.toMatch(/@|#12|<b>|\(target\)/);
});

test("an issue without text is no failure", async () => {
  const { issue, run } = await setUp();
  Object.assign(issue, { title: " ", body: null });
  expect(await run()).toMatchObject({ code: 0, outcome: "silent" });
});

test.each([
  ["a push", {}],
  ["a pull request", { issue: { number: 7, pull_request: {} } }],
  ["a closed issue", { issue: { number: 7, state: "closed" } }],
  ["its own comment", { issue: { number: 7 }, comment: { body: COMMENT_MARKER } }],
])("only indexes for %s", async (_name, event) => {
  const { github, run } = await setUp();
  expect(await run({ event })).toMatchObject({ code: 0, outcome: "indexed" });
  expect(github.writes).toEqual([]);
});

test.each([
  [{ threshold: "50" }, 2, /from 0 to 1/],
  [{ author: "somebody" }, 2, /Set the author input to github-actions\[bot\]/],
  [{ env: { GITHUB_EVENT_PATH: "" } }, 2, /GITHUB_EVENT_PATH is not set/],
  [{ env: { GITHUB_TOKEN: "expired" } }, 1, /401.*GITHUB_TOKEN/],
])("explains %j", async (options, code, message) => {
  expect(await (await setUp()).run(options)).toMatchObject({ code, stderr: expect.stringMatching(message) });
});

test("a long list is cut to what GitHub accepts", () => {
  const files = Array.from({ length: 2000 }, (_, n) => ({
    path: `src/${n}.py`,
    score: 1,
    confidence: 0.5,
    evidence: [],
  }));
  const text = commentText(
    { commit: "abc", places: [], classes: [], files, tests: [] },
    "https://example.com/a/b",
    2000,
  );
  expect(text.length).toBeLessThan(MAX_COMMENT_LENGTH);
  expect(text).toContain("src/100.py");
});
