import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { answerEvent } from "../../src/agents/hook.ts";
import { isReport } from "../../src/agents/is-report.ts";
import { applyChanges, plannedChanges } from "../../src/agents/setup.ts";
import { residentStatuses, stopResidents } from "../../src/resident/control.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { runCli } from "../support/cli.ts";
import { runExample } from "../support/manual.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { HAS_BASH } from "../support/systems.ts";
import { readPrompts } from "./prompts.ts";

let cache: string;
beforeEach(() => {
  cache = freshCache();
});
afterEach(async () => {
  await stopResidents();
  vi.unstubAllEnvs();
});

const eventOf = (cwd, prompt = REPORT, name = "UserPromptSubmit") => ({ hook_event_name: name, cwd, prompt });
const hook = (input, ...args) => runCli(["hook", "--timeout", "50", ...args], { input });
const SILENT = { code: 0, stdout: "", stderr: "" };

function moveHome(files = {}) {
  const home = temporaryFolder(files);
  for (const variable of ["HOME", "USERPROFILE"]) vi.stubEnv(variable, home);
  for (const variable of ["CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"]) vi.stubEnv(variable, undefined);
  return home;
}

test.each(["tuned", "held-out"])("most of the %s prompts are told apart", (set) => {
  const prompts = readPrompts(new URL(`prompts-${set}.txt`, import.meta.url));
  const takenShare = (label) => {
    const own = prompts.filter((one) => one.isReport === label);
    return own.filter(({ prompt }) => isReport(prompt)).length / own.length;
  };
  expect(takenShare(true)).toBeGreaterThan(0.95);
  expect(takenShare(false)).toBeLessThan(0.12);
});

test.each(["git push suggestion drops the force flag", "Rename loses the extension of a hidden file"])(
  "a chore's word can be the subject of a report: %s",
  (prompt) => expect(isReport(prompt)).toBe(true),
);

describe("the hook", () => {
  test.each(["UserPromptSubmit", "BeforeAgent"])("adds the code to a report, on %s", async (name) => {
    const { stdout } = await hook(JSON.stringify(eventOf(join(createProject().root, "tests"), REPORT, name)));
    expect(JSON.parse(stdout)).toEqual({
      hookSpecificOutput: { hookEventName: name, additionalContext: expect.stringContaining("src/rates.py:6-7") },
    });
  });

  test("keeps within every client's limit", async () => {
    const wide = (n) => `def band_${n}(weight):\n${"    weight = 重量(weight) + limits[weight]\n".repeat(30)}`;
    const cwd = temporaryFolder({ "src/rates.py": Array.from({ length: 40 }, (_, n) => wide(n)).join("\n") });
    const { additionalContext } = JSON.parse(await answerEvent(eventOf(cwd))).hookSpecificOutput;
    expect(Buffer.byteLength(additionalContext)).toSatisfy((bytes) => bytes > 4000 && bytes < 10_000);
  });

  test("is silent on a chore, without touching the repository", async () => {
    expect(await hook(JSON.stringify(eventOf(createProject().root, "commit the fix for the band")))).toEqual(SILENT);
    expect(readdirSync(cache)).toEqual([]);
  });

  test("is silent on a report about other code, and in the home folder", async () => {
    const other = "The tooltip flickers on Safari when hovering over a disabled button";
    const { root } = createProject();
    expect(await answerEvent(eventOf(root, other))).toBeUndefined();
    expect(
      await answerEvent(eventOf(moveHome({ "src/rates.py": readFileSync(join(root, "src/rates.py")) }))),
    ).toBeUndefined();
  });

  test.each([
    ["no JSON", () => "{"],
    ["a missing folder", () => JSON.stringify(eventOf(join(cache, "gone")))],
    ["a folder without code", () => JSON.stringify(eventOf(temporaryFolder()))],
  ])("is silent on %s, and on a flag that it does not know", async (_, input) => {
    expect(await hook(input(), "--later-flag")).toEqual(SILENT);
  });

  test("builds the index in the background when a session starts", async () => {
    const { root } = createProject();
    expect(await hook(JSON.stringify({ hook_event_name: "SessionStart", cwd: root }))).toEqual(SILENT);
    await expect.poll(residentStatuses, { timeout: 50_000 }).toMatchObject([{ answered: 1, repositories: [root] }]);
    expect(existsSync(join(cache, "repositories"))).toBe(true);
    expect((await hook(JSON.stringify(eventOf(root)))).stdout).toContain("def band");
    expect(await residentStatuses()).toMatchObject([{ answered: 2 }]);
  });

  test("leaves no process behind with WHEREFIX_RESIDENT=0", async () => {
    vi.stubEnv("WHEREFIX_RESIDENT", "0");
    expect((await hook(JSON.stringify(eventOf(createProject().root)))).stdout).toContain("def band");
    await expect.poll(residentStatuses, { timeout: 50_000 }).toEqual([]);
  });

  test("gives up at its time-out", async () => {
    const input = JSON.stringify(eventOf(createProject().root));
    expect(await runCli(["hook", "--timeout", "0.001"], { input })).toEqual(SILENT);
  });
});

