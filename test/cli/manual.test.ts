import { beforeEach, expect, test } from "vitest";
import { mockGitHub } from "../support/github.ts";
import { codeBlocks, page, runExample } from "../support/manual.ts";
import { freshCache } from "../support/repositories.ts";
import { HAS_BASH } from "../support/systems.ts";
import { createProject, REPORT } from "./project.ts";

beforeEach(() => void freshCache());

const text = page("reference/cli.md");
const standIns = {
  pytest: "cat issue.md",
  vim: 'cat "$2"',
  gh: `echo '{"id": 1, "report": "RateTable.band is wrong"}'`,
};

/** Commands in running text; those with a placeholder in capitals, and mere names of commands, are no examples. */
const inline = [...text.matchAll(/`((?:pytest .*?)?wherefix(?: [^`]+)?)`/g)]
  .map(([, command]) => command.replaceAll("\\|", "|"))
  .filter((command) => /issue|"|\|/.test(command));

test("docs/reference/cli.md has examples", () => expect(inline.length).toBeGreaterThan(4));

test.runIf(HAS_BASH).each([...inline, ...codeBlocks(text, "sh")])("%s", async (example) => {
  const project = createProject();
  project.write({ "issue.md": REPORT, "wherefix.json": codeBlocks(text, "json")[0] });
  const { url, env } = await mockGitHub({ 123: { title: "Wrong band", body: REPORT } });
  const script = example.replace("https://github.com/OWNER/NAME", `${url}/acme/shop`);
  expect((await runExample(script, project.root, { env, standIns })).stdout).toContain("rates.py");
});
