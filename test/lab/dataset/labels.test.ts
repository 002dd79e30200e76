import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { formatLabel } from "../../../src/lab/dataset/instance.ts";
import { labelsOf } from "../../../src/lab/dataset/labels.ts";
import { openRepository } from "../../../src/repository/open.ts";
import { createRepository, freshCache, temporaryFolder } from "../../support/repositories.ts";

const FILES = {
  "rates.py": `import math

LIMIT = 3

class Table:
    unit = "kg"

    def __init__(self):
        self.bands = []

    @property
    def size(self):
        return len(self.bands)

class Plain:
    pass

def price(weight):
    def rounded():
        return math.ceil(weight)
    log(weight)
    print(rounded())
`,
  "Sum.java": `class Sum {
  Sum() {}

  int add(int a) {
    return a;
  }

  int add(int a, int b) {
    return a + b;
  }
}
`,
  "src/lib.rs": `fn one() -> u8 {
    1
}

#[cfg(test)]
mod tests {
    #[test]
    fn is_one() {
        assert_eq!(one(), 1);
    }
}
`,
  "tests/test_rates.py": "def test_price():\n    assert True\n",
  "jobs.js": `function start() {\n  function run() {\n${"    step();\n".repeat(20)}    last();\n  }\n}\n`,
  "README.md": "Rates\n",
  "style.css": "a { color: red }\n",
};

freshCache();
const origin = createRepository(FILES);
const repository = await openRepository(origin.root);
const base = { instance_id: "1", repo: "o/n", base_commit: origin.git("rev-parse", "HEAD"), problem_statement: "" };

function patchOf(files) {
  origin.commit("Fix", files);
  const file = join(temporaryFolder(), "fix.diff");
  origin.git("diff", `--output=${file}`, "HEAD~", "HEAD");
  origin.git("reset", "--hard", "HEAD~");
  return readFileSync(file, "utf8");
}

const replacing = (path, from, to) => ({ [path]: FILES[path].replace(from, to) });
const labels = (fields, options) => labelsOf({ ...base, ...fields }, repository, options);
const names = (places) => places.map(({ name }) => name);

describe("from a patch", () => {
  test.each([
    ["a rewritten line", "= []", "= {}", ["Table.__init__"], [], ["Table.__init__"]],
    ["a line of a nested function", "ceil", "floor", ["price"], [], ["price"]],
    ["an insertion inside", "    log(", "    check()\n    log(", ["price"], [], []],
    ["a line appended to a function", /$/, "\n    return 1\n", ["price"], [], []],
    ["a function after a function", /$/, "\ndef other():\n    return 1\n", [], [], []],
    [
      "a method with its neighbour's decorator",
      "    def size",
      "    def a(self):\n        pass\n\n    @property\n    def size",
      [],
      [],
      [],
    ],
    ["a new decorator", "def price", "@cache\ndef price", ["price"], [], []],
    ["a changed decorator", "@property", "@cached", ["Table.size"], [], []],
    ["a class's own line", '"kg"', '"g"', [], ["Table"], []],
    ["an import", "import math", "import math\nimport os", [], [""], []],
  ])("%s", async (_, from, to, functions, outside, narrow) => {
    const patch = patchOf(replacing("rates.py", from, to));
    const found = await labels({ patch });
    expect(found).toMatchObject({ source: "patch", files: ["rates.py"], unresolved: [] });
    expect([names(found.functions), names(found.outside)]).toEqual([functions, outside]);
    expect(names((await labels({ patch }, { rule: "removed-lines" })).functions)).toEqual(narrow);
  });

  const inner = "\n        step()".repeat(20);
  test.each([
    ["a rewritten line", "= []", "= {}", ["code method Table.__init__ 9"]],
    ["a constant", "= 3", "= 4", ["code code LIMIT 3"]],
    ["a field that is added", '"kg"', '"kg"\n    scale = 1', ["code fields Table 6"]],
    ["a line appended to a function", /$/, "    return 1\n", ["code function price 22"]],
    ["a new decorator", "def price", "@cache\ndef price", ["code function price 18"]],
    ["an import", "import math", "import math\nfrom a import (\n    b,\n)", ["import code LIMIT 1"]],
    ["a comment", "    log(", "    # Why.\n    log(", ["comment function price 20"]],
    ["a comment after code", "log(weight)", "log(weight)  # Why.", ["comment function price 21"]],
    ["a docstring", "(weight):\n", '(weight):\n    """One.\n\n    Two."""\n', ["comment function price 18"]],
    [
      "a comment and code",
      /import math(.*)ceil/s,
      "# Why.\nimport math$1floor",
      ["comment code LIMIT 1", "code function price 20"],
    ],
    [
      "a method after the fields",
      "    def __init",
      "    def a(self): pass\n\n    def __init",
      ["addition fields Table 6"],
    ],
    ["a function after a function", /$/, `\ndef other():${inner}\n`, ["after price"]],
    ["a constant after a function", /$/, "\nOTHER = 1\n", ["after price"]],
  ])("the places and lines of %s", async (_, from, to, expected) => {
    const { places, followedByNewCode } = await labels({ patch: patchOf(replacing("rates.py", from, to)) });
    expect([
      ...places.map(({ change, kind, name, lines }) => `${change} ${kind} ${name} ${lines}`),
      ...followedByNewCode.map(({ name }) => `after ${name}`),
    ]).toEqual(expected);
  });

  test("an edit in a closure marks it as the place, and its function", async () => {
    const found = await labels({ patch: patchOf(replacing("jobs.js", "last()", "final()")) });
    expect(found.functions).toEqual([{ path: "jobs.js", name: "start", startLine: 1 }]);
    expect(found.places).toMatchObject([{ kind: "closure", name: "start.run", lines: [23] }]);
  });

  test("only the edited overload is marked", async () => {
    const { functions } = await labels({ patch: patchOf(replacing("Sum.java", "a + b", "b + a")) });
    expect(functions).toEqual([{ path: "Sum.java", name: "Sum.add", startLine: 8 }]);
  });

  test("tests, documents and new files mark nothing, and other text marks its file", async () => {
    const patch = patchOf({
      ...replacing("tests/test_rates.py", "True", "1"),
      ...replacing("src/lib.rs", "(), 1)", "(), 2)"),
      "README.md": "More\n",
      "new.py": "def new():\n    pass\n",
      "style.css": "a { color: blue }\n",
    });
    expect(await labels({ patch })).toMatchObject({ files: ["style.css"], functions: [], outside: [] });
    expect((await labels({ patch })).places).toEqual([
      { path: "style.css", kind: "rule", name: "a", startLine: 1, endLine: 1, change: "code", lines: [1] },
    ]);
  });

  test("a renamed file is labelled by its old path, also in a patch saved with CRLF", async () => {
    const patch = patchOf({ "rates.py": null, "prices.py": FILES["rates.py"].replace("ceil", "floor") });
    const { functions } = await labels({ patch: patch.replaceAll("\n", "\r\n") });
    expect(functions.map(formatLabel)).toEqual(["rates.py:price"]);
  });

  test("a broken patch is bad input", async () => {
    const patch = "--- a/rates.py\n+++ b/rates.py\n@@ -1,9 +1,9 @@\n-a\n";
    await expect(labels({ patch })).rejects.toMatchObject({ code: "invalid-data" });
  });
});

