import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { openModelFiles } from "../../src/models/hub/model-files.ts";
import { freshCache } from "../support/repositories.ts";
import { serve } from "../support/server.ts";

const weights = Buffer.from(Array.from({ length: 50_000 }, (_, i) => i % 251));
const checksum = createHash("sha256").update(weights).digest("hex");

afterEach(() => vi.unstubAllEnvs());

/** A hub that, like the real one, redirects to where a large file is stored. `send` may spoil each download. */
async function hub(send = (response, bytes) => response.end(bytes)) {
  freshCache();
  const seen = { requests: 0, ranges: [] };
  const url = await serve((request, response) => {
    seen.requests++;
    if (request.url.includes("/o/old/")) {
      return response.writeHead(307, { location: request.url.replace("/o/old/", "/o/m/") }).end();
    }
    if (request.url.includes("/o/busy/")) return response.writeHead(429, { ratelimit: '"api";r=0;t=240' }).end();
    if (request.url === "/api/models/o/m/revision/main") {
      const siblings = [{ rfilename: "model.onnx" }, { rfilename: "model.onnx_data/../../x" }];
      return response.end(JSON.stringify({ sha: "a".repeat(40), siblings }));
    }
    if (request.url === `/o/m/resolve/${"a".repeat(40)}/model.onnx`) {
      return response.writeHead(302, { location: "/storage", "x-linked-etag": `"${checksum}"` }).end();
    }
    if (request.url !== "/storage") return response.writeHead(404).end();
    const start = Number(/\d+/.exec(request.headers.range ?? "0")[0]);
    response.writeHead(start ? 206 : 200, { "content-length": weights.length - start, etag: `"${"b".repeat(64)}"` });
    send(response, weights.subarray(start), seen.ranges.push(start));
  });
  vi.stubEnv("HF_ENDPOINT", url);
  return seen;
}

const fetchModel = async (control = {}) => (await openModelFiles("o/m", control)).path("model.onnx");

test("downloads once, with progress, and then opens no socket", async () => {
  const seen = await hub();
  const onProgress = vi.fn();
  expect(readFileSync(await fetchModel({ onProgress })).equals(weights)).toBe(true);
  expect(onProgress).toHaveBeenLastCalledWith({ stage: "Downloading model.onnx of o/m (kB)", done: 50, total: 50 });
  const { requests } = seen;
  await fetchModel();
  expect(seen.requests).toBe(requests);
  expect((await openModelFiles("o/m", {})).names).toEqual(["model.onnx"]);
});

test("goes on from where the user or the network broke a download off", async () => {
  const stop = new AbortController();
  let current = null;
  const seen = await hub((response, bytes, n) => {
    current = response;
    return n < 3 ? response.write(bytes.subarray(0, 1000)) : response.end(bytes);
  });
  await expect(fetchModel({ signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow(/abort/);
  const path = await fetchModel({ onProgress: ({ done }) => done === 2 && current.destroy() });
  expect(readFileSync(path).equals(weights)).toBe(true);
  expect(seen.ranges).toEqual([0, 1000, 2000]);
});

test("refuses a damaged download, and replaces a file that was damaged later", async () => {
  await hub((response, bytes, n) => response.end(n === 1 ? Buffer.alloc(bytes.length) : bytes));
  await expect(fetchModel()).rejects.toThrow(/arrived damaged/);
  writeFileSync(await fetchModel(), "truncated");
  expect(readFileSync(await fetchModel()).equals(weights)).toBe(true);
});

test("several runs may download one file at once", async () => {
  await hub();
  for (const path of await Promise.all([fetchModel(), fetchModel(), fetchModel()])) {
    expect(readFileSync(path).equals(weights)).toBe(true);
  }
});

test("an unknown model is bad input", async () => {
  await hub();
  await expect(openModelFiles("o/other", {})).rejects.toMatchObject({ code: "invalid-option" });
  for (const path of ["./nowhere", "./package.json/x"]) {
    await expect(openModelFiles(path, {})).rejects.toThrow(/no model folder/);
  }
});

test("a renamed model is checked against the hub's checksum, not its storage's tag", async () => {
  await hub();
  expect(readFileSync(await (await openModelFiles("o/old", {})).path("model.onnx")).equals(weights)).toBe(true);
});

test("a damaged record of the model is fetched again", async () => {
  await hub();
  const record = join(await fetchModel(), "../../manifest");
  writeFileSync(record, readFileSync(record, "latin1").replace("aaaa", "baaa"), "latin1");
  expect(readFileSync(await fetchModel()).equals(weights)).toBe(true);
});

test("a long rate limit and HF_HUB_OFFLINE end the run at once", async () => {
  const seen = await hub();
  await expect(openModelFiles("o/busy", {})).rejects.toThrow(/rate limit/);
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  await expect(fetchModel()).rejects.toThrow(/HF_HUB_OFFLINE/);
  expect(seen.requests).toBe(1);
});
