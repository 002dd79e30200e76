import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { createProject, REPORT } from "../cli/project.ts";
import { CLIENTS, scratchHome } from "./clients.ts";

const PLUGIN = fileURLToPath(new URL("../../plugin", import.meta.url));
const CODE = "src/rates.py:6-7 RateTable.band";
/** These tests are not timed. */
const ENV = { WHEREFIX_HOOK_TIMEOUT: "25", GEMINI_CLI_TRUST_WORKSPACE: "true" };

const ARGS = {
  claude: (prompt) => ["-p", prompt],
  codex: (prompt) => ["exec", prompt],
  gemini: (prompt) => ["-p", prompt],
};

test.each(CLIENTS)("after setup, %s gets the code with a report, and only then", async (client) => {
  const { requests, run, trustHooksInCodex } = await scratchHome("Done.");
  const { root } = createProject();
  await run("wherefix", ["setup", client, "--yes"]);
  if (client === "codex") await trustHooksInCodex();
  const sentFor = async (prompt) => {
    requests.length = 0;
    await run(client, ARGS[client](prompt), root, ENV);
    return JSON.stringify(requests[0].body);
  };
  const sent = await sentFor(REPORT);
  expect(sent).toContain(CODE);
  expect(sent).toMatch(/Use it before searching by hand|wherefix\/SKILL\.md/);
  expect(await sentFor("commit this")).not.toContain(CODE);
});

test("the plugin gives Claude Code the hook, the skill and the tools", async () => {
  const { requests, run } = await scratchHome("Done.");
  await run("claude", ["plugin", "marketplace", "add", `${PLUGIN}/..`]);
  await run("claude", ["plugin", "install", "wherefix@wherefix"]);
  await run("claude", ARGS.claude(REPORT), createProject().root, ENV);
  const sent = JSON.stringify(requests[0].body);
  for (const text of [CODE, "Use it before searching by hand", "wherefix__localize"]) expect(sent).toContain(text);
});

test("Claude Code shows its model the text of localize, from the project that it is in", async () => {
  const name = "mcp__wherefix__localize";
  const call = { type: "tool_use", id: "toolu_1", name, input: { report: REPORT, rev: "" } };
  const { requests, run } = await scratchHome((count) => (count === 1 ? call : "Done."));
  await run("claude", ["mcp", "add", "--scope", "user", "wherefix", "--", "wherefix", "mcp"]);
  await run("claude", [...ARGS.claude("Go"), "--allowedTools", name], createProject().root);
  expect(JSON.stringify(requests[1].body.messages)).toContain(CODE);
});