describe("from published lists", () => {
  test("they win over the patch, unless the patch is asked for", async () => {
    const fields = { patch: patchOf(replacing("rates.py", "ceil", "floor")), edit_functions: ["rates.py:Table.size"] };
    expect(await labels(fields)).toMatchObject({ source: "published", functions: [{ name: "Table.size" }] });
    expect(await labels(fields, { rule: "patch" })).toMatchObject({ source: "patch", functions: [{ name: "price" }] });
  });

  test("names are tied to units, and those that name nothing stay as misses", async () => {
    const python = ["Table", "Table.__init__", "price.rounded", "Plain"].map((name) => `rates.py:${name}`);
    const found = await labels({ edit_functions: [...python, "Sum.java:Sum", "Sum.java:Sum.add", "gone.py:f"] });
    expect(found.functions).toEqual([
      { path: "rates.py", name: "Table.__init__", startLine: 8 },
      { path: "rates.py", name: "price", startLine: 18 },
      { path: "rates.py", name: "Plain" },
      { path: "Sum.java", name: "Sum.Sum", startLine: 2 },
      { path: "Sum.java", name: "Sum.add" },
      { path: "gone.py", name: "f" },
    ]);
    expect(found.unresolved).toEqual(["rates.py:Plain", "gone.py:f"]);
  });

  test("a nested function is found without the name of the one around it", async () => {
    const found = await labels({ edit_functions: ["rates.py:rounded", "rates.py:Table.rounded"] });
    expect([names(found.functions), found.unresolved]).toEqual([
      ["price", "Table.rounded"],
      ["rates.py:Table.rounded"],
    ]);
  });

  test("tests and documents are dropped only on request", async () => {
    const edited_files = ["README.md", "rates.py", "tests/test_rates.py"];
    const fields = { edited_files, edit_functions: ["tests/test_rates.py:test_price"] };
    expect(await labels(fields)).toMatchObject({ files: edited_files, functions: [{ name: "test_price" }] });
    expect(await labels(fields, { codeOnly: true })).toMatchObject({ files: ["rates.py"], functions: [] });
  });

  test("a missing base commit is told apart", async () => {
    const fields = { base_commit: "1".repeat(40), gold_files: ["rates.py"] };
    await expect(labels(fields)).rejects.toMatchObject({ code: "unknown-revision" });
  });
});
