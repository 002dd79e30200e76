import { join } from "node:path";
import { expect, test } from "vitest";
import { Clone, WINDOW } from "../../bench/runs/clone.ts";
import { createRepository, temporaryFolder } from "../support/repositories.ts";

test("the commits to break stay the same after a checkout", () => {
  const origin = createRepository();
  const commits = Array.from({ length: WINDOW + 3 }, (_, i) => origin.commit(`Step ${i}`)).reverse();
  const clone = new Clone(origin.root, join(temporaryFolder(), "checkout"));
  clone.checkOut(commits[2]!);
  expect(clone.breakable({ newest: "HEAD", depth: 2 })).toEqual(commits.slice(0, 2));
});
