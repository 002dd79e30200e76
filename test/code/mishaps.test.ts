import { afterEach, expect, test, vi } from "vitest";
import { Parser } from "web-tree-sitter";
import { localize } from "../../src/library.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";

afterEach(() => vi.restoreAllMocks());

test("a file is parsed whole, however long the process is paused meanwhile", async () => {
  freshCache();
  const handlers = Array.from({ length: 500 }, (_, i) => `function handler${i}(x) { return x + ${i}; }\n`);
  const repo = temporaryFolder({ "big.js": `${handlers.join("")}function computeRefund(order) {}\n` });
  let hours = 0;
  vi.spyOn(performance, "now").mockImplementation(() => 3_600_000 * hours++);
  const { functions, warnings } = await localize({ report: "computeRefund fails", repo });
  expect([functions[0].name, warnings]).toEqual(["computeRefund", []]);
});

test("a crash of the parser costs one run a file's outline, and is not stored", async () => {
  freshCache();
  const repo = temporaryFolder({ "a.js": "const refunds = { compute: (order) => order.total };\n" });
  vi.spyOn(Parser.prototype, "parse").mockImplementationOnce(() => {
    throw new RangeError("WebAssembly.Memory.grow(): Unable to grow instance memory");
  });
  const request = { report: "computing refunds fails", repo };
  const crashed = await localize(request);
  expect([crashed.files[0].path, crashed.warnings]).toEqual(["a.js", [expect.stringContaining("Could not parse")]]);
  const { functions, warnings } = await localize(request);
  expect([functions[0].name, warnings]).toEqual(["refunds.compute", []]);
});
