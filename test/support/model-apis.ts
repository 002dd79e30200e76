import { text as readText } from "node:stream/consumers";
import { serve } from "./server.ts";

const event = (type, data) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;

/** The reply of each API, whole or as a stream of events. Each counts 100 tokens in and 10 out. */
const APIS = [
  {
    path: /\/messages$/,
    whole: (text) => ({
      type: "message",
      id: "msg_1",
      role: "assistant",
      model: "mock",
      content: [{ type: "text", text }],
      stop_reason: "end_turn",
      usage: { input_tokens: 100, output_tokens: 10 },
    }),
    events(message, reply) {
      const isText = typeof reply === "string";
      const delta = isText
        ? { type: "text_delta", text: reply }
        : { type: "input_json_delta", partial_json: JSON.stringify(reply.input) };
      return [
        event("message_start", { message: { ...message, content: [], stop_reason: null } }),
        event("content_block_start", {
          index: 0,
          content_block: isText ? { type: "text", text: "" } : { ...reply, input: {} },
        }),
        event("content_block_delta", { index: 0, delta }),
        event("content_block_stop", { index: 0 }),
        event("message_delta", { delta: { stop_reason: isText ? "end_turn" : "tool_use" }, usage: message.usage }),
        event("message_stop", {}),
      ];
    },
  },
  {
    path: /\/responses$/,
    whole: (text) => ({
      id: "resp_1",
      output: [
        { type: "message", id: "msg_1", role: "assistant", content: [{ type: "output_text", text, annotations: [] }] },
      ],
      usage: { input_tokens: 100, output_tokens: 10, total_tokens: 110 },
    }),
    events: (response) => [
      event("response.created", { response: { id: response.id } }),
      event("response.output_item.done", { item: response.output[0] }),
      event("response.completed", { response }),
    ],
  },
  {
    path: /:(generateContent|streamGenerateContent)$/,
    whole: (text) => ({
      candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 },
    }),
    events: (reply) => [`data: ${JSON.stringify(reply)}\n\n`],
  },
  {
    path: /\/chat\/completions$/,
    whole: (content) => ({
      choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
      usage: { prompt_tokens: 100, completion_tokens: 10 },
    }),
  },
  {
    path: /\/converse$/,
    whole: (text) => ({
      output: { message: { role: "assistant", content: [{ text }] } },
      stopReason: "end_turn",
      usage: { inputTokens: 100, outputTokens: 10, totalTokens: 110 },
    }),
  },
  {
    path: /\/api\/chat$/,
    whole: (content) => ({
      model: "mock",
      created_at: "2026-01-01T00:00:00Z",
      message: { role: "assistant", content },
      done: true,
      done_reason: "stop",
      prompt_eval_count: 100,
      eval_count: 10,
    }),
  },
];

/**
 * A model on loopback that speaks each provider's API. `script` is the text of every reply, or gives it by the request's
 * number. To Anthropic's stream it may also give a call of a tool.
 */
export async function modelServer(script) {
  const requests = [];
  const url = await serve(async (request, response) => {
    const path = request.url.split("?")[0];
    const api = request.method === "POST" && APIS.find((api) => api.path.test(path));
    if (!api) return void response.writeHead(404).end("{}");
    const body = JSON.parse(await readText(request));
    const count = requests.push({ path, headers: request.headers, body });
    const text = typeof script === "string" ? script : script(count);
    const isStream = body.stream || path.includes("stream");
    response.writeHead(200, { "content-type": isStream ? "text/event-stream" : "application/json" });
    response.end(isStream ? api.events(api.whole(text), text).join("") : JSON.stringify(api.whole(text)));
  });
  return { url, requests };
}
