import { parquetWriteBuffer } from "hyparquet-writer";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { datasetFile } from "../../../src/lab/dataset/benchmarks.ts";
import { readDataset } from "../../../src/lab/dataset/instance.ts";
import { freshCache } from "../../support/repositories.ts";
import { serve } from "../../support/server.ts";

beforeEach(() => void freshCache());
afterEach(() => vi.unstubAllEnvs());

const STRINGS = ["instance_id", "repo", "base_commit", "problem_statement", "patch", "hints_text"];
const leaf = { type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "OPTIONAL" };
const parquetWith = (time, type) =>
  parquetWriteBuffer({
    columnData: [
      { name: "created_at", data: [time, time] },
      ...STRINGS.map((name) => ({ name, data: [`${name} 1`, `${name} 2`] })),
      { name: "edit_functions", data: [["a.py:f", "a.py:C"], []] },
    ],
    schema: [
      { name: "root", num_children: STRINGS.length + 2 },
      { name: "created_at", repetition_type: "OPTIONAL", ...type },
      ...STRINGS.map((name) => ({ name, ...leaf })),
      { name: "edit_functions", converted_type: "LIST", repetition_type: "OPTIONAL", num_children: 1 },
      { name: "list", repetition_type: "REPEATED", num_children: 1 },
      { name: "element", ...leaf },
    ],
  });

test.each([
  ["swe-bench-lite", "czlll/SWE-bench_Lite", parquetWith("2024-05-31T12:00:00Z", leaf)],
  ["loc-bench", "czlll/Loc-Bench_V1", parquetWith(1717156800000n, { type: "INT64" })],
  [
    "loc-bench",
    "czlll/Loc-Bench_V1",
    parquetWith(new Date(1717156800000), { type: "INT64", converted_type: "TIMESTAMP_MILLIS" }),
  ],
])(
  "downloads %s once, and keeps the issues that have function labels, with their dates",
  async (name, dataset, parquet) => {
    const requests = [];
    const hub = await serve((request, response) => {
      requests.push(request.url);
      if (request.headers.authorization !== "Bearer hf_key") response.writeHead(401).end();
      else if (request.url === "/storage") response.end(Buffer.from(parquet));
      else response.writeHead(302, { location: "/storage" }).end();
    });
    vi.stubEnv("HF_ENDPOINT", `${hub}/`);
    vi.stubEnv("HF_TOKEN", "hf_key");
    await datasetFile(name);
    const instances = await readDataset(await datasetFile(name));
    expect(new Date(instances[0].created_at).toISOString()).toBe("2024-05-31T12:00:00.000Z");
    expect(instances).toMatchObject([
      { instance_id: "instance_id 1", language: "python", edit_functions: ["a.py:f", "a.py:C"] },
    ]);
    expect(requests).toEqual([`/datasets/${dataset}/resolve/main/data/test-00000-of-00001.parquet`, "/storage"]);
  },
);

test.each([
  [404, /answered 404/],
  [200, /not the expected Parquet file/],
])("a web page with status %i is an error, and is not cached", async (status, message) => {
  vi.stubEnv("HF_ENDPOINT", await serve((_, response) => response.writeHead(status).end("<html>Sign in</html>")));
  await expect(datasetFile("loc-bench")).rejects.toThrow(message);
  await expect(datasetFile("loc-bench")).rejects.toThrow(message);
});
