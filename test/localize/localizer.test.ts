import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { type Localizer, localize, open } from "../../src/library.ts";
import { inFallingOrder } from "../../src/ranker/calibration.ts";
import { parseTarget } from "../../src/text/target.ts";
import { createRepository, freshCache, temporaryFolder } from "../support/repositories.ts";

const EXAMPLES = fileURLToPath(new URL("../../examples", import.meta.url));
const repo = join(EXAMPLES, "parcelhub");
const reportOf = (name) => readFileSync(join(EXAMPLES, "reports", name), "utf8");
const expected = Object.entries(JSON.parse(readFileSync(join(EXAMPLES, "expected.json"), "utf8")));
const ALSO_FIRST = ["pytest-failure.txt"];
const LISTS = ["functions", "classes", "files", "tests"];
const paths = (hits) => hits.map(({ path }) => path.replace("examples/parcelhub/", ""));

beforeAll(() => void freshCache());

describe("the example reports", () => {
  let localizer: Localizer;
  beforeAll(async () => {
    localizer = await open({ repo });
  });
  const rankOf = async (file, { path, name }) => {
    const { functions } = await localizer.localize({
      report: reportOf(file),
      history: false,
      top: 100,
      reasons: false,
    });
    return functions.findIndex((hit) => hit.path.endsWith(path) && hit.name === name) + 1 || Infinity;
  };

  it.each(expected.filter(([file, { needs }]) => needs === "form" || ALSO_FIRST.includes(file)))(
    "%s ranks its function first",
    async (file, place) => {
      expect(await rankOf(file, place)).toBe(1);
    },
  );

  it.each(expected.filter(([, { needs }]) => needs !== "form"))(
    "%s ranks its function among the first ten",
    async (file, place) => {
      expect(await rankOf(file, place)).toBeLessThanOrEqual(10);
    },
  );
});

