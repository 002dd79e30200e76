import { beforeAll, describe, expect, it } from "vitest";
import { callsOf } from "../../src/graph/calls.ts";
import { hierarchyOf } from "../../src/graph/hierarchy.ts";
import type { Corpus } from "../../src/index/corpus.ts";
import { load, placeOf, unitAt } from "../support/queries.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";

// Every target has a namesake that matching by name alone would find too.
const FILES = {
  "shop/base.py": "class Base:\n  def __init__(self): pass\n  def save(self): self.check()\n  def check(self): pass\n",
  "shop/order.py": [
    "import json",
    "from shop import tax",
    "from .base import Base",
    "from .tax import rate as tax_rate",
    "class Order(Base):",
    "  def check(self): super().check()",
    "  def pay(self): self.save()",
    "def by_alias(): tax_rate()",
    "def by_module(): tax.rate()",
    "def by_variable(order): order.pay()",
    "def by_class(): Order()",
    "def by_library(): json.dumps()",
  ].join("\n"),
  "shop/tax.py": "def rate(): pass\n",
  "old/tax.py": "def rate(): pass\ndef dumps(): pass\n",
  "old/base.py": "class Base:\n  def save(self): pass\n  def check(self): pass\n  def pay(self): pass\n",
  "web/app.ts": 'import { fit } from "./text/fit.js";\nexport function draw() { fit(); }\n',
  "web/text/fit.ts": "export function fit() {}\n",
  "web/chart/fit.ts": "export function fit() {}\n",
  "cmd/main.go": 'package main\nimport "example.com/app/queue"\nfunc run() { queue.Drain() }\n',
  "queue/queue.go": "package queue\nfunc Drain() {}\n",
  "hooks/hooks.go": "package hooks\nfunc Drain() {}\n",
  "java/a/Cart.java": "package a;\nclass Cart { void total() { sum(); } void sum() {} }\n",
  "lua/shop/cart.lua": 'local tax = require("shop.tax")\nlocal function pay() tax.rate() end\n',
  "lua/shop/tax/init.lua": "function M.rate() end\n",
  "lua/old/rates.lua": "function M.rate() end\n",
  "lib/shop/cart.ex": "defmodule Cart do\n  import Shop.TaxRate\n  def pay, do: levy()\nend\n",
  "lib/shop/tax_rate.ex": "defmodule Shop.TaxRate do\n  def levy, do: 1\nend\n",
  "lib/old/toll.ex": "defmodule Old.Toll do\n  def levy, do: 1\nend\n",
  "app/lib/cart.dart": "import 'package:app/src/money.dart';\nvoid pay() { cents(); }\n",
  "app/lib/src/money.dart": "int cents() => 1;\n",
  "app/lib/old/coins.dart": "int cents() => 1;\n",
  "bin/backup": '#!/bin/sh\n. "$ROOT/tools/log.sh"\nrun() { warn; }\n',
  "tools/log.sh": "warn() { :; }\n",
  "tools/log.py": "def warn(): pass\n",
  "web/Chart.vue": '<script>\nimport { scale } from "./chart/axis";\nfunction draw() { scale(); }\n</script>\n',
  "web/chart/axis.ts": "export function scale() {}\n",
  "web/text/font.ts": "export function scale() {}\n",
  "ios/Trail.swift": "class Trail { init() {} }\nfunc open() { Trail() }\n",
  "java/a/Bill.java": "package a;\nclass Bill { void sum() {} }\n",
};

let corpus: Corpus;
beforeAll(async () => {
  freshCache();
  ({ corpus } = await load(temporaryFolder(FILES)));
});
const places = (edges) => edges.map(({ unit }) => placeOf(corpus, unit));

describe("calls", () => {
  it.each([
    ["shop/order.py:by_alias", ["shop/tax.py:rate"]],
    ["lua/shop/cart.lua:pay", ["lua/shop/tax/init.lua:M.rate"]],
    ["lib/shop/cart.ex:Cart.pay", ["lib/shop/tax_rate.ex:TaxRate.levy"]],
    ["app/lib/cart.dart:pay", ["app/lib/src/money.dart:cents"]],
    ["bin/backup:run", ["tools/log.sh:warn"]],
    ["web/Chart.vue:draw", ["web/chart/axis.ts:scale"]],
    ["ios/Trail.swift:open", ["ios/Trail.swift:Trail.init"]],
    ["shop/order.py:by_module", ["shop/tax.py:rate"]],
    ["shop/order.py:by_variable", ["shop/order.py:Order.pay"]],
    ["shop/order.py:by_class", ["shop/base.py:Base.__init__"]],
    ["shop/order.py:by_library", []],
    ["shop/order.py:Order.pay", ["shop/base.py:Base.save"]],
    ["shop/order.py:Order.check", ["shop/base.py:Base.check"]],
    ["shop/base.py:Base.save", ["shop/base.py:Base.check", "shop/order.py:Order.check"]],
    ["web/app.ts:draw", ["web/text/fit.ts:fit"]],
    ["cmd/main.go:run", ["queue/queue.go:Drain"]],
    ["java/a/Cart.java:Cart.total", ["java/a/Cart.java:Cart.sum"]],
  ])("of %s", (caller, callees) => {
    expect(places(callsOf(corpus).callees(unitAt(corpus, caller)))).toEqual(callees);
  });

  it("lead back to their callers", () => {
    expect(places(callsOf(corpus).callers(unitAt(corpus, "web/text/fit.ts:fit")))).toEqual(["web/app.ts:draw"]);
    expect(callsOf(corpus).callers(unitAt(corpus, "web/chart/fit.ts:fit"))).toEqual([]);
  });
});

describe("bases", () => {
  it("are found through imports, both ways", () => {
    const [order, base, namesake] = ["shop/order.py:Order", "shop/base.py:Base", "old/base.py:Base"].map((place) =>
      unitAt(corpus, place),
    );
    expect(hierarchyOf(corpus).lineage(order)).toEqual([order, base]);
    expect(hierarchyOf(corpus).subclasses(base)).toEqual([order]);
    expect(hierarchyOf(corpus).subclasses(namesake)).toEqual([]);
  });
});
