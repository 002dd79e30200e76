import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";

/** Contents by path; `null` deletes the file. */
export type Files = Record<string, string | Uint8Array | null>;

const folders: string[] = [];

// Windows keeps a folder until the last process that works in it has ended.
afterAll(async () => {
  for (const folder of folders.splice(0)) await rm(folder, { recursive: true, force: true, maxRetries: 10 });
});

export function writeFiles(root: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    if (content === null) {
      rmSync(path, { recursive: true });
    } else {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  }
}

/** A plain folder that is removed after the test file has run. */
export function temporaryFolder(files: Files = {}): string {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "wherefix-test-")));
  folders.push(folder);
  writeFiles(folder, files);
  return folder;
}

/** A copy lies outside this project's own history, which grows and would be read with it. */
export function copyOf(source: string, folder = temporaryFolder()): string {
  cpSync(source, folder, { recursive: true });
  return folder;
}

/** Points `WHEREFIX_CACHE` at a new, empty folder. */
export function freshCache(): string {
  process.env.WHEREFIX_CACHE = temporaryFolder();
  return process.env.WHEREFIX_CACHE;
}

/** A real git repository. Its clock is fixed, so the same steps give the same commit ids on every machine. */
export class TestRepository {
  readonly root: string;
  #time = 1_700_000_000;

  constructor(root: string) {
    this.root = root;
  }

  /** Runs git here and returns its trimmed output. */
  git(...args: string[]): string {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"));
    const date = `${this.#time} +0000`;
    return execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd: this.root,
      encoding: "utf8",
      stdio: "pipe",
      env: {
        ...Object.fromEntries(inherited),
        GIT_CONFIG_NOSYSTEM: "1",
        GIT_CONFIG_GLOBAL: "/dev/null",
        GIT_AUTHOR_DATE: date,
        GIT_COMMITTER_DATE: date,
      },
    }).trim();
  }

  write(files: Files): void {
    writeFiles(this.root, files);
  }

  /** Writes `files`, commits the whole tree an hour after the last commit, and returns the commit's id. */
  commit(message: string, files: Files = {}): string {
    this.write(files);
    this.#time += 3600;
    this.git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--allow-empty-message", "--message", message);
    return this.git("rev-parse", "HEAD");
  }

  /** A clone made with options such as `--bare`, `--depth=1` or `--filter=blob:none`. */
  clone(...options: string[]): TestRepository {
    const root = temporaryFolder();
    this.git("config", "uploadpack.allowFilter", "true");
    this.git("clone", "--quiet", "--no-local", ...options, this.root, root);
    return new TestRepository(root);
  }
}

/** A repository on the branch `main`, with `files` as its first commit if they are given. */
export function createRepository(files?: Files, ...initOptions: string[]): TestRepository {
  const repository = new TestRepository(temporaryFolder());
  repository.git("init", "--quiet", "--initial-branch=main", ...initOptions);
  if (files) repository.commit("Start", files);
  return repository;
}