describe.each(["fast", "bm25"])("a result of %s", (pipeline) => {
  it.each(["java-caused-by.txt", "github-permalink.txt", "python-windows-traceback.txt"])(
    "is consistent for %s",
    async (file) => {
      const report = reportOf(file);
      const long = await localize({ report, repo, pipeline, top: 40 });
      const short = await localize({ report, repo, pipeline, top: 2 });
      for (const list of LISTS) {
        expect(short[list]).toEqual(long[list].slice(0, 2));
        for (const [i, hit] of long[list].entries()) {
          const before = long[list][i - 1] ?? hit;
          expect(hit.score).toBeLessThanOrEqual(before.score);
          if (pipeline === "bm25") expect(hit.confidence).toBeNull();
          else expect(hit.confidence).toBeLessThanOrEqual(before.confidence);
          expect(hit.evidence.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(hit.score, 3);
          for (const { reason, reportSpans } of hit.evidence) {
            expect(reason).toMatch(/\w/);
            expect(reason).not.toMatch(/\bNaN\b|\[object/);
            for (const { start, end } of reportSpans) expect(report.slice(start, end).trim()).not.toBe("");
          }
        }
      }
    },
  );
});

describe("ranking", () => {
  it("gives a vague report a list, and says that it is vague", async () => {
    const vague = await localize({ report: "Nothing works, please help!!!", repo });
    expect(vague.functions).toHaveLength(10);
    expect(vague.warnings.join()).toContain("vague");
    expect((await localize({ report: reportOf("go-panic.txt"), repo })).warnings).toEqual([]);
  });

  it.each([
    ["Cart#empty? is wrong", "Cart.empty?"],
    ["Is it Cart#total?", "Cart.total"],
    ["Cart.size miscounts the lines and the total", "Cart.size"],
  ])("puts first the method that %j names", async (report, name) => {
    const methods = [
      "empty\n@lines.clear",
      "empty?\nnil",
      "size\n1",
      `total\n${"count(lines, size, total)\n".repeat(30)}`,
    ];
    const root = temporaryFolder({
      "cart.rb": `class Cart\n${methods.map((method) => `def ${method}\nend\n`).join("")}end\n`,
    });
    expect((await localize({ report, repo: root })).functions[0].name).toBe(name);
  });

  it("keeps tests in their own list unless they are asked for", async () => {
    const report = reportOf("pytest-failure.txt");
    const apart = await localize({ report, repo, top: 200 });
    expect(paths(apart.tests)[0]).toBe("python/tests/test_rates.py");
    expect(paths([...apart.files, ...apart.functions])).not.toContain("python/tests/test_rates.py");
    expect(apart.functions.map(({ name }) => name).join()).not.toContain("letters_are_rejected");
    const mixed = await localize({ report, repo, top: 200, tests: true });
    expect(mixed.functions.map(({ name }) => name)).toContain("test_started_half_kilogram_is_billed");
    expect(paths(mixed.files)).toContain("python/tests/test_rates.py");
  });

  it("ranks a class by its best member, also where methods stand apart from it", async () => {
    const { classes, functions } = await localize({ report: reportOf("go-panic.txt"), repo });
    expect(classes[0]).toMatchObject({
      name: "Queue",
      kind: "class",
      path: functions[0].path,
      score: functions[0].score,
    });
  });

  it("ranks templates and configuration as whole files, and breaks ties by path", async () => {
    const twin = "def send():\n    pass\n";
    const root = temporaryFolder({
      "b/mail.py": twin,
      "a/mail.py": twin,
      "ui/footer.html": "<p>Copyrigth notice</p>\n",
    });
    const result = await localize({ report: "Typo in the footer: Copyrigth", repo: root });
    expect(paths(result.files)).toEqual(["ui/footer.html", "a/mail.py", "b/mail.py"]);
  });

  it("limits the candidates by subfolder, globs and the project's file", async () => {
    const code = "def send():\n    pass\n";
    const { root } = createRepository({
      ...{ "a/x.py": code, "a/y.py": code, "b/x.py": code, "olde\u0301/x.py": code },
      "wherefix.json": '{ "exclude": ["oldé", "*.json"] }',
    });
    const found = async (options) => paths((await localize({ report: "send", repo: root, ...options })).files).sort();
    expect(await found({})).toEqual(["a/x.py", "a/y.py", "b/x.py"]);
    expect(await found({ repo: join(root, "a") })).toEqual(["a/x.py", "a/y.py"]);
    expect(await found({ include: ["x.py"], exclude: ["b/"] })).toEqual(["a/x.py"]);
    await expect(found({ include: ["nothing"] })).rejects.toMatchObject({ code: "no-source-files" });
    const { warnings } = await localize({ report: "`send`", repo: root, exclude: ["./x.py", "b", "node_modules"] });
    expect(warnings.filter((warning) => warning.includes("Globs"))).toEqual([expect.stringContaining("./x.py")]);
  });

  it("refuses a string in place of a request", async () => {
    const root = temporaryFolder({ "a.py": "x = 1\n" });
    const localizer = await open({ repo: root });
    for (const slip of [() => open(root), () => localize("send"), () => localizer.localize("send")]) {
      await expect(slip()).rejects.toThrow("must be an object");
    }
  });

  it("reads no commit after the revision, and none in a shallow clone", async () => {
    const origin = createRepository({ "a.py": "def first():\n    pass\n", "b.py": "def second():\n    pass\n" });
    const rev = origin.commit("Tidy", { "a.py": "def first():\n    return 1\n" });
    origin.commit("Fix the flicker", { "b.py": "def second():\n    return 2\n" });
    const said = async (options) =>
      JSON.stringify(await localize({ report: "flicker", repo: origin.root, ...options }));
    expect(await said({})).toContain("Fix the flicker");
    expect(await said({ rev })).not.toContain("Fix the flicker");
    expect(await said({ repo: origin.clone("--depth=1").root })).toBe(await said({ history: false }));
  });

  it("stops at an abort, and answers again afterwards", async () => {
    const files = Object.fromEntries(Array.from({ length: 900 }, (_, n) => [`m${n}.py`, `def f${n}():\n    pass\n`]));
    const localizer = await open({ repo: temporaryFolder(files) });
    const controller = new AbortController();
    const stopped = localizer.localize({
      report: "f7",
      signal: controller.signal,
      onProgress: () => controller.abort(),
    });
    await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
    expect((await localizer.localize({ report: "`f7` fails" })).functions[0].name).toBe("f7");
  });

  it("makes confidences fall without changing their sum", () => {
    const sum = (values) => values.reduce((a, b) => a + b, 0);
    const property = fc.property(fc.array(fc.integer({ min: 0, max: 100 })), (chances) => {
      const falling = inFallingOrder(chances);
      expect(falling).toEqual(falling.toSorted((a, b) => b - a));
      expect(sum(falling)).toBeCloseTo(sum(chances));
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("why", () => {
  const files = {
    ".gitignore": "local.py\n",
    "app.py": "class Mailer:\n    def send(self):\n        pass\n",
    "README.md": "Mail\n",
    "node_modules/left/index.js": "function send() {}\n",
    "api.py": "# Code generated by protoc. DO NOT EDIT.\ndef send():\n    pass\n",
    "tests/test_app.py": "def test_send():\n    pass\n",
  };
  const why = async (path, name) => {
    const repository = createRepository(files);
    repository.write({ "local.py": "x = 1\n" });
    return (await open({ repo: repository.root })).why({ report: "`send` fails", path, name });
  };

  it.each([
    ["app.py", undefined, "files"],
    ["app.py", "send", "places"],
    ["app.py", "Mailer", "classes"],
    ["tests/test_app.py", undefined, "tests"],
  ])("finds %s %s in %s", async (path, name, list) => {
    expect(await why(path, name)).toMatchObject({ outcome: "ranked", list, rank: 1, hit: { path } });
  });

  describe("among places of every kind", () => {
    const { root } = createRepository({
      "web/dark/theme.css": "a::before {\n  content: 'send';\n}\n\n.tooltip { color: black; }\n",
      "web/dark/mail.yml": "send:\n  retries: 3\n",
      "web/light/mail.yml": "send:\n  retries: 4\n",
      "web/mail.py": "import smtplib\n\nclass Mailer:\n    retries = 3\n\n    def send(self):\n        pass\n",
      "web/local.py": "def send():\n    pass\n",
      "web/notes/README.md": "Mail\n",
      ".gitignore": "/local.py\n",
    });
    writeFileSync(join(root, "local.py"), "x = 1\n");
    const report = "Mailer does not send, and its tooltip has the wrong color";
    async function ask(target, options = {}) {
      const { path, name, line } = parseTarget(target);
      return (await open({ repo: root })).why({ report, path, name, line, ...options });
    }

    it("finds each by its id, and by its first marked line", async () => {
      const { places } = await (await open({ repo: root })).localize({ report, top: 50 });
      expect(new Set(places.map(({ kind }) => kind)).size).toBeGreaterThan(4);
      for (const [at, hit] of places.entries()) {
        expect((await ask(hit.id)).hit.id).toBe(hit.id);
        expect(await ask(`${hit.path}:${hit.focus[0]}`)).toMatchObject({ list: "places", rank: at + 1, hit });
      }
    });

    it.each([
      ["theme.css:.tooltip", { kind: "rule", path: "web/dark/theme.css" }],
      ["dark/mail.yml:retries", { kind: "key", path: "web/dark/mail.yml" }],
      ["mail.py:retries", { kind: "fields" }],
      ["mail.py:Mailer", { kind: "class" }],
    ])("finds %s by the end of its path", async (target, hit) => {
      expect(await ask(target)).toMatchObject({ hit });
      expect(await ask(target, { rev: "HEAD" })).toMatchObject({ hit });
    });

    it("prefers a whole path, finds a file that is left out, and lists files that share a name", async () => {
      expect(await ask("local.py")).toMatchObject({ outcome: "left-out", path: "local.py" });
      expect(await ask("README.md")).toMatchObject({ outcome: "left-out", path: "web/notes/README.md" });
      await expect(ask("mail.yml")).rejects.toThrow("web/dark/mail.yml, web/light/mail.yml");
      await expect(ask("heme.css")).rejects.toThrow("There is no file heme.css");
    });
  });

  it.each([
    ["node_modules/left/index.js", undefined, "installed"],
    ["api.py", undefined, "generated"],
    ["README.md", undefined, "document"],
    ["local.py", undefined, "ignored"],
    ["tests/test_app.py", "test_send", "--tests"],
  ])("names the rule against %s %s", async (path, name, rule) => {
    expect(await why(path, name)).toMatchObject({ outcome: "left-out", reason: expect.stringContaining(rule) });
  });

  it.each([
    ["missing.py", undefined],
    ["app.py/inside.py", undefined],
    ["app.py", "receive"],
  ])("refuses %s %s", async (path, name) => {
    await expect(why(path, name)).rejects.toMatchObject({ code: "not-found" });
  });
});

it("marks the lines of only the first ten places without reasons", async () => {
  const { places } = await localize({ repo, report: "The manifest has a wrong parcel", top: 12, reasons: false });
  expect(places.map(({ focus }) => focus.length > 0)).toEqual([...new Array(10).fill(true), false, false]);
});
