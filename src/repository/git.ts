import { spawn } from "node:child_process";
import { dirname } from "node:path";
import { WherefixError } from "../base/errors.ts";

/** Git is told both folders, so it neither searches, nor asks who owns them, nor obeys `core.worktree`. */
export interface GitPlace {
  readonly root: string;
  readonly gitFolder: string;
  /** What worktrees share: objects, refs and configuration. */
  readonly commonFolder: string;
  readonly bare: boolean;
}

export interface GitOptions {
  readonly input?: string;
  readonly signal?: AbortSignal;
  /** Takes the output as it arrives, which is then not collected. */
  readonly onOutput?: (chunk: Buffer) => void;
  readonly onDiagnostics?: (text: string) => void;
}

export interface GitResult {
  readonly status: number | null;
  readonly output: string;
  readonly diagnostics: string;
}

export class GitMissingError extends WherefixError {
  constructor() {
    super("invalid-option", "Git is not installed, and revisions, bare repositories and URLs need it. Install git.");
  }
}

/** Settings that outrank the repository's and the user's, which could run a program or change an answer. */
const OVERRIDES = [
  "core.fsmonitor=",
  "core.hooksPath=/dev/null",
  "core.longpaths=true",
  "core.useReplaceRefs=false",
  "log.showSignature=false",
  "log.showRoot=true",
  "log.mailmap=false",
  "diff.relative=false",
  "gc.auto=0",
  "maintenance.auto=false",
].flatMap((setting) => ["-c", setting]);

/** These describe the machine. Git's other variables, such as those that a hook inherits, describe some repository. */
const MACHINE_VARIABLES = /^GIT_(EXEC_PATH$|CONFIG_(?!PARAMETERS)|SSH|SSL_|PROXY_|HTTP_|ASKPASS$|ALLOW_PROTOCOL$)/;

const OFFLINE = {
  GIT_NO_LAZY_FETCH: "1",
  // For versions that do not know the variable above. It outranks every `protocol.*` setting.
  GIT_ALLOW_PROTOCOL: "none",
  GIT_GRAFT_FILE: "/dev/null",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_FLUSH: "0",
};

/** Windows looks for a program in the current folder first, which may be the repository. */
const SAFE_FOLDER = process.platform === "win32" ? dirname(process.execPath) : undefined;

const KEPT_DIAGNOSTICS = 4096;

export function isObjectId(text: string): boolean {
  return /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/.test(text);
}

/** Runs git to its end. Only `git` below keeps it off the network. */
export function spawnGit(
  args: readonly string[],
  variables: NodeJS.ProcessEnv,
  options: GitOptions,
): Promise<GitResult> {
  const { signal } = options;
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^GIT_/i.test(name) || MACHINE_VARIABLES.test(name),
  );
  const env = { ...Object.fromEntries(inherited), LC_ALL: "C", GIT_TERMINAL_PROMPT: "0", ...variables };
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const child = spawn("git", ["--no-pager", ...OVERRIDES, ...args], {
      cwd: SAFE_FOLDER,
      env,
      signal,
      windowsHide: true,
    });
    const chunks: Buffer[] = [];
    let diagnostics = "";
    child.on("error", (cause: NodeJS.ErrnoException) => {
      if (signal?.aborted) reject(signal.reason);
      else if (cause.code === "ENOENT") reject(new GitMissingError());
      else reject(new WherefixError("git-failed", `Cannot start git (${cause.code}). Check that it runs here.`));
    });
    child.on("close", (status) => resolve({ status, output: Buffer.concat(chunks).toString(), diagnostics }));
    child.stdout.on("data", options.onOutput ?? ((chunk: Buffer) => chunks.push(chunk)));
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      diagnostics = (diagnostics + text).slice(-KEPT_DIAGNOSTICS);
      options.onDiagnostics?.(text);
    });
    // Git may exit before it has read its input; its status then says why.
    child.stdin.on("error", () => {}).end(options.input);
  });
}

/** Runs a command that only reads the repository, and leaves the status to the caller. */
export function git(place: GitPlace, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  const tree = place.bare ? [] : [`--work-tree=${place.root}`];
  return spawnGit(["-C", place.root, `--git-dir=${place.gitFolder}`, ...tree, ...args], OFFLINE, options);
}

/** The output of a command that has to succeed. */
export async function gitOutput(place: GitPlace, args: readonly string[], options?: GitOptions): Promise<string> {
  const result = await git(place, args, options);
  if (result.status === 0) return result.output;
  const message = `Git cannot read ${place.root} (${complaint(result)}). Repair it, or fetch what a partial clone lacks.`;
  throw new WherefixError("git-failed", message);
}

/** The one line of git's diagnostics that says why it failed. */
export function complaint({ diagnostics, status }: GitResult): string {
  const lines = diagnostics.trim().split(/[\r\n]+/);
  const line = lines.find((text) => /^(?:fatal|error):/.test(text)) ?? lines.at(-1);
  return line?.replace(/^(?:fatal|error): /, "").replace(/\p{Cc}/gu, " ") || `status ${status}`;
}

/** The items of a `-z` listing. */
export function records(output: string): string[] {
  return output.split("\0").slice(0, -1);
}
