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

  constructor(origin: string, root: string) {
    this.root = root;
    if (!existsSync(root)) execFileSync("git", ["clone", "--quiet", "--shared", "--no-checkout", origin, root]);
  }

  git(args: readonly string[], input?: string): string {
    return execFileSync("git", args, { cwd: this.root, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28, input });
  }

  lines(...args: string[]): string[] {
    return this.git(args).split("\n").slice(0, -1);
  }

  /** Newest first. */
  commits(newest: string, count: number): string[] {
    return this.lines("rev-list", "--first-parent", `--max-count=${count}`, newest);
  }

  /** The commits that can be tested, and that have a window of history before them. */
  breakable({ newest, depth }: Project): string[] {
    return this.commits(newest, depth + WINDOW).slice(0, -WINDOW);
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
