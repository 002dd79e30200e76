import { describe, expect, test } from "vitest";
import { isFunction, isPlace, isStretch } from "../../src/code/outline.ts";
import { outlineOf } from "../../src/code/parse.ts";
import { open } from "../../src/localize/open.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { SAMPLES } from "./samples.ts";

const listed = async (source, language, wanted = isFunction) =>
  (await outlineOf(source, language)).units
    .filter(wanted)
    .map((unit) => `${unit.kind} ${unit.name} ${unit.startLine}-${unit.endLine}`);

test("the functions that a grammar loses to an error are found by their indentation", async () => {
  const source = `usage() {\n  echo\`\`\n  echo "Usage: run"\n}\n\nfunction status() {\n  print \${(j:,:)\${(@f)names}}\n}\n\nlast() {\n  usage\n}\n`;
  expect(await listed(source, "shell")).toEqual(["function usage 1-4", "function status 6-8", "function last 10-12"]);
});

test("clauses are joined only within one module", async () => {
  const source =
    "defmodule A do\n  defmodule B do\n    def f, do: 1\n  end\n  def f(1), do: 1\n  def f(2), do: 2\nend\n";
  expect(await listed(source, "elixir")).toEqual(["method A.B.f 3-3", "method A.f 5-6"]);
});

test("a long function inside another is a closure", async () => {
  const source = `function M.setup()\n  local function attach()\n${"    step()\n".repeat(20)}  end\nend\n`;
  expect(await listed(source, "lua", isPlace)).toEqual(["method M.setup 1-24", "closure M.setup.attach 2-23"]);
});

test("a component's markup and style are places, and its markup calls its functions", async () => {
  const { units } = await outlineOf(SAMPLES.vue.source, "vue");
  expect(units.filter((unit) => isStretch(unit) && unit.kind !== "code")).toMatchObject([
    { kind: "block", startLine: 1, endLine: 4, calls: ["GuestRow", "remove"] },
    { kind: "rule", name: ".row", startLine: 20, endLine: 20 },
  ]);
});

test.each([
  ["dart", "class Cart {\n  new empty() : size = 0;\n}\n", "method Cart.empty 2-2"],
  ["lua", "M.cat = Previewer:new {\n  show = function() end,\n}\n", "method M.cat.show 2-2"],
  ["elixir", "defmodule M do\n  def a <~> b, do: a\nend\n", "method M.<~> 2-2"],
  [
    "vue",
    '<script type="text/babel">\nexport default { render() { return <p>it\'s</p>; } }\n</script>',
    "function render 2-2",
  ],
])("%s names the function of %j", async (language, source, unit) => {
  expect(await listed(source, language)).toEqual([unit]);
});

describe("a file of such a language leads", () => {
  const firstFile = async (files, report) => {
    freshCache();
    const localizer = await open({ repo: temporaryFolder(files) });
    return (await localizer.localize({ report })).files[0].path;
  };

  test("when it holds the innermost frame", async () => {
    const files = {
      "fares/Zone.scala": "object Zone {\n  def number(text: String): Int = text.drop(1).toInt\n}\n",
      "fares/FareTable.scala":
        "object FareTable {\n  // Loads the fares of a station.\n  def load(station: String) =\n    rows(station).map(Zone.number)\n}\n",
    };
    const report = [
      "The fare table of one station does not load",
      'java.lang.NumberFormatException: For input string: "2b"',
      "\tat fares.Zone$.number(Zone.scala:2)",
      "\tat fares.FareTable$.load(FareTable.scala:4)",
    ].join("\n");
    expect(await firstFile(files, report)).toBe("fares/Zone.scala");
  });

  test("when it defines the function that the report names", async () => {
    const files = {
      "Models/Cursor.swift": "class Cursor {\n  func skipToLastPage() -> Int {\n    ids[ids.count - 1]\n  }\n}\n",
      "Views/RecipeList.swift":
        'struct RecipeList: View {\n  var body: some View {\n    List(recipes)\n    Button("Last") { cursor.skipToLastPage() }\n  }\n}\n',
    };
    const report = "With an empty list of recipes the app quits in `skipToLastPage()`.";
    expect(await firstFile(files, report)).toBe("Models/Cursor.swift");
  });
});
