// Real faults: the code just before a fix, with the fix's own tests.
import { groupBy } from "../../src/base/memo.ts";
import { classifyPaths } from "../../src/code/roles.ts";
import { fixReport } from "../../src/lab/dataset/fix-message.ts";
import type { Instance } from "../../src/lab/dataset/instance.ts";
import { labelsOf } from "../../src/lab/dataset/labels.ts";
import { seeded, shuffled } from "../../src/lab/dataset/random.ts";
import { openRepository } from "../../src/repository/open.ts";
import { type Clone, WINDOW } from "./clone.ts";
import { editsBetween, faultyFunctions } from "./edits.ts";
import type { Project } from "./projects.ts";
import type { Break, Kind } from "./stored.ts";

const MAX_FUNCTIONS = 3;

/** The commit that wrote most of the lines that the fix replaces, if that is a recent one (the SZZ method). */
function blame(clone: Clone, { commit, broken, mended }: Omit<Break, "id" | "kind">): string | undefined {
  const authors = Object.entries(broken).flatMap(([path, text]) => {
    const byLine = clone.recentAuthors(commit, path);
    return editsBetween(text, mended[path]!).flatMap(({ at, removed }) => byLine.slice(at, at + removed));
  });
  return [...groupBy(authors, String).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}

/** Nothing unless the commit edits tests and a few functions, and adds no source file. */
async function undone(project: Project, clone: Clone, fix: string): Promise<Break | undefined> {
  const isSource = (path: string) => project.sources.test(path) && !project.tests.test(path);
  const written = clone.changedPaths(fix, "AM");
  const roles = classifyPaths(written);
  const tests = written.filter((path, i) => project.tests.test(path) || roles[i]!.role === "test");
  const sources = written.filter(isSource);
  const isFocused = sources.length <= MAX_FUNCTIONS && !clone.changedPaths(fix, "AD").some(isSource);
  if (!isFocused || !tests.some((path) => project.tests.test(path))) return undefined;
  const [commit, ...before] = clone.commits(fix, WINDOW + 2).slice(1) as [string, ...string[]];
  if (before.length < WINDOW) return undefined;
  const texts = {
    tests: clone.read(fix, tests),
    broken: clone.read(commit, sources),
    mended: clone.read(fix, sources),
  };
  const culprit = blame(clone, { commit, ...texts });
  const kind: Kind = culprit ? "regression" : "revert";
  const found = { id: `${kind}-${fix.slice(0, 8)}`, kind, commit, ...texts, culprit };
  const { length } = await faultyFunctions(found);
  return length > 0 && length <= MAX_FUNCTIONS ? found : undefined;
}

export async function* fixes(project: Project, clone: Clone): AsyncGenerator<Break> {
  for (const fix of clone.breakable(project)) {
    // A merge's own subject says nothing, so the title of its pull request stands in.
    const message = clone.git(["log", "-1", "--format=%B", fix]).replace(/^Merge .*\s*/, "");
    const merged = clone.git(["log", "--no-merges", "--format=%B%x00", `${fix}^..${fix}`]).split("\0");
    if (![message, ...merged].some((text) => fixReport(text.trim()))) continue;
    const found = await undone(project, clone, fix);
    if (found) yield found;
  }
}

/** An issue's fix is the first commit after its base that edits the labelled files, if it edits a labelled function. */
export async function* issues(project: Project, clone: Clone, instances: readonly Instance[]): AsyncGenerator<Break> {
  const repository = await openRepository(clone.root);
  const oldest = clone.git(["log", "-1", "--format=%ct", clone.breakable(project).at(-1)!]).trim();
  const own = instances.filter(({ repo }) => repo === project.name);
  for (const instance of shuffled(own, seeded(1))) {
    const labels = await labelsOf(instance, repository).catch(() => undefined);
    if (!labels?.functions.length) continue;
    const later = ["--reverse", `${labels.commit}..${clone.newestOf(project)}`, "--", labels.functions[0]!.path];
    const names = new Set(labels.functions.map(({ name }) => name));
    // A pull request may add its tests in a commit of their own, so its merge is tried first.
    for (const [fix] of ["--first-parent", "--no-merges"].map((walk) => clone.lines("rev-list", walk, ...later))) {
      if (!fix || Number(clone.git(["log", "-1", "--format=%ct", fix])) < Number(oldest)) continue;
      const found = await undone(project, clone, fix);
      if (!found || !(await faultyFunctions(found)).some(({ name }) => names.has(name))) continue;
      yield { ...found, id: `issue-${fix.slice(0, 8)}`, kind: "issue", issue: instance.problem_statement };
      break;
    }
  }
}
