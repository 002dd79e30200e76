// Hides a stored break among real commits. No test is run for this: the tree that failed stays as it was, and only its
// past is rewritten.
import { memoized } from "../../src/base/memo.ts";
import { isCode } from "../../src/code/code-line.ts";
import { languageOf } from "../../src/code/languages.ts";
import { isFunction } from "../../src/code/outline.ts";
import { outlineOf } from "../../src/code/parse.ts";
import { applyEdits, type Edit, placeHunks } from "../../src/lab/dataset/edits.ts";
import { draws, seeded } from "../../src/lab/dataset/random.ts";
import { hashText } from "../../src/text/hash.ts";
import { type Clone, WINDOW } from "./clone.ts";
import { faultyFunctions, hunksBetween } from "./edits.ts";
import type { Project } from "./projects.ts";
import type { Files, Run } from "./stored.ts";

const EDITED_FUNCTIONS = 10;
/** How far beyond the window commits are searched for that many. */
const OLDER_COMMITS = 250;

/** Commits whose trees stand around one run. */
export interface Scene {
  /** The tree that failed, a window of commits after the last good one. */
  readonly broken: string;
  /** Absent where the fault cannot be taken out of the older commits. */
  readonly culprit?: string;
  /** `broken` differs from these by edits to ten functions, with the faulty ones among them or not. */
  readonly beforeEdits?: string;
  readonly beforeOtherEdits?: string;
}

const textAt = (clone: Clone, commit: string, path: string) => clone.tryGit(["show", `${commit}:${path}`]);

/** Each faulty file at a commit, with the patch between two of its texts applied; nothing if that does not fit. */
function patched(clone: Clone, commit: string, from: Files, to: Files): Files | undefined {
  const files: Record<string, string> = {};
  for (const [path, text] of Object.entries(from)) {
    const lines = textAt(clone, commit, path)?.split("\n") ?? [];
    const { edits, unplaced } = placeHunks(lines, hunksBetween(text, to[path]!));
    if (unplaced > 0) return undefined;
    files[path] = applyEdits(lines, edits).lines.join("\n");
  }
  return files;
}

/** What to write over each commit of the window, oldest first, and from which of them on the fault is there. */
function planHistory(project: Project, clone: Clone, run: Run, window: readonly string[]) {
  const overlays: Files[] = window.map(() => ({}));
  const hosts = clone.lines(
    "rev-list",
    "--first-parent",
    `${window[0]}..${run.commit}`,
    "--",
    ...sourcesOf(project, clone, run),
  );
  const [host] = run.culprit ? [run.culprit] : draws(hosts, 1, seeded(hashText(run.id)));
  let onset = window.indexOf(host ?? run.commit);
  if (run.kind === "mutation") {
    for (let i = WINDOW; i >= onset; i--) {
      const files = i === WINDOW ? run.broken : patched(clone, window[i]!, run.mended, run.broken);
      if (files) overlays[i] = files;
      else onset = i + 1;
    }
  } else if (!run.culprit) {
    for (let i = 0; i < onset; i++) {
      const files = patched(clone, window[i]!, run.broken, run.mended);
      if (files) overlays[i] = files;
      else onset = i;
    }
  }
  return { overlays, onset };
}

function sourcesOf(project: Project, clone: Clone, run: Run): string[] {
  return clone.paths(run.commit).filter((path) => project.sources.test(path) && !project.tests.test(path));
}

const functionsIn = memoized(async (pathAndText: string) => {
  const [path, text] = pathAndText.split("\0") as [string, string];
  const lines = text.split("\n");
  const units = (await outlineOf(text, languageOf(path)!)).units.filter(isFunction);
  const single = units.filter(({ name }) => units.filter((other) => other.name === name).length === 1);
  return new Map(
    single.map(({ name, startLine, endLine }) => [
      name,
      { at: startLine - 1, lines: lines.slice(startLine - 1, endLine) },
    ]),
  );
});

