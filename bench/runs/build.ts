// Breaks real projects, runs their tests, and stores the logs and the coverage. An interrupted build goes on.
import { execSync } from "node:child_process";
import { basename, dirname } from "node:path";
import { remember } from "../../src/base/memo.ts";
import { subjectOf } from "../../src/evidence/signals/similar-tests.ts";
import { readDataset } from "../../src/lab/dataset/instance.ts";
import { Clone } from "./clone.ts";
import { fixes, issues } from "./fixes.ts";
import { mutations } from "./mutations.ts";
import type { Project, Settings } from "./projects.ts";
import { type Outcome, runTests, type Selection } from "./runners.ts";
import { type Break, type Kind, type Run, StoredRuns } from "./stored.ts";

/** A project gives up on a kind after this many tries for each run that is wanted. */
const TRIES_PER_RUN = 3;

/** `test_rates.py`, `rates.test.js` and `rates/index.js` are all about rates. */
function subject(path: string): string {
  const stem = basename(path).split(".")[0]!;
  return subjectOf(stem === "index" ? basename(dirname(path)) : stem);
}

function testFilesFor(project: Project, clone: Clone, { commit, tests, broken }: Break): string[] {
  const all = [...new Set([...clone.paths(commit), ...Object.keys(tests)])].filter((path) => project.tests.test(path));
  if (project.wholeSuite) return all;
  const subjects = Object.keys(broken).map(subject);
  return all.filter((path) => path in tests || subjects.includes(subject(path)));
}

/** Gives the run of a break, or nothing if no test catches it. */
function tester(project: Project, clone: Clone, sandbox: readonly string[]) {
  const baselines = new Map<string, Outcome>();
  return (fault: Break): Run | undefined => {
    const files = testFilesFor(project, clone, fault);
    if (files.length === 0) return undefined;
    const run = (selection: Omit<Selection, "files">) => runTests(project, sandbox, { files, ...selection });
    clone.checkOut(fault.commit, { ...fault.tests, ...fault.mended });
    if (project.prepare) execSync(project.prepare, { cwd: clone.root, stdio: "ignore" });
    const sameTree = fault.kind === "mutation" ? fault.commit : fault.id;
    const baseline = remember(baselines, `${sameTree} ${files}`, () => run({}));
    if (!baseline.passed && baseline.failed.length === 0) return undefined;

    clone.write(fault.broken);
    // What fails on this machine even without the fault is left out.
    const { log, failed } = run({ skipped: baseline.failed });
    if (failed.length === 0) return undefined;
    const { coverage } = run({ only: failed[0], withCoverage: true });
    const rest = coverage ? run({ skipped: [...baseline.failed, ...failed], withCoverage: true }) : undefined;
    return { ...fault, log, coverage, passing: rest?.passed ? rest.coverage : undefined };
  };
}

export async function build(data: string, settings: Settings, projects: readonly Project[]): Promise<void> {
  const instances = (await Promise.all(settings.issues.map(readDataset))).flat();
  for (const project of projects) {
    const clone = new Clone(project.clone, project.checkout);
    const stored = new StoredRuns(data, project);
    const test = tester(project, clone, settings.sandbox);
    const tries = { mutation: 0, revert: 0, regression: 0, issue: 0 };
    const isWanted = (kind: Kind) =>
      stored.count(kind) < project.quotas[kind] && tries[kind] < TRIES_PER_RUN * project.quotas[kind];

    const collect = async (kinds: readonly Kind[], faults: AsyncIterable<Break>) => {
      if (!kinds.some(isWanted)) return;
      for await (const fault of faults) {
        if (!kinds.some(isWanted)) return;
        // One fix gives one run, also where it has an issue.
        const hasIssue = fault.kind !== "issue" && stored.wasTried(fault.id.replace(fault.kind, "issue"));
        if (hasIssue || !isWanted(fault.kind)) continue;
        tries[fault.kind]++;
        if (stored.wasTried(fault.id)) continue;
        const run = test(fault);
        stored.save(fault.id, run);
        console.error(`${project.name} ${fault.id}: ${run ? "caught" : "not caught"}`);
      }
    };
    await collect(["issue"], issues(project, clone, instances));
    await collect(["regression", "revert"], fixes(project, clone));
    await collect(["mutation"], mutations(project, clone));
  }
}
