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
const exampleInputs = readYaml("examples/workflow.yml").jobs.answer.steps.at(-1).with;

/** What a runner downloads: no .git, no dist and no node_modules. */
function download() {
  const listing = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  const paths = listing.toString().split("\0");
  const present = paths.filter((path) => path !== "" && existsSync(join(ROOT, path)));
  return temporaryFolder(Object.fromEntries(present.map((path) => [path, readFileSync(join(ROOT, path))])));
}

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
  const toSave = [];
  for (const step of action.runs.steps) {
    if (step.uses?.startsWith("actions/cache@")) {
      const [key, path] = [fill(step.with.key), fill(step.with.path)];
      context[`steps.${step.id}.outputs.cache-hit`] = String(caches.has(key));
      if (caches.has(key)) cpSync(caches.get(key), path, { recursive: true, verbatimSymlinks: true });
      else toSave.push([key, path]);
    }
    if (!step.run || (step.if && context[step.if.replace(" != 'true'", "")] === "true")) continue;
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
  for (const [key, path] of toSave) {
    cpSync(path, caches.set(key, temporaryFolder()).get(key), { recursive: true, verbatimSymlinks: true });
  }
  rmSync(join(temp, "wherefix"), { recursive: true });
  return { ran, ...Object.fromEntries(Object.entries(action.outputs).map(([name, { value }]) => [name, fill(value)])) };
}

test.runIf(HAS_BASH)(
  "the Action builds itself, answers, and then runs from its caches",
  { timeout: 400_000 },
  async () => {
    const workspace = createProject();
    const issue = { number: 7, title: '"; touch marker; $(touch marker)', body: REPORT };
    const github = await mockGitHub({ 7: issue, 8: { title: "`print_label` drops the address" } });
    const temp = temporaryFolder({ "event.json": JSON.stringify({ issue }) });
    const env = {
      ...github.env,
      GITHUB_TOKEN: "",
      GITHUB_ACTION_PATH: download(),
      GITHUB_EVENT_PATH: join(temp, "event.json"),
      GITHUB_REPOSITORY: "acme/shop",
      npm_config_prefer_offline: "true",
    };
    const job = { temp, caches: new Map(), workspace, env, inputs: { ...exampleInputs, "min-confidence": 0 } };

    const first = await runJob(job);
    expect(first).toMatchObject({ outcome: "posted", "comment-url": `${github.url}/c/1` });
    expect(first.ran).toContain("Build the program");
    expect(github.comments[0].body).toContain("1. **`RateTable.band`**");
    expect(workspace.git("status", "--porcelain")).toBe("");

    writeFiles(temp, { "event.json": "{}" });
    const second = await runJob({ ...job, inputs: { ...job.inputs, issue: 8 } });
    expect(second.outcome).toBe("updated");
    expect(second.ran).not.toContain("Build the program");
  },
);

test("no expression is pasted into a script", () => {
  for (const { run = "" } of action.runs.steps) expect(run).not.toContain("${{");
});

test("the manual lists the inputs, and the example uses only those", () => {
  const documented = [...page("github.md").matchAll(/^\| `([\w-]+)` +\|[^|\n]+\|[^|\n]+\|$/gm)].map(([, name]) => name);
  expect(documented).toEqual(Object.keys(action.inputs));
  expect(documented).toEqual(expect.arrayContaining(Object.keys(exampleInputs)));
});
