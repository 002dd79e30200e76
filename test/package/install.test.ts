import { exec, execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";
import expected from "../../examples/expected.json" with { type: "json" };
import { createRepository, freshCache, temporaryFolder, writeFiles } from "../support/repositories.ts";

const INSTALL_TIMEOUT = 300_000;
const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const REPORT = "python-windows-traceback.txt";
const EXAMPLE = { report: join(ROOT, "examples/reports", REPORT), repo: join(ROOT, "examples/parcelhub") };

const shell = async (command, cwd) => (await promisify(exec)(command, { cwd })).stdout;

/** The working tree as a repository of its own, so that packing never rebuilds the dist/ that other tests are running. */
function copyOfProject() {
  const listing = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  const paths = listing.toString().split("\0");
  const present = paths.filter((path) => path !== "" && existsSync(join(ROOT, path)));
  return createRepository(Object.fromEntries(present.map((path) => [path, readFileSync(join(ROOT, path))]))).root;
}

async function install(source) {
  const folder = temporaryFolder({ "package.json": '{ "type": "module" }' });
  await shell(`npm install --prefer-offline --no-audit --no-fund "${source}"`, folder);
  return folder;
}

async function firstHit(folder, program = "npx --no-install wherefix") {
  freshCache();
  const command = `${program} "${EXAMPLE.report}" --repo "${EXAMPLE.repo}" --json`;
  return JSON.parse(await shell(command, folder)).functions[0];
}

const project = copyOfProject();

describe("a fresh clone", () => {
  let folder: string;
  const installed = (path) => readFileSync(join(folder, "node_modules/wherefix", path), "utf8");

  beforeAll(async () => {
    await shell("npm install --prefer-offline --no-audit --no-fund", project);
    const [{ filename }] = JSON.parse(await shell("npm pack --json", project));
    folder = await install(join(project, filename));
  }, INSTALL_TIMEOUT);

  test("runs the example", async () => {
    freshCache();
    expect(await shell("npm run example", project)).toMatch(new RegExp(`^ 1 .*${expected[REPORT].name}`, "m"));
  });

  test("packs a program that localizes a report", async () => {
    expect((await firstHit(folder)).name).toBe(expected[REPORT].name);
  });

  test("packs a library with types", async () => {
    const code = `import { localize, type Result } from "wherefix";
      const result: Result = await localize({ report: ${JSON.stringify(readFileSync(EXAMPLE.report, "utf8"))}, repo: ${JSON.stringify(EXAMPLE.repo)} });
      // @ts-expect-error
      await localize({ report: "x", top: "three" }).catch((error) => console.log(error.code, result.functions[0]?.name));`;
    writeFiles(folder, { "use.ts": code });
    const compiler = join(ROOT, "node_modules/typescript/bin/tsc");
    await shell(`node "${compiler}" --strict --module nodenext --target es2022 use.ts`, folder);
    expect(await shell("node use.js", folder)).toBe(`invalid-option ${expected[REPORT].name}\n`);
  });

  test("packs a library that runs the examples of docs/reference/library.md", async () => {
    const page = readFileSync(join(ROOT, "docs/reference/library.md"), "utf8");
    const outputs: string[] = [];
    for (const [, code] of page.matchAll(/```js\n([\s\S]*?)```/g)) {
      writeFiles(folder, { "example.js": code });
      outputs.push(await shell(`node "${join(folder, "example.js")}"`, join(project, "examples/parcelhub")));
    }
    expect(outputs).toEqual([
      expect.stringMatching(/^ManifestReader\.load \S+manifest\.py:\d+ \w/m),
      expect.stringMatching(/\.py\n\S+rates\.py\n$/),
      "unknown-revision\n",
    ]);
  });

  test("packs the schemas, and nothing that runs at install", () => {
    expect(JSON.parse(installed("schema/result.schema.json")).required).toContain("functions");
    expect(readFileSync(join(folder, "package-lock.json"), "utf8")).not.toContain("hasInstallScript");
  });

  test("packs the licence of each bundled package and each grammar", () => {
    expect(installed("THIRD_PARTY_NOTICES.md")).toMatch(/grammars\/LICENSES\.md[\s\S]*dist\/LICENSES\.md/);
    for (const name of ["commander", "zod", "@exodus/bytes"])
      expect(installed("dist/LICENSES.md")).toContain(`## ${name} `);
    for (const grammar of Object.values<{ package: string }>(JSON.parse(installed("grammars/manifest.json")))) {
      expect(installed("grammars/LICENSES.md")).toContain(`## ${grammar.package}`);
    }
  });
});

test("a global install from a git URL localizes a report", { timeout: INSTALL_TIMEOUT }, async () => {
  const prefix = temporaryFolder();
  await shell(`npm install -g --prefix "${prefix}" --prefer-offline "git+${pathToFileURL(project)}"`, prefix);
  const program = join(prefix, process.platform === "win32" ? "" : "bin", "wherefix");
  expect((await firstHit(prefix, `"${program}"`)).name).toBe(expected[REPORT].name);
});
