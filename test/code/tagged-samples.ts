// Samples of the languages that are read by a tag query, in the form of samples.ts.
const swift = {
  source: `import Foundation
/// Loads pages.
@MainActor
final class Pager<T>: NSObject, Shop.Paging {
  static let limit = 20
  var title: String { "Page \\(index) of all" }
  var count = 0 { didSet { self.reload() } }
  init?(size: Int) { super.init(); store.cache.fill(1); Queue<Int>(size: 1); items[0] }
  #if os(iOS)
  deinit { stop() }
  #endif
  subscript(i: Int) -> T { get { items[i] } }
  static func == (a: Pager, b: Pager) -> Bool { #"raw \\n"# }
  func \`default\`() {
    func inner() {}
    items.map { $0 }
    return .failure(load()?.first())
  }
}
extension Pager: Equatable { @Test func loads() {} }
protocol Paging: Sendable { func next() }
`,
  units: [
    "class Pager 3-19",
    "method Pager.title 6-6",
    "method Pager.count 7-7",
    "method Pager.init 8-8",
    "method Pager.deinit 10-10",
    "method Pager.subscript 12-12",
    "method Pager.== 13-13",
    "method Pager.default 14-18",
    "method Pager.loads 20-20",
    "class Paging 21-21",
  ],
  facts: {
    Pager: { commentLine: 2, bases: ["NSObject", "Paging", "Equatable"] },
    "Pager.title": { literals: ["Page {} of all"] },
    "Pager.count": { calls: ["self.reload"] },
    "Pager.init": { calls: ["super.init", "cache.fill", "Queue"] },
    "Pager.deinit": { calls: ["stop"] },
    "Pager.==": { literals: ["raw"] },
    "Pager.default": { calls: ["items.map", "failure", "load", "?.first"] },
    "Pager.loads": { test: true },
    Paging: { bases: ["Sendable"] },
  },
  imports: ["* * Foundation"],
};

const dart = {
  source: `import 'package:shop/cart.dart' as c;
import 'dart:async';
export 'src/tax.dart';
final onTap = (x) { go(); };
/// Loads pages.
@immutable
class Pager<T> extends Base<T> with Cached implements c.Paging {
  Pager(this.size);
  Pager.empty() : size = 0 { init(); }
  factory Pager.fromJson(Map json) => Pager(json['size']);
  /// Shown on top.
  @override
  String get title => 'Page $index of \${all.length}, '
      'and more';
  void load() {
    void inner() {}
    this.clear(); super.load(); store.cache?.fill<int>(1); const Queue(); open().read();
  }
  bool operator ==(Object other) => false;
  void next();
}
extension Words on String { int count() => 1; }
Future<void> main() async {}
`,
  units: [
    "function onTap 4-4",
    "class Pager 6-21",
    "method Pager.Pager 8-8",
    "method Pager.empty 9-9",
    "method Pager.fromJson 10-10",
    "method Pager.title 12-14",
    "method Pager.load 15-18",
    "method Pager.== 19-19",
    "class Words 22-22",
    "method Words.count 22-22",
    "function main 23-23",
  ],
  facts: {
    onTap: { calls: ["go"] },
    Pager: { commentLine: 5, bases: ["Base", "Cached", "Paging"] },
    "Pager.empty": { calls: ["init"] },
    "Pager.fromJson": { calls: ["Pager"], literals: ["size"] },
    "Pager.title": { commentLine: 11, literals: ["Page {} of {}, and more"] },
    "Pager.load": { calls: ["self.clear", "super.load", "cache.fill", "Queue", "open", "?.read"] },
  },
  imports: ["c * shop/cart.dart", "* * ./src/tax.dart"],
};

const scala = {
  source: `package shop.paging
import shop.cart.Cart
import shop.{Item, Tax => T}
import shop.util._
/** Loads pages. */
@deprecated
case class Pager[T](n: Int) extends Base[T](n) with shop.Paging {
  val limit = 20
  lazy val total: Int = { store.cache.sum(1) }
  val order = new Ordering[Int] { def compare(a: Int, b: Int) = 0 }
  def title: String = s"Page $index of \${all.size}" + " pages"
  def +(other: Pager) = {
    def inner() = 1
    new Queue[Int](1).drain[Int](2); this.items map show
  }
  def next(): Int
}
object Pagers:
  def apply(n: Int) =
    sizes.foreach { size => check(size) }

extension (text: String) def words = 1
`,
  units: [
    "class Pager 6-17",
    "method Pager.total 9-9",
    "method Pager.order.compare 10-10",
    "method Pager.title 11-11",
    "method Pager.+ 12-15",
    "class Pagers 18-20",
    "method Pagers.apply 19-20",
    "function words 22-22",
  ],
  facts: {
    Pager: { commentLine: 5, bases: ["Base", "Paging"] },
    "Pager.total": { calls: ["cache.sum"] },
    "Pager.title": { literals: ["Page {} of {} pages"] },
    "Pager.+": { calls: ["Queue", "?.drain", "items.map"] },
    "Pagers.apply": { calls: ["sizes.foreach", "check"] },
  },
  imports: ["Cart Cart shop/cart", "Item Item shop", "T Tax shop", "* * shop/util"],
};

