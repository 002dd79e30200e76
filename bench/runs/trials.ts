// The questions that are asked about each stored run, and about real reports of regressions.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { leadsIn } from "../../src/evidence/runs/leads.ts";
import { folderName, locateClones } from "../../src/lab/dataset/clones.ts";
import { readDataset } from "../../src/lab/dataset/instance.ts";
import type { FunctionLabel } from "../../src/lab/dataset/marks.ts";
import { labelInOrder } from "../../src/lab/evaluate/gold.ts";
import type { QueryOptions } from "../../src/options/options.ts";
import { readReport } from "../../src/report/read.ts";
import { openRepository } from "../../src/repository/open.ts";
import { hashText } from "../../src/text/hash.ts";
import { Clone, WINDOW } from "./clone.ts";
import { editsBetween, faultyFunctions } from "./edits.ts";
import type { Project, Settings, Split } from "./projects.ts";
import { type Scene, sceneOf } from "./scenes.ts";
import { type Kind, type Run, StoredRuns } from "./stored.ts";

export type Input =
  | "log"
  | "log, edits"
  | "log, unrelated edits"
  | "log, since"
  | "log, wrong since"
  | "log, coverage"
  | "log, failing coverage"
  | "issue"
  | "issue, unrelated edits"
  | "issue, log"
  | "issue, since"
  | "issue, coverage"
  | "issue, failing coverage"
  | "regression report";

/** The repository stands as the trial needs it only until the next one is taken. */
export interface Trial {
  readonly project: string;
  readonly id: string;
  readonly kind: Kind;
  readonly input: Input;
  readonly root: string;
  readonly report: string;
  readonly options: QueryOptions;
  readonly functions: readonly FunctionLabel[];
  /** By path, the lines that the fix edits. */
  readonly lines?: Readonly<Record<string, readonly number[]>>;
  readonly culprit?: string;
}

/** One run in this many is also asked about with changes that are not to blame, so that they do not count as proof. */
const MISLEADING = 10;
const MAX_REPORTS_PER_PROJECT = 8;

async function storedScene(folder: string, project: Project, clone: Clone, run: Run): Promise<Scene> {
  const file = join(folder, `${run.id}.json`);
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(await sceneOf(project, clone, run)));
  return JSON.parse(readFileSync(file, "utf8"));
}

function faultyLines({ broken, mended }: Run): Trial["lines"] {
  const linesOf = (path: string) =>
    editsBetween(broken[path]!, mended[path]!).flatMap(({ at, removed }) =>
      removed === 0 ? [at, at + 1] : Array.from({ length: removed }, (_, i) => at + i + 1),
    );
  return Object.fromEntries(Object.keys(broken).map((path) => [path, linesOf(path)]));
}

async function* runTrials(data: string, project: Project): AsyncGenerator<Trial> {
  const folder = join(data, "scenes", folderName(project.name));
  mkdirSync(folder, { recursive: true });
  const clone = new Clone(project.clone, join(folder, "checkout"));
  for (const run of new StoredRuns(data, project).all()) {
    const { id, kind, log, issue, coverage, passing } = run;
    const { broken, culprit, beforeEdits, beforeOtherEdits } = await storedScene(folder, project, clone, run);
    const answer = { functions: await faultyFunctions(run), lines: faultyLines(run), culprit };
    const trial = (input: Input, report: string, options: QueryOptions = {}): Trial => {
      return { project: project.name, id, kind, input, root: clone.root, report, options, ...answer };
    };
    // Go writes a profile without blocks when a test panics.
    const failing = coverage?.trim().includes("\n") ? { coverageText: coverage } : undefined;
    const both = failing && { ...failing, coveragePassingText: passing ? [passing] : [] };
    const isMisled = (hashText(id) >>> 0) % MISLEADING === 0;
    const since = `${broken}~${WINDOW}`;

    yield trial("log", log, { rev: broken });
    if (culprit) yield trial("log, since", log, { rev: broken, since });
    if (culprit && isMisled) yield trial("log, wrong since", log, { rev: broken, since: culprit });
    if (both) yield trial("log, coverage", log, { rev: broken, ...both });
    if (failing) yield trial("log, failing coverage", log, { rev: broken, ...failing });
    if (beforeEdits) {
      clone.stage(broken, beforeEdits);
      yield trial("log, edits", log);
    }
    if (beforeOtherEdits && (isMisled || issue)) {
      clone.stage(broken, beforeOtherEdits);
      if (isMisled) yield trial("log, unrelated edits", log);
      if (issue) yield trial("issue, unrelated edits", issue);
    }
    if (!issue) continue;
    // As when the issue was filed, the fix's tests are not there.
    const rev = run.commit;
    yield trial("issue", issue, { rev });
    yield trial("issue, log", `${issue}\n\n\`\`\`\n${log}\n\`\`\`\n`, { rev: broken });
    if (culprit) yield trial("issue, since", issue, { rev: broken, since });
    if (both) yield trial("issue, coverage", issue, { rev, ...both });
    if (failing) yield trial("issue, failing coverage", issue, { rev, ...failing });
  }
}

async function* reportTrials(settings: Settings, split: Split): AsyncGenerator<Trial> {
  const instances = (await Promise.all(settings.issues.map(readDataset))).flat();
  const clones = await locateClones(settings.clones, { clone: false });
  for (const [project, own] of Object.entries(settings.regressionReports)) {
    const root = own === split ? await clones.find(project) : undefined;
    if (!root) continue;
    const reports = instances.filter(({ repo, problem_statement: text }) => {
      const leads = repo === project && text.trim() ? leadsIn(readReport(text), undefined) : undefined;
      return leads && leads.blames.length + leads.versions.length > 0;
    });
    const labelled = await labelInOrder(
      reports.slice(0, MAX_REPORTS_PER_PROJECT),
      await openRepository(root),
      {},
      () => {},
    );
    for (const { instance, commit: rev, labels } of labelled) {
      const { instance_id: id, problem_statement: report } = instance;
      const { functions } = labels;
      if (functions.length === 0) continue;
      yield { project, id, kind: "issue", input: "regression report", root, report, options: { rev }, functions };
    }
  }
}

export async function* trialsOf(data: string, settings: Settings, split: Split): AsyncGenerator<Trial> {
  for (const project of settings.projects) if (project.split === split) yield* runTrials(data, project);
  yield* reportTrials(settings, split);
}
