import { join, sep } from "node:path";
import { expect, test } from "vitest";
import { createProject, REPORT } from "./cli/project.ts";
import { runCli } from "./support/cli.ts";
import { createRepository, freshCache, temporaryFolder } from "./support/repositories.ts";
import { ignoresCase } from "./support/systems.ts";

freshCache();
const project = createProject();
const json = async (args, cwd = project.root) => JSON.parse((await runCli([...args, "--json"], { cwd })).stdout);

test("globs and a target may be written with the system's separator", async () => {
  const [include, exclude] = [[".", "src", ""].join(sep), join("src", "labels.py")];
  const flags = ["--include", include, "--exclude", exclude];
  const verdict = await json(["why", join(project.root, "src", "rates.py"), REPORT, ...flags]);
  expect(verdict).toMatchObject({ outcome: "ranked", outOf: 1, hit: { path: "src/rates.py" } });
});

test.runIf(ignoresCase(project.root))("a path in another case means the same file", async () => {
  const verdict = await json(["why", "SRC/Rates.py", REPORT, "--repo", join(project.root, "src").toUpperCase()]);
  expect(verdict).toMatchObject({ outcome: "ranked", hit: { path: "src/rates.py" } });
});

// The Finder stores an accent apart from its letter, and git on macOS lists the two joined.
test.each([
  ["a checkout", (files) => createRepository(files).root],
  ["a plain folder", temporaryFolder],
])("names with decomposed accents are found in %s", async (_, create) => {
  const [folder, file] = ["café", "café/thé.py"].map((name) => name.normalize("NFD"));
  const root = create({ [file]: "def band(weight):\n    return weight\n" });
  expect(await json(["why", file, REPORT, "--repo", folder], root)).toMatchObject({ outcome: "ranked" });
});

test("a checkout with CRLF line ends gives the same answer", async () => {
  const converted = project.clone("--config", "core.autocrlf=true");
  expect(converted.git("ls-files", "--eol", "src/rates.py")).toContain("w/crlf");
  expect(await json([REPORT, "--snippets"], converted.root)).toEqual(await json([REPORT, "--snippets"]));
});
