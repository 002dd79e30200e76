import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { createProgram } from "../src/cli/program.ts";

const read = (file) => readFileSync(file, "utf8");
const MANUAL = ["README.md", "ARCHITECTURE.md", ...globSync("docs/**/*.md")];
const PROSE = [...MANUAL, ...globSync(["CHANGELOG.md", "{bench,examples,training}/README.md", "models/**/*.md"])];
const manual = MANUAL.map(read).join("\n");

/** As GitHub makes them from headings. */
const anchorsOf = (file) =>
  Array.from(read(file).matchAll(/^#+ (.*)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(PROSE)("each link of %s leads to a file and a heading", (file) => {
  const links = Array.from(read(file).matchAll(/\]\((?!https?:)([^)\s]+)\)/g), ([, link]) => link);
  const broken = links.filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(file), path) : file;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the manual names each option of each command", async () => {
  const flagsOf = ({ options, commands }) => [
    ...options.filter(({ hidden }) => !hidden).map(({ long }) => long),
    ...commands.flatMap(flagsOf),
  ];
  // The Action's flags are documented as its inputs.
  const names = (await createProgram(["--help"])).commands.map((one) => one.name()).filter((name) => name !== "action");
  const programs = await Promise.all([[], ...names.map((name) => [name])].map(createProgram));
  const flags = [...new Set(programs.flatMap(flagsOf))];
  expect(flags).toEqual(expect.arrayContaining(["--since", "--patches", "--rotate"]));
  expect(flags.filter((flag) => !new RegExp(`${flag}(?![\\w-])`).test(manual))).toEqual([]);
});

test("the architecture lists the folders of src/", () => {
  const listed = Array.from(read("ARCHITECTURE.md").matchAll(/^\| `(\w+\/)` +\|/gm), ([, folder]) => folder);
  expect(listed.sort()).toEqual(globSync("*", { cwd: "src", onlyDirectories: true }).sort());
});
