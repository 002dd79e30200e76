import { beforeAll, describe, expect, it } from "vitest";
import { SIGNALS } from "../../src/evidence/all-signals.ts";
import { placeOf, queryOf, unitAt } from "../support/queries.ts";
import { createRepository, freshCache } from "../support/repositories.ts";

const CART = `from shop.base import Record
from shop.tax import add_tax

class Cart(Record):
    def __getitem__(self, position):
        return self.lines[position]

    def total(self):
        return add_tax(sum(self.lines))

    def save(self):
        if not self.lines:
            raise ValueError("cannot keep cart %s without any lines" % self.id)
`;
const TAX = `def add_tax(amount):
    return amount + to_cents(amount * current_rate())

def to_cents(value):
    rounded = int(value * 100) / 100
    return rounded

def current_rate():
    return settings["reduced-rate"]
`;

let root = "";
beforeAll(() => {
  freshCache();
  const repository = createRepository({
    "shop/cart.py": CART,
    "shop/tax.py": `${TAX}# draft\n`,
    "shop/base.py": "class Record:\n    def save(self):\n        pass\n\n    def refresh(self):\n        pass\n",
    "old/tax.py": "def to_cents(value):\n    return value\n",
    "tests/test_money.py": "def test_pennies_vanish():\n    assert to_cents(0.29)\n",
  });
  repository.commit("Fix halfpenny drift", { "shop/tax.py": TAX });
  root = repository.root;
});

async function measured(name, report) {
  const query = await queryOf(root, report);
  const measurement = SIGNALS.find((signal) => signal.name === name).measure(query);
  const explain = async (place) => {
    const unit = query.corpus.placeOf(unitAt(query.corpus, place));
    const file = query.corpus.fileOf[unit];
    const [text] = await query.corpus.source([file]);
    return measurement.explain({ file, unit, isFile: false, lines: text.split("\n") });
  };
  return { explain, pointer: measurement.pointer && placeOf(query.corpus, measurement.pointer.unit) };
}

const traceback = (path, line, name) =>
  `Crash\n\nTraceback (most recent call last):\n  File "${path}", line ${line}, in ${name}\nTypeError: x\n`;
const DIFF =
  "Drift\n\n```diff\n--- a/shop/tax.py\n+++ b/shop/tax.py\n@@ -90,2 +90,2 @@\n-    rounded = int(value * 100) / 100\n+    rounded = round(value, 2)\n     return rounded\n```";

describe("each signal gives a reason with the fact in it", () => {
  it.each([
    ["words", "The rounded value is low", "shop/tax.py:to_cents", '"rounded"', [4, 5, 6]],
    ["words", "The currentRate is stale", "shop/tax.py:current_rate", '"currentRate"', [8, 9]],
    ["words", "Keeping any of it", "shop/cart.py:Cart.save", 'shares "Keeping" with', [13]],
    ["name-words", "Wrong cents", "shop/tax.py:to_cents", 'its name has "cents"'],
    ["words", "The keepQueries option", "shop/cart.py:Cart.save", '"keep"'],
    ["name-words", "Wrong tax_totals", "shop/cart.py:Cart.total", 'its name has "totals"'],
    ["context", "The rate is off", "shop/tax.py:to_cents", 'its file speaks of "rate"'],
    ["phrase", "Why `int(value * 100) / 100`?", "shop/tax.py:to_cents", "int(value * 100) / 100", [5]],
    [
      "message",
      "Fails\n\nValueError: cannot keep cart 17 without any lines",
      "shop/cart.py:Cart.save",
      "cannot keep cart %s",
      [13],
    ],
    [
      "frame",
      traceback("C:\\env\\Lib\\site-packages\\shop\\tax.py", 99, "to_cents"),
      "shop/tax.py:to_cents",
      "traceback",
    ],
    ["path", "See https://github.com/o/r/blob/main/shop/tax.py#L5-L6", "shop/tax.py:to_cents", "lines 5 to 6", [5, 6]],
    ["diff", DIFF, "shop/tax.py:to_cents", "diff", [5]],
    ["mention", "`Cart.total` is wrong", "shop/cart.py:Cart.total", '"Cart.total"'],
    ["flag", "--reduced-rate is ignored", "shop/tax.py:current_rate", "reduced-rate", [9]],
    [
      "call",
      "`Cart.total` is wrong",
      "shop/tax.py:to_cents",
      "called by Cart.total, which the report names, through add_tax",
    ],
    ["inheritance", "A `Cart` goes stale", "shop/base.py:Record.refresh", "is inherited by Cart"],
    ["inheritance", "`Record.save` is skipped", "shop/cart.py:Cart.save", "Record.save"],
    [
      "similar-test",
      "Pennies vanish",
      "shop/tax.py:to_cents",
      "tests/test_money.py resembles the report, and has a word like to_cents",
    ],
    ["similar-commit", "Halfpenny drift again", "shop/tax.py:to_cents", "'Fix halfpenny drift'"],
    ["churn", "Anything", "shop/tax.py:to_cents", "2 of 2 commits changed its file"],
    ["size", "Anything", "shop/tax.py:to_cents", "a function of 3 lines"],
  ])("%s: %j", async (signal, report, place, fact, lines = undefined) => {
    const finding = await (await measured(signal, report)).explain(place);
    expect(finding.reason).toContain(fact);
    if (lines) expect(finding.lines.toSorted()).toEqual(lines);
  });
});

it("credits a class only with the words and lines outside its methods", async () => {
  const finding = await (await measured("words", "A record loses its position")).explain("shop/cart.py:Cart");
  expect(finding).toMatchObject({ reason: 'shares "record" with the report', lines: [4] });
});

describe("a frame", () => {
  it.each([
    ["with a stale line", traceback("/srv/app/shop/tax.py", 1, "to_cents"), "shop/tax.py:to_cents"],
    ["in the namesake", traceback("/srv/app/old/tax.py", 5, "to_cents"), "old/tax.py:to_cents"],
    ["in another installed package", traceback("/env/site-packages/ledger/tax.py", 5, "to_cents"), undefined],
    ["in the standard library", traceback("/usr/lib/python3.12/tax.py", 5, "to_cents"), undefined],
  ])("%s points at the right unit or at none", async (_, report, place) => {
    expect((await measured("frame", report)).pointer).toBe(place);
  });
});