interface Undoing extends Edit {
  readonly path: string;
  readonly name: string;
}

/** For each function that a commit edited and that is still there: the edit that takes it back to before. */
async function undoings(project: Project, clone: Clone, commit: string, now: string): Promise<Undoing[]> {
  const found: Undoing[] = [];
  for (const path of clone.changedPaths(commit, "AM")) {
    if (!project.sources.test(path) || project.tests.test(path)) continue;
    const [before, after, last] = await Promise.all(
      [`${commit}^`, commit, now].map((rev) => functionsIn(`${path}\0${textAt(clone, rev, path) ?? ""}`)),
    );
    const code = (lines?: readonly string[]) =>
      lines
        ?.filter(isCode)
        .map((line) => line.trim())
        .join("\n");
    for (const [name, { at, lines }] of last!) {
      const old = before!.get(name)?.lines;
      const wasEdited = code(old) !== code(after!.get(name)?.lines) && code(old) !== code(lines);
      if (wasEdited) found.push({ path, name, at, removed: lines.length, added: old ?? [] });
    }
  }
  return found;
}

function undone(clone: Clone, now: string, edits: readonly Undoing[]): Files {
  const paths = new Set(edits.map(({ path }) => path));
  return Object.fromEntries(
    Array.from(paths, (path) => {
      const own = edits.filter((edit) => edit.path === path).sort((a, b) => a.at - b.at);
      return [path, applyEdits(textAt(clone, now, path)!.split("\n"), own).lines.join("\n")];
    }),
  );
}

/** The uncommitted edits are those of the culprit, and of the commits nearest to it. */
async function editedTrees(project: Project, clone: Clone, run: Run, broken: string, culprit: string) {
  const faulty = await faultyFunctions(run);
  const isFaulty = (edit: Undoing) => faulty.some(({ path, name }) => path === edit.path && name === edit.name);
  const own = (await undoings(project, clone, culprit, broken)).filter(isFaulty);
  const history = clone.commits(broken, WINDOW + OLDER_COMMITS).slice(0, -1);
  const editing = new Set(
    clone.lines("rev-list", "--first-parent", `${history.at(-1)}..${broken}`, "--", ...sourcesOf(project, clone, run)),
  );
  const distance = (commit: string) => Math.abs(history.indexOf(commit) - history.indexOf(culprit));
  const others = new Map<string, Undoing>();
  for (const commit of [...editing].sort((a, b) => distance(a) - distance(b))) {
    if (others.size >= EDITED_FUNCTIONS) break;
    for (const edit of await undoings(project, clone, commit, broken)) {
      if (!isFaulty(edit) && !others.has(`${edit.path}:${edit.name}`)) others.set(`${edit.path}:${edit.name}`, edit);
    }
  }
  const commitOf = (edits: readonly Undoing[]) => {
    const files = undone(clone, broken, edits.slice(0, EDITED_FUNCTIONS));
    // The edits are undone in the last commit itself, so that no commit of the history shows them.
    return edits.length >= EDITED_FUNCTIONS
      ? clone.rewrite(run.commit, [run.commit], [{ ...run.tests, ...run.broken, ...files }])[0]
      : undefined;
  };
  return {
    beforeEdits: own.length > 0 ? commitOf([...own, ...others.values()]) : undefined,
    beforeOtherEdits: commitOf([...others.values()]),
  };
}

export async function sceneOf(project: Project, clone: Clone, run: Run): Promise<Scene> {
  const window = clone.commits(run.commit, WINDOW + 1).reverse();
  const { overlays, onset } = planHistory(project, clone, run, window);
  // The fix's tests are there from the start, so that they give no commit away.
  const commits = clone.rewrite(
    window[0]!,
    window,
    overlays.map((files) => ({ ...run.tests, ...files })),
  );
  const broken = commits.at(-1)!;
  if (onset < 1) return { broken };
  return { broken, culprit: commits[onset], ...(await editedTrees(project, clone, run, broken, commits[onset]!)) };
}
