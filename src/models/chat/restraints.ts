// How to make each coding agent a plain model. A report is a stranger's text, so it gets no tools, hooks or attachments.
import * as z from "zod/mini";
import { parseJson } from "../../base/json.ts";
import type { AgentName } from "../../options/llm.ts";

/** The system text, in place of the agent's own. It is a file, as Windows cannot pass a line break in an argument. */
export const SYSTEM_FILE = "system.md";

interface Restraint {
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** For the empty folder that it runs in. `run` gives what the agent prints for other arguments. */
  files?(run: (args: readonly string[]) => Promise<string>): Promise<Record<string, string>>;
  asText?(prompt: string): string;
}

const CODEX_CATALOG = "models.json";
const CODEX_FEATURES = `apps browser_use computer_use goals hooks image_generation multi_agent plugins shell_tool
  sleep_tool tool_suggest unified_exec view_image`.split(/\s+/);
const CODEX_SETTINGS = [
  // Unlike `--disable`, a setting may name a feature that this version lacks.
  ...CODEX_FEATURES.map((feature) => `features.${feature}=false`),
  "web_search=disabled",
  "tools.experimental_request_user_input.enabled=false",
  "project_doc_max_bytes=0",
  "skills.include_instructions=false",
  `model_catalog_json=${CODEX_CATALOG}`,
  `model_instructions_file=${SYSTEM_FILE}`,
];

/** Codex's catalog gives a model tools whatever the features say: scripts, patches and further agents. */
function withoutTools(catalog: string): string {
  const { models } = parseJson(catalog, z.object({ models: z.array(z.looseObject({})) }), "Codex's list of models");
  const none = {
    tool_mode: null,
    multi_agent_version: null,
    apply_patch_tool_type: null,
    supports_search_tool: false,
    experimental_supported_tools: [],
  };
  return JSON.stringify({ models: models.map((model) => ({ ...model, ...none })) });
}

export const RESTRAINTS: Record<AgentName, Restraint> = {
  claude: {
    args: [
      ...["--print", "--safe-mode", "--tools=", "--strict-mcp-config", "--setting-sources="],
      ...["--no-session-persistence", "--system-prompt-file", SYSTEM_FILE],
    ],
    // Even without tools, it would upload a file that the prompt names as `@path`.
    env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" },
  },
  codex: {
    args: [
      ...["exec", "--skip-git-repo-check", "--ephemeral", "--ignore-user-config", "--ignore-rules"],
      "--sandbox=read-only",
      ...CODEX_SETTINGS.map((setting) => `--config=${setting}`),
    ],
    files: async (run) => ({ [CODEX_CATALOG]: withoutTools(await run(["debug", "models", "--bundled"])) }),
  },
  gemini: {
    args: ["--extensions=none", "--allowed-mcp-server-names=none"],
    // The folder's settings count only if it is trusted. A second process would outlive a time-out.
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_CLI_NO_RELAUNCH: "true", GEMINI_SYSTEM_MD: SYSTEM_FILE },
    files: async () => ({
      ".gemini/settings.json": JSON.stringify({
        tools: { core: [] },
        hooksConfig: { enabled: false },
        skills: { enabled: false },
        context: { includeDirectoryTree: false },
      }),
    }),
    // No setting stops it from uploading a file that the prompt names as `@path`.
    asText: (prompt) => prompt.replaceAll("@", "\\@"),
  },
};
