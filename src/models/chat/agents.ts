import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import spawn from "cross-spawn";
import { WherefixError } from "../../base/errors.ts";
import type { AgentName } from "../../options/llm.ts";
import { excerpt } from "../../text/lines.ts";
import { withinLimits } from "../reply-limits.ts";
import type { ChatModel, Completion, Prompt } from "./model.ts";
import { RESTRAINTS, SYSTEM_FILE } from "./restraints.ts";

/** A coding agent that the user has installed and logged in, run once for each prompt. */
export class AgentModel implements ChatModel {
  readonly id: string;
  private readonly agent: AgentName;
  private readonly model: string;
  private readonly timeoutSeconds: number;
  private files: Record<string, string> | undefined;

  /** An empty `model` leaves the choice to the agent. */
  constructor(agent: AgentName, model: string, timeoutSeconds: number) {
    this.id = JSON.stringify([agent, model]);
    this.agent = agent;
    this.model = model;
    this.timeoutSeconds = timeoutSeconds;
  }

  async complete({ system, user }: Prompt, signal?: AbortSignal): Promise<Completion> {
    const { args, files, asText } = RESTRAINTS[this.agent];
    const folder = await mkdtemp(join(tmpdir(), "wherefix-"));
    try {
      this.files ??= await files?.((args) => this.run(args, folder, "", signal));
      for (const [path, text] of Object.entries({ ...this.files, [SYSTEM_FILE]: system })) {
        await mkdir(dirname(join(folder, path)), { recursive: true });
        await writeFile(join(folder, path), text);
      }
      const choice = this.model ? [`--model=${this.model}`] : [];
      return { text: await this.run([...args, ...choice], folder, asText?.(user) ?? user, signal) };
    } finally {
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  private run(args: readonly string[], cwd: string, input: string, given?: AbortSignal): Promise<string> {
    const { agent } = this;
    const env = { ...process.env, ...RESTRAINTS[agent].env };
    return withinLimits({ sender: agent, seconds: this.timeoutSeconds, signal: given }, async ({ signal, read }) => {
      const child = spawn(agent, args, { cwd, env, signal, windowsHide: true });
      const [stdin, stdout, stderr] = [child.stdin!, child.stdout!, child.stderr!];
      // It may end without reading its input, and then says why.
      stdin.on("error", () => {}).end(input);
      try {
        const [reply, log, [code]] = await Promise.all([read(stdout), read(stderr), once(child, "close")]);
        if (code === 0) return reply.trim();
        const said = excerpt((reply.trim() || log.trim()).split("\n").at(-1)!, 200);
        const advice = `Run ${agent} once, to see that it is logged in and up to date.`;
        throw new WherefixError("network-failed", `${agent} failed${said && ` (${said})`}. ${advice}`);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
        throw new WherefixError("invalid-option", `There is no ${agent} on the PATH. Install it, or name a provider.`);
      } finally {
        // A process that it started may still hold them.
        for (const stream of [stdout, stderr]) stream.destroy();
      }
    });
  }
}
