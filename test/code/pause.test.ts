import { afterEach, expect, test, vi } from "vitest";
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
