import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import * as z from "zod/mini";
import { Chat } from "../../src/models/chat/chat.ts";
import { post } from "../../src/models/endpoint.ts";
import { PROVIDERS } from "../../src/options/llm.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { chatServer } from "../pipelines/chat-server.ts";
import { runCli } from "../support/cli.ts";
import { modelServer } from "../support/model-apis.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { serve } from "../support/server.ts";
import { IS_WINDOWS } from "../support/systems.ts";

const PROMPT = { system: "You judge code.", user: "See @notes.txt. Which is it?", allowance: 10 };

async function ask(settings) {
  const chat = await Chat.open(settings);
  return { text: (await chat.ask(() => PROMPT)).text, ...chat.usage };
}

function setEnv(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value as string);
}

beforeEach(() => {
  freshCache();
  const isOfProvider = /^(ANTHROPIC|OPENAI|GEMINI|GOOGLE|AZURE|AWS|OPENROUTER|OLLAMA)_/;
  for (const name of Object.keys(process.env)) if (isOfProvider.test(name)) vi.stubEnv(name, undefined);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
});

describe("providers", () => {
  /** Whatever address is asked for, the request goes to loopback. */
  async function everyProvider() {
    const { url, requests } = await modelServer("[2]");
    const [addresses, realFetch] = [[], fetch];
    vi.stubGlobal("fetch", (address, init) => {
      addresses.push(String(address));
      return realFetch(url + new URL(address).pathname, init);
    });
    return { addresses, requests };
  }

  const bearer = { authorization: "Bearer k" };
  test.each([
    ["anthropic/m", { ANTHROPIC_API_KEY: "k" }, "https://api.anthropic.com/v1/messages", { "x-api-key": "k" }],
    ["anthropic/m", { ANTHROPIC_API_KEY: "k", ANTHROPIC_BASE_URL: "http://a.test" }, "http://a.test/v1/messages", {}],
    ["openai/m", { OPENAI_API_KEY: "k" }, "https://api.openai.com/v1/responses", bearer],
    [
      "openai/m",
      { OPENAI_API_KEY: "k", OPENAI_BASE_URL: "http://a.test/x/" },
      "http://a.test/x/chat/completions",
      bearer,
    ],
    [
      "google/m",
      { GOOGLE_API_KEY: "k" },
      "https://generativelanguage.googleapis.com/v1beta/models/m:generateContent",
      { "x-goog-api-key": "k" },
    ],
    [
      "azure/m",
      { AZURE_OPENAI_API_KEY: "k", AZURE_OPENAI_ENDPOINT: "https://shop.openai.azure.com/" },
      "https://shop.openai.azure.com/openai/v1/chat/completions",
      { "api-key": "k" },
    ],
    [
      "bedrock/m",
      { AWS_BEARER_TOKEN_BEDROCK: "k" },
      "https://bedrock-runtime.us-east-1.amazonaws.com/model/m/converse",
      bearer,
    ],
    [
      "bedrock/m",
      { AWS_ACCESS_KEY_ID: "id", AWS_SECRET_ACCESS_KEY: "k", AWS_REGION: "eu-west-1" },
      "https://bedrock-runtime.eu-west-1.amazonaws.com/model/m/converse",
      { authorization: expect.stringMatching(/^AWS4-HMAC-SHA256 Credential=id.*eu-west-1/) },
    ],
    ["openrouter/acme/m", { OPENROUTER_API_KEY: "k" }, "https://openrouter.ai/api/v1/chat/completions", bearer],
    ["ollama/m:7b", {}, "http://127.0.0.1:11434/api/chat", {}],
    ["ollama/m:7b", { OLLAMA_HOST: "a.test" }, "http://a.test:11434/api/chat", {}],
  ])("%s with %j", async (llm, variables, address, headers) => {
    const { addresses, requests } = await everyProvider();
    setEnv(variables);
    expect(await ask({ llm })).toEqual({ text: "[2]", calls: 1, cachedCalls: 0, inputTokens: 100, outputTokens: 10 });
    expect(addresses).toEqual([address]);
    expect(requests[0].headers).toMatchObject(headers);
    for (const text of [PROMPT.system, PROMPT.user]) expect(JSON.stringify(requests[0].body)).toContain(text);
  });

  test("each works as it is bundled, in the command and in the library", async () => {
    const { url } = await modelServer("edit | src/labels.py:2 | 90% | Here.");
    const keys =
      "ANTHROPIC_API_KEY OPENAI_API_KEY GEMINI_API_KEY AZURE_API_KEY AWS_SECRET_ACCESS_KEY AWS_ACCESS_KEY_ID";
    for (const variable of [...keys.split(" "), "OPENROUTER_API_KEY"]) vi.stubEnv(variable, "k");
    const { root } = createProject();
    const { localize } = await import("../../dist/library.js");
    for (const llm of PROVIDERS.map((provider) => `${provider}/m`)) {
      const result = await localize({ report: REPORT, repo: root, llm, llmUrl: url });
      expect(result.places[0].path).toBe("src/labels.py");
      freshCache();
    }
    const { stdout } = await runCli([REPORT, "--llm", "bedrock/m", "--llm-url", url, "--json"], { cwd: root });
    expect(JSON.parse(stdout).llm).toMatchObject({ method: "ask", calls: 1, cachedCalls: 0 });
  });

  test("Ollama is told the context, and OpenAI to keep nothing", async () => {
    const { requests } = await everyProvider();
    setEnv({ OPENAI_API_KEY: "k" });
    await ask({ llm: "ollama/m", llmContext: 16_384 });
    await ask({ llm: "openai/m" });
    expect(requests.map(({ body }) => body)).toMatchObject([{ options: { num_ctx: 16_384 } }, { store: false }]);
  });

  test.each([
    ["anthropic/m", {}, /needs a key. Set ANTHROPIC_API_KEY/],
    ["azure/m", { AZURE_API_KEY: "k" }, /Set AZURE_OPENAI_ENDPOINT/],
    ["bedrock/m", { AWS_SECRET_ACCESS_KEY: "k" }, /needs AWS_ACCESS_KEY_ID/],
    ["openai/m", { OPENAI_API_KEY: "“k”" }, /^OPENAI_API_KEY has characters that no key has/],
  ])("%s with %j is refused before anything is sent", async (llm, variables, message) => {
    const { addresses } = await everyProvider();
    setEnv(variables);
    await expect(ask({ llm })).rejects.toMatchObject({ isBadInput: true, message: expect.stringMatching(message) });
    expect(addresses).toEqual([]);
  });

  test("an Azure deployment's address keeps its query, and gets the key's own header", async () => {
    const { options, requests } = await chatServer(() => "[2]");
    setEnv({ WHEREFIX_LLM_KEY: "k" });
    const path = "/openai/deployments/m/chat/completions?api-version=2024-10-21";
    await ask({ ...options, llmUrl: options.llmUrl + path });
    expect(requests).toMatchObject([{ path, headers: { "api-key": "k" } }]);
  });
});

