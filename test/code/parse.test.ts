import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import manifest from "../../grammars/manifest.json" with { type: "json" };
import { component } from "../../src/code/languages/component.ts";
import { notebook } from "../../src/code/languages/notebook.ts";
import { LANGUAGE_NAMES, languageOf } from "../../src/code/languages.ts";
import { isStretch } from "../../src/code/outline.ts";
import { outlineOf } from "../../src/code/parse.ts";
import { notebookAsScript } from "../../src/text/notebook.ts";
import { tilingFaults } from "../support/tiling.ts";
import { SAMPLES } from "./samples.ts";

const definitions = (units) => units.slice(1).filter((unit) => !isStretch(unit));
const listed = ({ units }) =>
  definitions(units).map((unit) => `${unit.kind} ${unit.name} ${unit.startLine}-${unit.endLine}`);

/** Without what only frames the code, such as a component's `<script>`, which is in no place. */
function contentOf(text, language) {
  if (language === "notebook") return notebook(notebookAsScript(text)).source;
  return ["vue", "svelte", "astro"].includes(language) ? component(text).source : text;
}

describe.each(LANGUAGE_NAMES)("%s", (language) => {
  const { source, units, facts, imports, comment = "//", commentEnd = "" } = SAMPLES[language];

  test("finds the units", async () => {
    expect(listed(await outlineOf(source, language))).toEqual(units);
  });

  test("gives each unit its comment, calls, bases and literals", async () => {
    const { units } = await outlineOf(source, language);
    // A container's facts are those of its own stretches.
    const filled = (unit) => {
      const own = units.filter(
        (other) => isStretch(other) && (other.kind === "fields" ? other.name : "") === unit.name,
      );
      const all = (key) => [unit, ...own].flatMap((one) => one[key]);
      return [unit.name, { ...unit, calls: all("calls"), literals: all("literals") }];
    };
    expect(Object.fromEntries([units[0], ...definitions(units)].map(filled))).toMatchObject(facts);
  });

  test("finds the imports", async () => {
    const outline = await outlineOf(source, language);
    expect(outline.imports.map(({ local, original, from }) => `${local} ${original} ${from}`)).toEqual(imports);
  });

  test("reads CRLF like LF", async () => {
    expect(await outlineOf(source.replaceAll("\n", "\r\n"), language)).toEqual(await outlineOf(source, language));
  });

  test("counts characters outside the BMP rightly", async () => {
    const marked = source.replace("\n", ` ${comment} 📦 包裹${commentEnd}\n`);
    expect(listed(await outlineOf(marked, language))).toEqual(units);
  });

  test("keeps the units before a syntax error", async () => {
    expect(listed(await outlineOf(`${source}\n) ] = oops (`, language))).toEqual(expect.arrayContaining(units));
  });

  test("gives an empty file its module", async () => {
    expect(await outlineOf("", language)).toMatchObject({ units: [{ kind: "module", startLine: 1, endLine: 1 }] });
  });

  test("gives a well-formed outline for any damaged source", async () => {
    const offset = fc.nat(source.length);
    const noise = fc.string({ unit: fc.constantFrom(..."{}()<>[]\"'`#/*\\\n a.:") });
    const property = fc.asyncProperty(offset, offset, noise, async (from, to, inserted) => {
      const damaged = source.slice(0, from) + inserted + source.slice(to);
      const outline = await outlineOf(damaged, language);
      // Places share a line of a notebook that holds several lines of code.
      const { units = outline.units } = outline.unfolded ?? {};
      expect(tilingFaults(contentOf(damaged, language), { units })).toEqual([]);
      const literals = outline.units.flatMap((unit) => unit.literals);
      expect(literals.every(({ length }) => length >= 3 && length <= 300)).toBe(true);
    });
    await fc.assert(property, { seed: 7, numRuns: 30 });
  });
});

test.each(Object.entries(manifest))("%s is the grammar that the manifest records", (file, { sha256 }) => {
  expect(
    createHash("sha256")
      .update(readFileSync(`grammars/${file}`))
      .digest("hex"),
  ).toBe(sha256);
});

test.each(["def broken(:\n  x = (1,", "class Broken(Base:\n  x = 1", "from a import (b,", "@mark(1,", "if (a:\n  b()"])(
  "loses no Python after the unclosed bracket of %j",
  async (broken) => {
    const { units } = await outlineOf(`${broken}\n\ndef ok():\n  pass\nclass A:\n  def m(self): pass`, "python");
    expect(definitions(units).map(({ name }) => name)).toEqual(["ok", "A", "A.m"]);
  },
);

test("refuses a file past its deadline, and then parses the next", async () => {
  await expect(outlineOf("function f() {}\n".repeat(5000), "javascript", 0)).rejects.toMatchObject({
    code: "too-large",
  });
  expect(listed(await outlineOf("function f() {}", "javascript"))).toEqual(["function f 1-1"]);
});

test("reads past thousands of Python comments", async () => {
  const { units } = await outlineOf(`x = 1\n${"# A line of an old program.\n".repeat(30_000)}def f(): pass`, "python");
  expect(definitions(units)[0]).toMatchObject({ name: "f", commentLine: 2, startLine: 30_002 });
});

test("a macro on the line above belongs to its C function", async () => {
  const { units } = await outlineOf("int a;\n// Sums.\nLIB_INLINE\nint sum(void) {}", "c");
  expect(definitions(units)[0]).toMatchObject({ name: "sum", commentLine: 2, startLine: 3 });
});

test.each(["static void printflike(1, 2)\nsay(const char *format, ...)\n{\n}", "void nonnull(1) say(char *text) {}"])(
  "an attribute with numbers is not the name of %j",
  async (source) => expect(definitions((await outlineOf(source, "c")).units)[0].name).toBe("say"),
);

test("names a deeply nested unit by its innermost owners", async () => {
  const source = `x = ${"{ a: ".repeat(3000)}() => 1${" }".repeat(3000)}`;
  expect(listed(await outlineOf(source, "javascript"))).toEqual(["method a.a.a.a.a.a 1-1"]);
});

test.each([
  ["a/b.pyi", "python"],
  ["a.JSX", "javascript"],
  ["a.d.ts", "typescript"],
  ["include/a.h", "cpp"],
  ["gem/Rakefile", "ruby"],
  ["a.pyx", "cython"],
  ["home/.zshrc", "shell"],
  ["a.groovy", undefined],
  ["a.py/go", undefined],
  ["a.constructor", undefined],
])("the language of %s is %s", (path, language) => {
  expect(languageOf(path)).toBe(language);
});
