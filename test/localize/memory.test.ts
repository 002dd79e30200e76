import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { open } from "../../src/library.ts";
import { createProject } from "../cli/project.ts";
import { freshCache } from "../support/repositories.ts";

freshCache();
setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/** Enough that keeping them would stand out from compiled code and unfreed buffers, which take up to 9 MB. */
const REPORTS = 36;
const ROUTINE = "step finished with status ok and nothing more to say about it\n".repeat(16_000);
let serial = 0;

/** Every way to name code, with names that no earlier report had. V8 copies a slice of under 13 characters. */
function newReport(filler) {
  const name = `parcelhandler${(serial++).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit])}`;
  return `RateTable.band fails in ${name}_step, \`${name}Class.${name}method()\` and src/${name}/${name}.py with --${name}-flag

Traceback (most recent call last):
  File "/srv/${name}/rates.py", line 7, in ${name}frame
  File "/srv/app/${name}file.py", line 7, in band
${name}Error: "the ${name} limit is not known"
\tat com.${name}.${name}Type.${name}call(${name}Type.java:12)
FAILED tests/test_${name}.py::test_${name}

\`\`\`python
from ${name}package.${name}module import ${name}import
\`\`\`

--- a/src/${name}diff.py
+++ b/src/${name}diff.py
@@ -1 +1 @@ def ${name}hunk():
-old
+${name}added

${filler(name)}`;
}

function retainedBytes() {
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

test.each([
  ["a log", "fast", () => ROUTINE],
  ["a log", "bm25", () => ROUTINE],
  ["a log", "deep", () => ROUTINE],
  ["one endless name", "fast", (name) => `\`${name}_${"x".repeat(ROUTINE.length)}()\``],
])("an open repository keeps nothing of %s that it answered with %s", async (_, pipeline, filler) => {
  const localizer = await open({ repo: createProject().root });
  const answer = async (reports) => {
    for (let i = 0; i < reports; i++) await localizer.localize({ report: newReport(filler), pipeline });
    return retainedBytes();
  };
  const before = await answer(2);
  expect((await answer(REPORTS)) - before).toBeLessThan((REPORTS * ROUTINE.length) / 2);
});
