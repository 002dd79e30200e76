// An OpenAI-compatible chat server on loopback, for a model that can only be reached through files.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod/mini";
import { parseJson } from "../../src/base/json.ts";
import { mostTokens } from "../../src/models/chat/tokens.ts";

const POLL_MS = 200;
/** "Too early", which no client retries by itself. */
const NOT_YET = 425;

const request = z.object({ messages: z.array(z.object({ content: z.string() })) });

export interface Relay {
  readonly url: string;
  /** The prompts' files that have no reply yet. */
  readonly waiting: ReadonlySet<string>;
  close(): void;
}

/**
 * Writes each prompt to `DIGEST.prompt.txt` in `folder`, and answers with `DIGEST.reply.txt`. Any number of requests may
 * wait at once, each for `waitSeconds`. A reply that comes later is given when the same prompt is sent again.
 */
export async function startRelay(folder: string, { port = 0, waitSeconds = 0 } = {}): Promise<Relay> {
  await mkdir(folder, { recursive: true });
  const waiting = new Set<string>();

  async function answer(incoming: IncomingMessage): Promise<[status: number, body: object]> {
    const { messages } = parseJson(await text(incoming), request, "The request");
    const prompt = messages.map(({ content }) => content).join("\n\n");
    const stem = join(folder, createHash("sha256").update(prompt).digest("hex").slice(0, 12));
    const promptFile = `${stem}.prompt.txt`;
    await writeFile(promptFile, prompt);
    waiting.add(promptFile);
    const content = await contentOf(`${stem}.reply.txt`, Date.now() + 1000 * waitSeconds);
    if (!content) return [NOT_YET, { error: { message: `${promptFile} has no reply yet` } }];
    waiting.delete(promptFile);
    const usage = { prompt_tokens: mostTokens(prompt), completion_tokens: mostTokens(content) };
    return [200, { choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }], usage }];
  }

  const server = createServer(async (incoming, response) => {
    const [status, body] = await answer(incoming).catch((error) => [400, { error: String(error) }] as const);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  }).listen(port, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { url, waiting, close: () => void server.close().closeAllConnections() };
}

/** Empty if the file has none by the deadline. */
async function contentOf(file: string, deadline: number): Promise<string> {
  for (;;) {
    const content = (await readFile(file, "utf8").catch(() => "")).trim();
    if (content || Date.now() >= deadline) return content;
    await sleep(POLL_MS);
  }
}
