import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Project } from "./projects.ts";
import type { Files } from "./stored.ts";

/** How far back the last good commit lies. */
export const WINDOW = 50;

/** A throwaway checkout that borrows another clone's objects. Its history is read along first parents. */
export class Clone {
  readonly root: string;
  private readonly origin: string;

  constructor(origin: string, root: string) {
    this.root = root;
    this.origin = origin;
    if (!existsSync(root)) execFileSync("git", ["clone", "--quiet", "--shared", "--no-checkout", origin, root]);
  }

  git(args: readonly string[], input?: string): string {
    return execFileSync("git", args, { cwd: this.root, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28, input });
  }

  tryGit(args: readonly string[]): string | undefined {
    try {
      return this.git(args);
    } catch {
      return undefined;
    }
  }

  /** Copies commits, oldest first, onto the parent of `start`, each with some files written over its tree. */
  rewrite(start: string, commits: readonly string[], overlays: readonly Files[]): string[] {
    const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
    const originals = this.git(["log", "--no-walk=unsorted", "-z", "--format=%T%x00%ct%x00%B", ...commits]).split("\0");
    const parent = this.commits(start, 2)[1];
    const stream = overlays.map((files, i) => {
      const [tree, time, message] = originals.slice(3 * i, 3 * i + 3);
      return [
        `commit refs/rewritten\nmark :${i + 1}\ncommitter wherefix <> ${time} +0000\n${data(message!)}`,
        i === 0 && parent ? `from ${parent}\n` : "",
        `M 040000 ${tree} ""\n`,
        ...Object.entries(files).map(([path, text]) => `M 100644 inline ${JSON.stringify(path)}\n${data(text)}`),
        `\nget-mark :${i + 1}\n`,
      ].join("");
    });
    return this.git(["fast-import", "--quiet", "--force"], stream.join("")).trim().split("\n");
  }

  /** Puts the files of one commit in the working tree, with `HEAD` at another. */
  stage(tree: string, head: string): void {
    this.checkOut(tree);
    this.git(["reset", "--quiet", "--soft", head]);
  }

  lines(...args: string[]): string[] {
    return this.git(args).split("\n").slice(0, -1);
  }

  /** Newest first. */
  commits(newest: string, count: number): string[] {
    return this.lines("rev-list", "--first-parent", `--max-count=${count}`, newest);
  }

  /** The name is looked up in the other clone, since this one's `HEAD` moves with every checkout. */
  newestOf({ newest }: Pick<Project, "newest">): string {
    return execFileSync("git", ["rev-parse", "--verify", newest], { cwd: this.origin, encoding: "utf8" }).trim();
  }

  /** The commits that can be tested, and that have a window of history before them. */
  breakable(project: Pick<Project, "newest" | "depth">): string[] {
    return this.commits(this.newestOf(project), project.depth + WINDOW).slice(0, -WINDOW);
  }

  paths(commit: string): string[] {
    return this.lines("ls-tree", "-r", "--name-only", commit);
  }

  /** `kinds` is git's `--diff-filter`. */
  changedPaths(commit: string, kinds: string): string[] {
    return this.lines("diff", "--name-only", "--no-renames", `--diff-filter=${kinds}`, `${commit}^`, commit);
  }

  read(commit: string, paths: readonly string[]): Files {
    return Object.fromEntries(paths.map((path) => [path, this.git(["show", `${commit}:${path}`])]));
  }

  /** For each line of a file, the commit that wrote it, if that is within the window. */
  recentAuthors(commit: string, path: string): (string | undefined)[] {
    const blamed = this.lines(
      "blame",
      "-l",
      "-s",
      "-w",
      "--first-parent",
      `${commit}~${WINDOW}..${commit}`,
      "--",
      path,
    );
    return blamed.map((line) => (line.startsWith("^") ? undefined : line.split(" ", 1)[0]));
  }

  checkOut(commit: string, files: Files = {}): void {
    this.git(["checkout", "--quiet", "--force", "--detach", commit]);
    this.git(["clean", "--quiet", "--force", "-d", "--exclude=__pycache__"]);
    this.write(files);
  }

  write(files: Files): void {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      writeFileSync(join(this.root, path), text);
    }
  }
}
