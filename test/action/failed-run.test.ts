import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WITHDRAWN } from "../../src/action/comment-text.ts";
import { LOGS, PROJECT } from "../runs/logs.ts";
import { runCli } from "../support/cli.ts";
import { mockGitHub } from "../support/github.ts";
import { createRepository, freshCache, temporaryFolder } from "../support/repositories.ts";

const PRICES = "py/shop/prices.py";
const JOB_LOG =
  `##[group]Run pip install refund\n##[endgroup]\nValueError in refund()\n##[group]Run pytest\n##[endgroup]\n${LOGS[0].text}
##[error]Process completed with exit code 1.\nPost job cleanup.`.replace(/^/gm, "2026-03-01T10:00:00.1234567Z ");

test("answers a failed run on its pull request from a fork, and withdraws that when a run passes", async () => {
  freshCache();
  const project = createRepository({ [PRICES]: PROJECT[PRICES].replace("grams // 500", "-(-grams // 500)") });
  const base = project.commit("Add tests", { "py/tests/test_checkout.py": PROJECT["py/tests/test_checkout.py"] });
  const culprit = project.commit("Simplify the arithmetic", { [PRICES]: PROJECT[PRICES] });
  const head = project.commit("Add labels", { "py/shop/labels.py": "def label(name):\n    return name.upper()\n" });
  project.git("reset", "--hard", base);
  const pull = { number: 7, head: { sha: head }, base: { sha: base } };
  const github = await mockGitHub({}, [], {
    "/pulls": (query) => (query.get("head") === "fork:tidy&up" ? [pull] : []),
    "/actions/runs/5/jobs": {
      jobs: [
        { id: 1, conclusion: "success" },
        { id: 2, conclusion: "failure" },
      ],
    },
    "/actions/jobs/2/logs": JOB_LOG,
  });
  async function outcomeOf(fields) {
    const source = { head_sha: head, head_branch: "tidy&up", head_repository: { owner: { login: "fork" } } };
    const run = { id: 5, event: "pull_request", conclusion: "failure", ...source, ...fields };
    const files = temporaryFolder({ event: JSON.stringify({ workflow_run: run }), output: "" });
    const paths = { GITHUB_EVENT_PATH: join(files, "event"), GITHUB_OUTPUT: join(files, "output") };
    const env = { ...github.env, ...paths, GITHUB_REPOSITORY: "acme/shop" };
    await runCli(["action", "--min-confidence", "0.5", "--author", "github-actions[bot]"], { cwd: project.root, env });
    return /^outcome=(.*)/m.exec(readFileSync(join(files, "output"), "utf8"))?.[1];
  }

  expect(await outcomeOf({ head_sha: culprit }), "a newer commit has been pushed since").toBe("indexed");
  expect(await outcomeOf({})).toBe("posted");
  const [{ body }] = github.comments;
  expect(body).toContain(`1. **\`round_up\`** in [\`${PRICES}:6\`](${github.url}/acme/shop/blob/${head}/`);
  expect(body).toContain(`(${github.url}/acme/shop/commit/${culprit})** Simplify the arithmetic`);
  expect(await outcomeOf({ conclusion: "success" })).toBe("withdrawn");
  expect(github.comments[0].body).toContain(WITHDRAWN);
  expect(github.writes).toEqual(["POST /issues/7/comments", "PATCH /issues/comments/1"]);
});