const elixir = {
  comment: "#",
  source: `defmodule Shop.Cart do
  @moduledoc "Holds items."
  use GenServer
  alias Shop.{Item, HTTPClient}
  alias Shop.Rate, as: R
  @doc "Sums the prices."
  @spec total(list()) :: integer()
  def total([]), do: 0

  # The usual case.
  def total(items) when is_list(items) do
    items |> Shop.Tax.add!() |> round |> __MODULE__.show(&price/1)
    if items.empty, do: raise("no #{items} here"), else: :ets.new(~s(cart))
  end

  defp zero, do: 0

  defmodule Line do
    defmacro __using__(_), do: quote(do: def(hidden, do: 1))
  end
  test "is empty" do
  end
end
`,
  units: [
    "class Cart 1-23",
    "method Cart.total 7-14",
    "method Cart.zero 16-16",
    "class Cart.Line 18-20",
    "method Cart.Line.__using__ 19-19",
    "method Cart.is empty 21-22",
  ],
  facts: {
    Cart: { bases: ["GenServer"] },
    "Cart.total": {
      commentLine: 6,
      calls: ["is_list", "Tax.add!", "round", "self.show", "price", "raise", "ets.new"],
      literals: ["no {} here", "cart"],
    },
    "Cart.is empty": { test: true, calls: ["test"], literals: ["is empty"] },
  },
  imports: ["* * gen_server", "Item * shop/item", "HTTPClient * shop/http_client", "R * shop/rate"],
};

const lua = {
  comment: "--",
  source: `local util = require("shop.util")
local round = require "shop.math".round
require("shop.tax")
local M = {}
--- Sums the prices.
function M.total(items)
  local function inner() end
  util.each(items); shop.cache:fill "all items"; open():read()
  error("no " .. name .. " here")
end
function M:clear() self:reset([[long text]]) end
local function check() end
local hide = function() end
M.show = memoize(function() end)
M["cart/add"] = function() end
M.events = { open = function() end, ["close"] = function() end }
return { setup = function() end }
`,
  units: [
    "method M.total 6-10",
    "method M.clear 11-11",
    "function check 12-12",
    "function hide 13-13",
    "method M.show 14-14",
    "method M.cart/add 15-15",
    "method M.events.open 16-16",
    "method M.events.close 16-16",
    "function setup 17-17",
  ],
  facts: {
    "M.total": {
      commentLine: 5,
      calls: ["util.each", "cache.fill", "open", "?.read", "error"],
      literals: ["all items", "no {} here"],
    },
    "M.clear": { calls: ["self.reset"], literals: ["long text"] },
    "M.show": { calls: ["memoize"] },
    "M.cart/add": { literals: ["cart/add"] },
    "M.events.close": { literals: ["close"] },
  },
  imports: ["util * shop/util", "round round shop/math", "* * shop/tax"],
};

const shell = {
  comment: "#",
  source: `set -eu
source "$(dirname "$0")/lib/log.sh"
. ./env.sh
# Warns once.
log::warn-once() {
  inner() { :; }
  print_line "Cannot open $1 in \${DIR:-.} $(date)" 'raw $text' >&2
  cat <<EOF
Usage: $0 FILE
EOF
}
function clean_up { ./remove.sh; "$TOOL" all; }
trap clean_up EXIT
`,
  units: ["function log::warn-once 5-11", "function clean_up 12-12"],
  facts: {
    "log::warn-once": {
      commentLine: 4,
      calls: [":", "print_line", "date", "cat"],
      literals: ["Cannot open {} in {} {}", "raw $text", "Usage: $0 FILE"],
    },
  },
  imports: ["* * lib/log.sh", "* * ./env.sh"],
};

export const TAGGED_SAMPLES = { swift, dart, scala, elixir, lua, shell };