describe("a server", () => {
  const now = { "retry-after": "0" };
  const inBody = (retryDelay) => [{ error: { code: 429, message: "Quota", details: [{}, { retryDelay }] } }];

  test.each([
    { status: 429, headers: now },
    { status: 529, headers: now, body: { error: { type: "overloaded_error", message: "Overloaded" } } },
    { status: 429, body: inBody("0s") },
    { headers: now, body: { error: { code: 502, message: "Provider returned error" } } },
    { headers: now, body: { choices: [{ message: { content: "[7" }, error: { code: 502, message: "Lost" } }] } },
  ])("is asked again after %j", async (busy) => {
    const { options } = await chatServer((_, n) => (n < 3 ? busy : "[2]"));
    expect(await ask(options)).toMatchObject({ text: "[2]", calls: 1 });
  });

  test.each([
    [{ status: 429, body: inBody("3600s") }, /answered 429 \(Quota\)/],
    [{ status: 200, body: { error: { code: 402, message: "No credit" } } }, /answered 402 \(No credit\)/],
    [{ status: 500, body: { error: { code: 500, message: "input is too large to process" } } }, /500 \(input is too/],
  ])("is not asked again after %j", async (refusal, message) => {
    let requests = 0;
    const url = await serve((_, response) => {
      requests++;
      response.writeHead(refusal.status).end(JSON.stringify(refusal.body));
    });
    const endpoint = { url, keyVariable: "WHEREFIX_ENCODER_KEY", timeoutSeconds: 60 };
    await expect(post(endpoint, "embeddings", { body: {}, answer: z.unknown() })).rejects.toThrow(message);
    expect(requests).toBe(1);
  });

  test.each([
    [" ", 0.3, /no whole reply in 0.3 s/],
    [" ".repeat(2 ** 21), 60, /a reply of over 16 MB/],
  ])("that never ends its reply is left (%#)", async (piece, llmTimeout, message) => {
    const llmUrl = await serve((_, response) => {
      const drip = setInterval(() => response.write(piece), 10);
      response.on("close", () => clearInterval(drip));
    });
    await expect(ask({ llmUrl, llmModel: "m", llmTimeout })).rejects.toThrow(message);
  });
});

// test/clients runs the real ones.
describe.skipIf(IS_WINDOWS)("an agent", () => {
  function install(name, script) {
    const folder = temporaryFolder();
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    setEnv({ PATH: folder + delimiter + process.env.PATH, SEEN: join(folder, "seen") });
    return () => readFileSync(join(folder, "seen"), "utf8");
  }

  test("gets the prompt on its input, in a folder of its own", async () => {
    const seen = install("gemini", '{ echo "$@"; ls; cat; } > "$SEEN"; echo "[2]"');
    expect(await ask({ llm: "gemini/flash" })).toMatchObject({ text: "[2]", calls: 1 });
    expect(seen()).toMatch(/--model=flash\nsystem.md\nSee \\@notes.txt/);
  });

  test.each([
    ["echo 'Not logged in' >&2; exit 1", /^claude failed \(Not logged in\)/],
    ["sleep 5", /^claude gave no whole reply in 1 s/],
  ])("that fails is explained: %s", async (script, message) => {
    install("claude", script);
    await expect(ask({ llm: "claude", llmTimeout: 1 })).rejects.toThrow(message);
  });

  test("that is not installed is bad input", async () => {
    setEnv({ PATH: temporaryFolder() });
    await expect(ask({ llm: "codex" })).rejects.toMatchObject({
      isBadInput: true,
      message: expect.stringMatching(/no codex on the PATH/),
    });
  });
});
