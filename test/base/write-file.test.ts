import { closeSync, lstatSync, openSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeAtomically } from "../../src/base/write-file.ts";
import { temporaryFolder } from "../support/repositories.ts";
import { IS_WINDOWS } from "../support/systems.ts";

// Windows has no file modes, and links only for administrators.
const posix = test.skipIf(IS_WINDOWS);

posix("a private file and its new folders are closed to others", async () => {
  const root = temporaryFolder();
  await writeAtomically(join(root, "a/b/c"), "text", { private: true });
  expect(["a", "a/b", "a/b/c"].map((path) => statSync(join(root, path)).mode & 0o777)).toEqual([0o700, 0o700, 0o600]);
});

posix("a link keeps pointing at the file", async () => {
  const root = temporaryFolder({ real: "old" });
  symlinkSync("real", join(root, "link"));
  await writeAtomically(join(root, "link"), "new");
  expect(readFileSync(join(root, "real"), "utf8")).toBe("new");
  expect(lstatSync(join(root, "link")).isSymbolicLink()).toBe(true);
});

test("a file that another program has open for a moment is replaced", async () => {
  const path = join(temporaryFolder({ out: "old" }), "out");
  const reader = openSync(path, "r");
  setTimeout(() => closeSync(reader), 300);
  await writeAtomically(path, "new");
  expect(readFileSync(path, "utf8")).toBe("new");
});

test("a write that breaks off leaves the old file and nothing else", async () => {
  const root = temporaryFolder({ out: "old" });
  function* broken() {
    yield "half";
    throw new Error("stopped");
  }
  await expect(writeAtomically(join(root, "out"), broken())).rejects.toThrow("stopped");
  expect([readdirSync(root), readFileSync(join(root, "out"), "utf8")]).toEqual([["out"], "old"]);
});

test("an impossible path is an expected error", async () => {
  const path = join(temporaryFolder({ file: "" }), "file/inner");
  await expect(writeAtomically(path, "")).rejects.toMatchObject({ code: "write-failed" });
});