describe("setup", () => {
  const SETTINGS = '{\n  // Mine.\n  "hooks": {\n    "BeforeAgent": [{ "hooks": [{ "command": "lint" }] }]\n  }\n}\n';

  test("keeps the user's settings, writes once, and can be undone", async () => {
    const home = moveHome({ ".gemini/settings.json": SETTINGS });
    const settings = () => readFileSync(join(home, ".gemini/settings.json"), "utf8");
    await applyChanges(await plannedChanges("gemini", "old hook"));
    await applyChanges(await plannedChanges("gemini", "new hook"));
    expect(settings().match(/\/\/ Mine|"lint"|\w+ hook/g)).toEqual(["// Mine", '"lint"', "new hook", "new hook"]);
    expect(readFileSync(join(home, ".gemini/skills/wherefix/SKILL.md"), "utf8")).toContain("name: wherefix");
    expect(await plannedChanges("gemini", "new hook")).toEqual([]);
    await applyChanges(await plannedChanges("gemini", undefined));
    expect(settings().replace(/\s/g, "")).toBe(SETTINGS.replace(/\s/g, ""));
    expect(readdirSync(join(home, ".gemini/skills"))).toEqual([]);
  });

  test.each(["\t", "    "])("indents with %j where the settings do", async (indent) => {
    moveHome({ ".claude/settings.json": JSON.stringify({ model: "any" }, null, indent) });
    const [{ after }] = await plannedChanges("claude", "hook");
    expect(after).toBe(JSON.stringify(JSON.parse(after), null, indent));
  });

  test.each(['{ "hooks": ', "[]", '{ "hooks": { "SessionStart": 1 } }'])("refuses the settings %s", async (text) => {
    moveHome({ ".claude/settings.json": text });
    await expect(plannedChanges("claude", "hook")).rejects.toThrow(/settings\.json/);
  });

  test.runIf(HAS_BASH)("shows what it would write, and with --yes writes a command that works", async () => {
    const [home, { root }] = [moveHome(), createProject()];
    const shown = await runCli(["setup", "codex"], { cwd: root });
    expect(shown).toMatchObject({ stdout: expect.stringMatching(/hooks\.json\n.*\+ +"UserPromptSubmit/s), code: 0 });
    expect(readdirSync(home)).toEqual([]);

    await runCli(["setup", "codex", "--yes"], { cwd: root });
    const [{ hooks }] = JSON.parse(readFileSync(join(home, ".codex/hooks.json"), "utf8")).hooks.UserPromptSubmit;
    const env = { EVENT: JSON.stringify(eventOf(root)), WHEREFIX_HOOK_TIMEOUT: "50" };
    expect((await runExample(`printenv EVENT | ${hooks[0].command}`, root, { env })).stdout).toContain("def band");
  });
});
