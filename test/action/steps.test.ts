import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { createProject, REPORT } from "../cli/project.ts";
import { mockGitHub } from "../support/github.ts";
import { page } from "../support/manual.ts";
import { temporaryFolder, writeFiles } from "../support/repositories.ts";
import { HAS_BASH } from "../support/systems.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const readYaml = (path) => parse(readFileSync(join(ROOT, path), "utf8"));
const action = readYaml("action.yml");
const example = readYaml("examples/workflow.yml");
const exampleInputs = example.jobs.answer.steps.at(-1).with;

/** What a runner downloads: no .git, no dist and no node_modules. */
function download() {
  const listing = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  const paths = listing.toString().split("\0");
  const present = paths.filter((path) => path !== "" && existsSync(join(ROOT, path)));
  return temporaryFolder(Object.fromEntries(present.map((path) => [path, readFileSync(join(ROOT, path))])));
}

const copy = (from, to) => cpSync(from, to, { recursive: true, verbatimSymlinks: true });

/** Plays a runner: it runs the shell steps, and keeps what actions/cache would in `caches`. */
async function runJob({ temp, caches, workspace, env, inputs }) {
  const context = {
    "runner.temp": temp,
    "runner.os": process.platform,
    "runner.arch": process.arch,
    "github.sha": workspace.git("rev-parse", "HEAD"),
    "github.token": "s3cret",
  };
  const fill = (text) => String(text).replace(/\$\{\{ (\S+) \}\}/g, (_, name) => context[name] ?? expect.fail(name));
  for (const [name, input] of Object.entries(action.inputs))
    context[`inputs.${name}`] = fill(inputs[name] ?? input.default);
  const ran = [];
  const holds = (condition) => {
    const [name, operator] = condition.split(" ");
    return (context[name] === "true") === (operator === "==");
  };
  for (const step of action.runs.steps) {
    if (step.if && !step.if.split(" && ").every(holds)) continue;
    if (step.uses?.startsWith("actions/cache/restore@")) {
      const [key, path] = [fill(step.with.key), fill(step.with.path)];
      context[`steps.${step.id}.outputs.cache-primary-key`] = key;
      context[`steps.${step.id}.outputs.cache-hit`] = String(caches.has(key));
      if (caches.has(key)) copy(caches.get(key), path);
    } else if (step.uses?.startsWith("actions/cache/save@")) {
      expect(env.GITHUB_EVENT_NAME, "GitHub refuses to save for an issue").not.toMatch(/^issue/);
      const key = fill(step.with.key);
      copy(fill(step.with.path), caches.set(key, temporaryFolder()).get(key));
    }
    if (!step.run) continue;
    const output = join(temporaryFolder({ output: "" }), "output");
    const own = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, fill(value)]));
    await promisify(execFile)("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", step.run], {
      cwd: workspace.root,
      env: { ...process.env, ...env, RUNNER_TEMP: temp, GITHUB_OUTPUT: output, GITHUB_STEP_SUMMARY: "", ...own },
    });
    ran.push(step.name);
    for (const [, name, value] of readFileSync(output, "utf8").matchAll(/^([\w-]+)=(.*)$/gm)) {
      context[`steps.${step.id}.outputs.${name}`] = value;
    }
  }
  rmSync(join(temp, "wherefix"), { recursive: true });
  const output = (name) => context[action.outputs[name].value.split(" ")[1]];
  return { ran, ...Object.fromEntries(Object.keys(action.outputs).map((name) => [name, output(name)])) };
}

test.runIf(HAS_BASH)(
  "the Action builds itself on a push, and answers issues from the caches that it saved",
  { timeout: 400_000 },
  async () => {
    const workspace = createProject();
    const issue = { number: 7, title: '"; touch marker; $(touch marker)', body: REPORT };
    const github = await mockGitHub({ 7: issue, 8: { title: "`print_label` drops the address" } });
    const temp = temporaryFolder({ "event.json": "{}" });
    const env = {
      ...github.env,
      GITHUB_TOKEN: "",
      GITHUB_ACTION_PATH: download(),
      GITHUB_EVENT_PATH: join(temp, "event.json"),
      GITHUB_EVENT_NAME: "issues",
      GITHUB_REPOSITORY: "acme/shop",
      npm_config_prefer_offline: "true",
    };
    const job = { temp, caches: new Map(), workspace, env, inputs: { ...exampleInputs, "min-confidence": 0 } };

    const push = await runJob({ ...job, env: { ...env, GITHUB_EVENT_NAME: "push" } });
    expect([push.outcome, job.caches.size]).toEqual(["indexed", 2]);
    expect(push.ran).toContain("Build the program");

    writeFiles(temp, { "event.json": JSON.stringify({ issue }) });
    const first = await runJob(job);
    expect(first).toMatchObject({ outcome: "posted", "comment-url": `${github.url}/c/1` });
    expect(first.ran).not.toContain("Build the program");
    expect(github.comments[0].body).toContain("1. **`RateTable.band`**");
    expect(workspace.git("status", "--porcelain")).toBe("");

    writeFiles(temp, { "event.json": "{}" });
    const second = await runJob({ ...job, inputs: { ...job.inputs, issue: 8 } });
    expect(second.outcome).toBe("updated");
  },
);

test("the example has the triggers that may save a cache", () => {
  expect(Object.keys(example.on)).toEqual(expect.arrayContaining(["push", "schedule"]));
});

test("no expression is pasted into a script", () => {
  for (const { run = "" } of action.runs.steps) expect(run).not.toContain("${{");
});

test("the manual lists the inputs, and the example uses only those", () => {
  const documented = [...page("guide/ci.md").matchAll(/^\| `([\w-]+)` +\|[^|\n]+\|[^|\n]+\|$/gm)].map(
    ([, name]) => name,
  );
  expect(documented).toEqual(Object.keys(action.inputs));
  expect(documented).toEqual(expect.arrayContaining(Object.keys(exampleInputs)));
});
