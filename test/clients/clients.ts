import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { CLI } from "../support/cli.ts";
import { modelServer } from "../support/model-apis.ts";
import { temporaryFolder } from "../support/repositories.ts";

if (Object.keys(networkInterfaces()).join() !== "lo") throw new Error("Run these with npm run test:clients.");

export const CLIENTS = ["claude", "codex", "gemini"];

const installed = (path) => join(process.env.WHEREFIX_CLIENTS, "node_modules", path);

/** A scratch home in which each client, and wherefix, is on the PATH, and talks to a mock that answers `reply`. */
export async function scratchHome(reply, files = {}) {
  const { url, requests } = await modelServer(reply);
  const home = temporaryFolder({
    ".gemini/settings.json": JSON.stringify({
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
      // Without a model, it first asks another which one to use.
      model: { name: "gemini-2.5-pro" },
    }),
    ".codex/config.toml": "",
    ...files,
  });
  // Codex's own configuration is ignored when it serves as a model, so the mock is named in its arguments.
  const codexSettings = [
    "model_provider=mock",
    `model_providers.mock={name="mock",base_url="${url}/v1",wire_api="responses"}`,
    "analytics.enabled=false",
    "check_for_update_on_startup=false",
    "features.daemon_auto_start=false",
  ];
  const programs = {
    claude: `"${installed("@anthropic-ai/claude-code/cli-wrapper.cjs")}" "$@"`,
    codex: `"${installed(".bin/codex")}" "$@" ${codexSettings.map((setting) => `-c '${setting}'`).join(" ")}`,
    gemini: `"${installed(".bin/gemini")}" "$@"`,
    wherefix: `"${CLI}" "$@"`,
  };
  const bin = temporaryFolder();
  for (const [name, line] of Object.entries(programs)) {
    writeFileSync(join(bin, name), `#!/bin/sh\nexec node ${line}\n`, { mode: 0o755 });
  }
  // Nothing else is inherited, so no real key or login is.
  const env = {
    HOME: home,
    PATH: [bin, dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter),
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "dummy",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: "dummy",
  };
  function run(program, args, cwd = home, more = {}) {
    const running = promisify(execFile)(join(bin, program), args, { cwd, env: { ...env, ...more }, timeout: 150_000 });
    running.child.stdin.end();
    return running;
  }
  /** Answers, in a terminal and as its user would, the question that Codex asks at its start about new hooks. */
  async function trustHooksInCodex() {
    const line = "stty rows 40 cols 120; exec codex";
    const terminal = spawn("script", ["-qec", line, "/dev/null"], { cwd: home, env: { ...env, TERM: "xterm" } });
    const closed = once(terminal, "close");
    let screen = "";
    terminal.stdout.on("data", (output) => {
      screen += output;
      // It asks the terminal where the cursor is.
      if (output.includes("\x1b[6n")) terminal.stdin.write("\x1b[1;1R");
    });
    const isTrusted = () => readFileSync(join(home, ".codex/config.toml"), "utf8").includes("trusted_hash");
    try {
      await expect.poll(() => screen, { timeout: 60_000 }).toMatch(/Trust.{1,12}all/);
      await expect
        .poll(() => isTrusted() || !terminal.stdin.write("2\r"), { timeout: 60_000, interval: 3000 })
        .toBe(true);
    } finally {
      terminal.kill();
      await closed;
    }
  }
  return { home, requests, run, trustHooksInCodex };
}
