import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterEach, expect, test, vi } from "vitest";
import { Corpus } from "../../src/index/corpus.ts";
import { open } from "../../src/library.ts";
import { readSettings } from "../../src/options/options.ts";
import { runCli } from "../support/cli.ts";
import { createRepository, freshCache } from "../support/repositories.ts";
import { serve } from "../support/server.ts";

const PYTHON = `class Table:
    class Row:
        @cached
        async def band(self):
            """Half a kilo."""
            return 1


def total():
    return 2
`;
const FILES = {
  "src/rates.py": PYTHON.replaceAll("\n", "\r\n"),
  "queue.go": "package a\n\n// Drain empties it.\nfunc (q *Queue) Drain() {}\n",
  "tests/test_rates.py": "def test_kilo():\n    pass\n",
};

afterEach(() => vi.restoreAllMocks());

/** An embeddings endpoint whose vectors count one word. It answers in reverse order, as the API allows. */
async function setUp(files = FILES, longest = 10_000) {
  const cache = freshCache();
  const received = [];
  const url = await serve(async (request, response) => {
    const { input } = await json(request);
    if (input.some((text) => text.length > longest)) {
      return response.writeHead(400).end(JSON.stringify({ message: "over this model's maximum context length" }));
    }
    received.push(...input);
    const data = input.map((text, index) => ({ index, embedding: [3 * (text.split("kilo").length - 1), 4] }));
    response.end(JSON.stringify({ data: data.reverse() }));
  });
  const repository = createRepository(files);
  const localizer = await open({ repo: repository.root });
  return {
    cache,
    repository,
    localizer,
    received,
    options: { pipeline: "swerank", encoderUrl: url, encoder: "counter" },
  };
}

test("embeds the paper's documents, and ranks classes and files by their best function", async () => {
  const { localizer, received, options } = await setUp();
  const result = await localizer.localize({ ...options, report: "a kilo is lost", queryPrefix: "find: " });
  expect(received.sort()).toEqual([
    "find: a kilo is lost",
    "queue.go/Queue/Drain\nclass Queue:// Drain empties it.\nfunc (q *Queue) Drain() {}",
    'src/rates.py/Row/band\nclass Row:        async def band(self):\n            """Half a kilo."""\n            return 1',
    "src/rates.py/total\ndef total():\n    return 2",
  ]);
  expect(result.functions.map(({ name, score, confidence }) => [name, score, confidence])).toEqual([
    ["Table.Row.band", 1, null],
    ["Queue.Drain", 0.8, null],
    ["total", 0.8, null],
  ]);
  expect(result.classes[0].name).toBe("Table.Row");
  expect(result.files.map(({ path }) => path)).toEqual(["src/rates.py", "queue.go"]);
  expect(result.warnings).toEqual([]);
});

test("index embeds ahead of a query, and an edit embeds one function again", async () => {
  const { repository, localizer, received, options } = await setUp();
  await localizer.index(options);
  expect(received.splice(0)).toHaveLength(3);
  repository.write({ "src/rates.py": `import os\n${PYTHON.replace("return 2", "return 3")}` });
  await localizer.index(options);
  expect(received).toEqual(["src/rates.py/total\ndef total():\n    return 3"]);
});

test("an unchanged snapshot is not read again, and lost vectors are embedded again", async () => {
  const { cache, repository, localizer, received, options } = await setUp();
  const first = await localizer.localize({ ...options, report: "a kilo is lost" });
  const source = vi.spyOn(Corpus.prototype, "source");
  await (await open({ repo: repository.root })).index(options);
  expect(source).not.toHaveBeenCalled();

  for (const name of readdirSync(cache, { recursive: true })) if (name.endsWith(".vectors")) rmSync(join(cache, name));
  const flags = ["--pipeline", "swerank", "--encoder", "counter", "--encoder-url", options.encoderUrl, "--json"];
  const { stdout } = await runCli(["a kilo is lost", "--repo", repository.root, ...flags]);
  expect([JSON.parse(stdout).functions, received.length]).toEqual([first.functions, 8]);
});

test.each([
  [
    { pipeline: "fast", encoder: "a/b" },
    "--encoder does nothing in the fast pipeline. Add --pipeline deep or swerank.",
  ],
  [{ pipeline: "bm25", queryPrefix: "" }, "--query-prefix does nothing in the bm25 pipeline."],
  [{ pipeline: "iqloc", encoderPrecision: "fp32" }, "--encoder-precision does nothing in the iqloc pipeline."],
  [{ pipeline: "deep", encoder: "m", encoderUrl: "http://localhost:1", pooling: "cls" }, "nothing with --encoder-url"],
])("%j is refused", (options, message) => expect(() => readSettings(options)).toThrow(message));

test("a text that the server finds too long is cut, and the others are not", async () => {
  const { localizer, received, options } = await setUp(
    { ...FILES, "long.py": `def long():\n${"    x = 1\n".repeat(900)}` },
    500,
  );
  await localizer.index(options);
  expect(received).toHaveLength(4);
  expect(received.find((text) => text.startsWith("long.py")).length).toBeGreaterThan(300);
});

test("a long first run is estimated once", async () => {
  const many = Array.from({ length: 320 }, (_, i) => `def f${i}():\n    pass\n`).join("");
  const { localizer, received, options } = await setUp({ "many.py": many });
  vi.spyOn(performance, "now").mockImplementation(() => received.length * 1000);
  const notices = [];
  await localizer.index({ ...options, onProgress: ({ notice }) => notice && notices.push(notice) });
  expect(notices).toEqual([expect.stringMatching(/^Embedding 320 functions with counter takes about 5 minutes/)]);
});
