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

const haskell = {
  comment: "--",
  source: `module Shop.Cart where
import qualified Shop.Tax as T
import Data.Map (lookup)

data Cart = Cart { items :: [Int] }

-- | Sums the prices.
total :: Int -> Int
total 0 = error "no items"
total n | n > 1 = T.add n $ inner n
  where inner = id

main = print . total
class Paging a where
  next :: a -> a
  next = id
instance Show Cart where
  show cart = "a cart"
a <+> b = 1
`,
  units: [
    "class Cart 5-5",
    "function total 8-11",
    "function main 13-13",
    "class Paging 14-16",
    "method Paging.next 15-16",
    "method Cart.show 18-18",
    "function <+> 19-19",
  ],
  facts: {
    Cart: { bases: ["Show"] },
    total: { commentLine: 7, calls: ["error", "T.add", "inner"], literals: ["no items"] },
    main: { calls: ["print", "total"] },
    "Cart.show": { literals: ["a cart"] },
  },
  imports: ["T * Shop/Tax", "* * Data/Map"],
};

const julia = {
  comment: "#",
  source: `module Shop
using Shop.Tax
import Base: show
include("util.jl")
"Holds items."
struct Cart{T} <: Base.AbstractVector{T}
  Cart(items) = new(items)
end
# Adds one.
@inline function Base.push!(cart::Cart, item::T)::Int where T
  error("no $item in $(name(cart))"); Tax.add(1); round.(item); @check item
end
total(cart::T) where T = 1
Base.:(==)(a::Cart, b::Cart) = true
function declared end
function (cart::Cart)(i) end
macro check(x) end
end
`,
  units: [
    "class Cart 6-8",
    "method Cart.Cart 7-7",
    "method Base.push! 10-12",
    "function total 13-13",
    "method Base.== 14-14",
    "function Cart 16-16",
    "function check 17-17",
  ],
  facts: {
    "Cart.Cart": { calls: ["new"] },
    "Base.push!": {
      commentLine: 9,
      calls: ["inline", "error", "name", "Tax.add", "round", "check"],
      literals: ["no {} in {}"],
    },
  },
  imports: ["* * Shop/Tax", "show show Base", "* * ./util.jl"],
};

const objc = {
  source: `#import "Cart.h"
@interface Pager () <Paging>
@end
@implementation Pager
// Starts empty.
- (instancetype)initWithSize:(int)size title:(NSString *)title {
  [super init]; [self.cache fill:1 with:@"all pages"]; [[Queue alloc] init]; check(size);
}
#if TARGET_OS_OSX
+ (void)load
#else
+ (void)initialize
#endif
{ }
@end
@implementation NSString (Words)
- (int)count { }
@end
static NSString *label(int page) { }
`,
  units: [
    "class Pager 4-15",
    "method Pager.initWithSize 6-8",
    "method Pager.load 10-14",
    "method NSString.count 17-17",
    "function label 19-19",
  ],
  facts: {
    Pager: { bases: ["Paging"] },
    "Pager.initWithSize": {
      commentLine: 5,
      calls: ["super.init", "cache.fill", "Queue.alloc", "?.init", "check"],
      literals: ["all pages"],
    },
  },
  imports: ["* * ./Cart.h"],
};

const ocaml = {
  comment: "(*",
  commentEnd: "*)",
  source: `open Shop.Rate_table
module T = Shop.Tax
(** Sums the prices. *)
let rec total items =
  let inner x = x in
  failwith "no items"; List.map T.add items
and first = function [] -> check 0
let limit = 3
module Make (X : S) = struct
  let label () = {|raw text|}
end
class cart = object inherit base method size = 1 end
let ( + ) a b = 1
`,
  units: [
    "function total 4-6",
    "function first 7-7",
    "class Make 9-11",
    "method Make.label 10-10",
    "class cart 12-12",
    "method cart.size 12-12",
    "function + 13-13",
  ],
  facts: {
    total: { commentLine: 3, calls: ["failwith", "List.map", "T.add"], literals: ["no items"] },
    first: { calls: ["check"] },
    "Make.label": { literals: ["raw text"] },
    cart: { bases: ["base"] },
  },
  imports: ["* * shop/rate_table", "T * shop/tax"],
};

const powershell = {
  comment: "#",
  source: `. "$PSScriptRoot\\lib\\util.ps1"
# Reads the cart.
function Get-Cart {
  param($Path)
  Write-Error "No cart at $Path"; [Cart]::Open('by default')
}
class Cart : Base {
  [int] Total() { return $this.Sum() }
}
`,
  units: ["function Get-Cart 3-6", "class Cart 7-9", "method Cart.Total 8-8"],
  facts: {
    "Get-Cart": { commentLine: 2, calls: ["Write-Error", "Cart.Open"], literals: ["No cart at {}", "by default"] },
    Cart: { bases: ["Base"] },
    "Cart.Total": { calls: ["self.Sum"] },
  },
  imports: ["* * lib/util.ps1"],
};

const r = {
  comment: "#",
  source: `source("R/util.R")
#' Prints a cart.
print.cart <- function(x) {
  inner <- function() 1
  stop("no items"); util::show(x); x$cache$fill()
}
total = \\(x) sum(x)
"[.cart" <- function(x, i) 1
Cart <- R6Class("Cart", inherit = Base, public = list(
  add = function() self$check()
))
setMethod("show", "Cart", function(object) 1)
cache$clear <- function() 1
`,
  units: [
    "method print.cart 3-6",
    "function total 7-7",
    "function [.cart 8-8",
    "class Cart 9-11",
    "method Cart.add 10-10",
    "function show 12-12",
    "method cache.clear 13-13",
  ],
  facts: {
    "print.cart": { commentLine: 2, calls: ["stop", "util.show", "cache.fill"], literals: ["no items"] },
    total: { calls: ["sum"] },
    "[.cart": { literals: ["[.cart"] },
    Cart: { bases: ["Base"] },
    "Cart.add": { calls: ["self.check"] },
    show: { calls: ["setMethod"], literals: ["show", "Cart"] },
  },
  imports: ["* * ./R/util.R"],
};

const zig = {
  source: `const std = @import("std");
const Cart = @import("cart.zig").Cart;
/// Loads pages.
pub const Pager = struct {
    pub fn next(self: *Pager) void { self.load(); std.debug.print("no pages", .{}); check(); }
};
fn List(comptime T: type) type {
    return struct {
        fn append() void {}
    };
}
extern fn declared() void;
test "loads a page" { }
`,
  units: [
    "class Pager 4-6",
    "method Pager.next 5-5",
    "class List 7-11",
    "method List.append 9-9",
    "function loads a page 13-13",
  ],
  facts: {
    Pager: { commentLine: 3 },
    "Pager.next": { calls: ["self.load", "debug.print", "check"], literals: ["no pages"] },
    "loads a page": { test: true, literals: ["loads a page"] },
  },
  imports: ["Cart Cart ./cart.zig"],
};

export const TAGGED_SAMPLES = {
  swift,
  dart,
  scala,
  elixir,
  lua,
  shell,
  haskell,
  julia,
  objc,
  ocaml,
  powershell,
  r,
  zig,
};
