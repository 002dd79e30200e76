import { expect, test } from "vitest";
import { open } from "../../src/library.ts";
import { createRepository, freshCache } from "../support/repositories.ts";

const repository = createRepository({
  "shop/base.py": "class Carrier:\n    def quote(self, parcel):\n        raise NotImplementedError\n",
  "shop/post.py": [
    "from shop.base import Carrier\nfrom shop.units import to_grams\n",
    "class Post(Carrier):\n    def quote(self, parcel):\n        return to_grams(parcel.weight) * 2\n",
    "class Express(Post):\n    def quote(self, parcel):\n        raise ValueError('Too heavy for the express van')\n",
  ].join("\n"),
  "shop/bike.py":
    "from shop.base import Carrier\n\nclass Bike(Carrier):\n    def quote(self, parcel):\n        return 5\n",
  "shop/units.py": "def to_grams(kilograms):\n    return kilograms * 1000\n",
  "shop/text.py": "class Citation:\n    def quote(self):\n        return '>'\n",
  "shop/long.py": Array.from({ length: 200 }, (_, n) => `value_${n} = ${n}`).join("\n"),
  "shop/vendor/LICENSE": "MIT",
  "private/keys.py": "def to_grams_secretly():\n    return 'express van'\n",
  "tests/test_post.py": "def test_van():\n    assert 'express van'\n",
  "wherefix.json": '{ "exclude": ["private/"] }',
});

freshCache();
const localizer = await open({ repo: repository.root });
const answers = (moves, maxTokens?) => localizer.explore({ moves, maxTokens });
const ask = async (move, target) => (await answers([{ move, target }]))[0].text.split("\n");

test("search ranks a model's own words", async () => {
  expect((await ask("search", "convert kilograms to grams")).slice(0, 2)).toEqual([
    "shop/units.py:1-2 to_grams",
    "1\tdef to_grams(kilograms):",
  ]);
});

test.each(["EXPRESS VAN", "ress va"])("grep finds %j under its place, with tests last", async (text) => {
  expect(await ask("grep", text)).toEqual([
    "In 2 places.",
    "shop/post.py:9-10 Express.quote",
    "10\traise ValueError('Too heavy for the express van')",
    expect.stringMatching(/^tests\/test_post.py:/),
    "2\tassert 'express van'",
  ]);
});

test("outline lists a folder, a file or a class", async () => {
  expect(await ask("outline", ".")).toEqual(expect.arrayContaining(["shop/", "tests/"]));
  expect(await ask("outline", "post.py")).toEqual(expect.arrayContaining(["5-6 Post.quote", "9-10 Express.quote"]));
  expect((await ask("outline", "Express")).join()).not.toContain("Post.quote");
});

test("callers and callees are each other's reverse", async () => {
  expect(await ask("callers", "to_grams")).toEqual([
    "shop/post.py:5-6 Post.quote",
    "6\treturn to_grams(parcel.weight) * 2",
  ]);
  expect(await ask("callees", "shop/post.py:6")).toEqual(["shop/units.py:1-2 to_grams"]);
});

test("overrides tells relatives from mere namesakes", async () => {
  expect(await ask("overrides", "shop/post.py:Post.quote")).toEqual([
    "shop/base.py:2-3 Carrier.quote (a base)",
    "shop/bike.py:4-5 Bike.quote (a sibling)",
    "shop/post.py:9-10 Express.quote (a subclass)",
    "shop/text.py:2-3 Citation.quote (by name only)",
  ]);
  expect(await ask("overrides", "Carrier")).toHaveLength(3);
});

test.each(["shop/post.py:Express.quote", "shop\\post.py:10", "./shop/post.py:9-10", "Express::quote"])(
  "read %s",
  async (target) => {
    expect((await ask("read", target))[0]).toBe("shop/post.py:9-10");
  },
);

test("a name that fits several is answered with them", async () => {
  expect(await ask("read", "quote")).toContain("shop/bike.py:4-5 Bike.quote");
});

test("long code is cut so that it can be read on, and short code not at all", async () => {
  const moves = ["shop/long.py", "shop/units.py"].map((target) => ({ move: "read", target }));
  let [{ text }, short] = await answers(moves, 300);
  expect(short.text).toContain("2\t    return kilograms");
  const numbers = [];
  for (;;) {
    numbers.push(...text.match(/^\d+(?=\t)/gm).map(Number));
    const [, target] = /read on with (\S+)\)/.exec(text) ?? [];
    if (!target) break;
    [{ text }] = await answers([{ move: "read", target }], 300);
  }
  expect(numbers).toEqual(Array.from({ length: 200 }, (_, n) => n + 1));
});

test("no move reaches what is excluded, or tells it from what is missing", async () => {
  for (const move of ["read", "outline", "callers", "callees", "overrides"]) {
    for (const target of ["private/keys.py", "private", "keys.py:1", "to_grams_secretly", "../private/keys.py"]) {
      expect(await answers([{ move, target }])).toEqual([
        { isError: true, text: `${target} is not among the ranked files or their names.` },
      ]);
    }
  }
  for (const move of ["search", "grep"]) expect((await ask(move, "to_grams_secretly")).join()).not.toContain("keys.py");
});
