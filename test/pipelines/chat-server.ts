import { json } from "node:stream/consumers";
import { serve } from "../support/server.ts";

/** A chat endpoint on loopback. `script` gives the reply's text, or a whole response as `{ status, headers, body }`. */
export async function chatServer(script) {
  const requests = [];
  const url = await serve(async (request, response) => {
    const body = await json(request);
    const call = { ...body, prompt: body.messages.at(-1).content, path: request.url, headers: request.headers };
    const reply = await script(call, requests.push(call));
    const { status = 200, headers, body: answer } = typeof reply === "string" ? { body: completion(reply) } : reply;
    response.writeHead(status, headers).end(JSON.stringify(answer));
  });
  return { requests, options: { llmUrl: url, llmModel: "scripted" } };
}

export function completion(content, finish_reason = "stop") {
  return { choices: [{ message: { content }, finish_reason }], usage: { prompt_tokens: 100, completion_tokens: 10 } };
}

/** A model that knows the answer: it names the candidate called `name`, or else the first. */
export function knowing(name) {
  return ({ prompt }) => `[${new RegExp(`^\\[(\\d+)\\] .*\\b${name}$`, "m").exec(prompt)?.[1] ?? 1}]`;
}
