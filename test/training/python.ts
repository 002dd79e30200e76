import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

/** Starts a script, named from the top of the project, with the `python` on the PATH. */
export function startPython(cwd: string, [script, ...args]: string[]) {
  const env = { ...process.env, OMP_NUM_THREADS: "1", HF_HUB_OFFLINE: "1" };
  return spawn("python", [pathOf(script), ...args], { cwd, env, stdio: ["pipe", "pipe", "inherit"] });
}

/** Gives a function that runs a script and returns what it prints, or throws what it exits with. */
export function scriptRunner(cwd: string) {
  const child = startPython(cwd, ["test/training/run_scripts.py"]);
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  afterAll(() => void child.kill("SIGKILL"));
  return async ([script, ...args]: string[]): Promise<string> => {
    child.stdin.write(`${JSON.stringify([pathOf(script), ...args])}\n`);
    const { output, error } = JSON.parse((await replies.next()).value);
    if (error) throw new Error(error);
    return output;
  };
}

const pathOf = (script) => fileURLToPath(new URL(`../../${script}`, import.meta.url));
