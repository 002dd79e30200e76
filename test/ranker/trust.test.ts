import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { localize } from "../../src/library.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";

const example = (path) => fileURLToPath(new URL(`../../examples/${path}`, import.meta.url));
const define = (name, body) => `def ${name}(value):\n    return ${body}\n`;
const tiny = temporaryFolder({
  "weights.py": define("round_weight", "int(value.kilos)") + define("tare", "value.kilos - value.box"),
  "login.py": `# Hashes every secret.\n${define("check_password", "hash(value.secret)")}`,
  "mail.py": define("send_mail", "smtp(value.inbox)"),
});

beforeAll(() => void freshCache());

describe.each(["fast", "deep"])("with %s", (pipeline) => {
  const ask = (report, repo) => localize({ report, repo, pipeline, history: false });

  test.each([
    "it is broken",
    "blorf snizzle wug",
    "The admin changelist raises FieldError when it orders by a reverse ForeignKey with QuerySet.select_related",
  ])("%j gets no more confidence than a guess", async (report) => {
    const [few, many] = [await ask(report, tiny), await ask(report, example("parcelhub"))];
    expect(few.files[0].confidence).toBeLessThan(0.5);
    expect(many.files[0].confidence).toBeLessThan(0.2);
    expect(many.functions[0].confidence).toBeLessThan(0.12);
    for (const { warnings } of [few, many]) expect(warnings.join()).toContain("vague");
  });

  test("one shared word is no ground for high confidence", async () => {
    const { files, warnings } = await ask("every single time", tiny);
    expect(files[0].confidence).toBeLessThan(0.55);
    expect(warnings.join()).toContain("vague");
  });

  test("a short report that fits the code keeps its confidence", async () => {
    const { files, warnings } = await ask("The weight is rounded down to whole kilos", tiny);
    expect(files[0].confidence).toBeGreaterThan(0.7);
    expect(warnings).toEqual([]);
  });
});

test("a report in another language that names a function keeps its confidence", async () => {
  const report = readFileSync(example("reports/non-english-chinese.txt"), "utf8");
  const { files, warnings } = await localize({ report, repo: example("parcelhub"), history: false });
  expect(files[0].confidence).toBeGreaterThan(0.6);
  expect(warnings).toEqual([]);
});
