import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { languageOf } from "../../src/code/languages.ts";
import { isPlace } from "../../src/code/outline.ts";
import { readOutline } from "../../src/code/read-outline.ts";
import { tilingFaults } from "../support/tiling.ts";
import { PLACE_SAMPLES, rows } from "./place-samples.ts";

const outline = (path, source) => readOutline(source, path, languageOf(path));
const placesOf = async (path, source) => (await outline(path, source)).units.filter(isPlace);
const listed = (places) => places.map((unit) => `${unit.kind} ${unit.name} ${unit.startLine}-${unit.endLine}`);

describe.each(Object.entries(PLACE_SAMPLES))("%s", (path, { source, places, ...facts }) => {
  test("is cut into places that hold its names, calls and strings", async () => {
    const found = await placesOf(path, source);
    expect(listed(found)).toEqual(places);
    for (const [key, values] of Object.entries(facts)) {
      expect(found.flatMap((place) => place[key])).toEqual(key === "defines" ? values : expect.arrayContaining(values));
    }
    expect(await placesOf(path, source.replaceAll("\n", "\r\n"))).toEqual(found);
  });

  test("is covered by its places, however its lines are repeated and mixed", async () => {
    const piece = fc.constantFrom(...source.split("\n"), "", "}", '"""', "/*", "<a", "📦");
    const lines = fc.array(fc.tuple(piece, fc.constantFrom(1, 1, 1, 1, 2, 90)), { maxLength: 30, size: "max" });
    const property = fc.asyncProperty(lines, async (parts) => {
      const mixed = parts.map(([line, times]) => `${line}\n`.repeat(times)).join("");
      expect(tilingFaults(mixed, await outline(path, mixed))).toEqual([]);
    });
    await fc.assert(property, { seed: 3, numRuns: 12 });
  });
});

const body = (statement) => rows(20, () => `    ${statement}`);

test.each([
  ["a.py", `def outer():\n  a()\n  @wraps(f)\n  def inner():\n${body("b()")}\n  def short(): c()`, "3-24"],
  ["a.js", `function outer() {\n  a();\n  const inner = () => {\n${body("b();")}\n  };\n  c();\n}`, "3-24"],
  ["a.ts", `function outer() {\n  a(c());\n  return { inner() {\n${body("b();")}\n  } };\n}`, "3-24"],
  ["a.go", `func outer() {\n  a()\n  inner := func() {\n${body("b()")}\n  }\n  c()\n}`, "3-24"],
  ["a.rs", `fn outer() {\n  a();\n  let inner = move |x| {\n${body("b();")}\n  };\n  c();\n}`, "3-24"],
  ["a.kt", `fun outer() {\n  a()\n  fun inner() {\n${body("b()")}\n  }\n  c()\n}`, "3-24"],
  ["a.php", `<?php function outer() {\n  a();\n  $inner = function () {\n${body("b();")}\n  };\n  c();\n}`, "3-24"],
  ["a.pl", `sub outer {\n  a();\n  sub inner {\n${body("b();")}\n  }\n  c();\n}`, "3-24"],
])("a long named function inside another is a closure with its own calls, in %s", async (path, source, lines) => {
  const [outer, ...inner] = await placesOf(path, source);
  expect(listed(inner)).toEqual([`closure outer.inner ${lines}`]);
  expect(inner[0].calls).toContain("b");
  expect(outer.calls.toSorted()).toEqual(["a", "c", "inner"]);
});

test("a function that a wrapper binds to its own name is no closure", async () => {
  const places = await placesOf("a.js", `const Row = memo(\n  function Row() {\n${body("b();")}\n  });`);
  expect(listed(places)).toEqual(["function Row 1-23"]);
});

test("a long table is cut between its entries, and each piece stands for it", async () => {
  const places = await placesOf("a.py", `RATES = [\n${rows(40, (i) => `    (\n        "zone${i}",\n    ),`)}\n]`);
  expect(listed(places)).toEqual(["constant RATES 1-79", "constant RATES 80-122"]);
  expect(places.map(({ defines }) => defines)).toEqual([["RATES"], ["RATES"]]);
});

test("the lines around Rust's inline tests are test code", async () => {
  const places = await placesOf("a.rs", "use a::b;\n#[cfg(test)]\nmod tests {\n    use super::*;\n    fn f() {}\n}");
  expect(places.map(({ startLine, test }) => [startLine, test])).toEqual([
    [1, false],
    [2, true],
    [5, true],
  ]);
});

test("a long file of data has only passages, and defines nothing", async () => {
  const places = await placesOf("a.json", `{\n${rows(4000, (i) => `  "city${i}": "Town ${i}",`)}\n}`);
  expect(places.length).toBeLessThanOrEqual(51);
  expect(places.filter(({ kind, defines, literals }) => kind !== "passage" || defines[0] || literals[0])).toEqual([]);
});
