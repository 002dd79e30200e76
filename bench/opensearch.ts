import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inProject } from "./settings.ts";
import { run } from "./timing.ts";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Runs `work` beside a new server on loopback, with the heap and the compiler that OpenSearch comes with. */
export async function withOpenSearch<T>(work: (port: number) => Promise<T>): Promise<T> {
  const [script, folder] = [inProject("scripts/opensearch.sh"), mkdtempSync(join(tmpdir(), "wherefix-bench-"))];
  const port = await freePort();
  try {
    run({ words: [script, "start", folder, `${port}`], env: { OPENSEARCH_JAVA_OPTS: "-Xms1g -Xmx1g" } });
    return await work(port);
  } finally {
    run({ words: [script, "stop", folder] });
    rmSync(folder, { recursive: true });
  }
}
