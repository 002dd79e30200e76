import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { CLI } from "./cli.ts";

/** The SDK's client, connected to the built program until the current test ends. */
export async function connectMcp(args: string[], cwd: string, client = new Client({ name: "test", version: "1" })) {
  const env = process.env as Record<string, string>;
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, ...args], cwd, env }));
  onTestFinished(() => client.close());
  return client;
}

export const textOf = (reply) => reply.content[0].text;
