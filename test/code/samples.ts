import { EMBEDDED_SAMPLES } from "./embedded-samples.ts";
import { TAGGED_SAMPLES } from "./tagged-samples.ts";

/**
 * One sample for each language. `units` lists every unit but the module as "kind name first-last", in order;
 * `facts` gives exact values for some of them; `imports` lists "local original from".
 */
const python = {
  comment: "#",
  source: `"""Module text."""
import os.path, numpy as np
from ..models import Rate as R
from . import zones
from a.b import *

# Prices by weight.
# Second line.
@register("table")
class Table(base.Base, Generic[T], metaclass=Meta):
    "Class text."
    @property
    async def band(self, kg):
        """Method text."""
        def inner():
            return np.linalg.norm(kg)
        super().band(self.limit(), load().rows.first())
        raise ValueError(f"{kg!r} kg is "
                         'too "heavy"\\n')

    class Row:
        def cell(cls): return cls.make(r"a\\nb")

try:
    def fast(): pass
except ImportError:
    if True:
        def slow(): pass
`,
  units: [
    "class Table 9-22",
    "method Table.band 12-19",
    "class Table.Row 21-22",
    "method Table.Row.cell 22-22",
    "function fast 25-25",
    "function slow 28-28",
  ],
  facts: {
    "": { literals: [], endLine: 28 },
    Table: { commentLine: 7, bases: ["Base", "Generic"], calls: ["register"], literals: ["table"] },
    "Table.band": {
      calls: ["linalg.norm", "super", "super.band", "self.limit", "load", "?.first", "ValueError"],
      literals: ['{} kg is too "heavy"'],
    },
    "Table.Row.cell": { calls: ["self.make"], literals: ["a\\nb"] },
  },
  imports: ["path * os/path", "np * numpy", "R Rate ../models", "zones zones ./", "* * a/b"],
};

const javascript = {
  source: `import main, { a as b } from "./a.js";
const { c, d: e } = require("../c"), fs = require("fs"), g = require("./g").h;
export * from "./all";
/** Formats. */
export const format = async (x) => \`got \${x} items\`;
(function factory(root) {
  function Queue() { this.items = []; }
  Queue.prototype.push = function (x) { this.grow(); return new Error("full: " + x + " dropped"); };
  Queue.prototype = { pop() {} };
})(this);
define(["a"], function () { function inner() {} });
app.use(function logger() {});
const api = { get: () => 1, "put"() {}, nested: { deep: function () {} } };
const Button = React.memo(forwardRef((props) => <ui.Box><div /></ui.Box>));
const doubled = list.map((x) => x * 2);
class Panel extends ui.View {
  #close = () => super.close();
  static get size() { return 1; }
}
module.exports = { create() {} };
exports.run = function* () {};
export default function () {}
`,
  units: [
    "function format 5-5",
    "function Queue 7-7",
    "method Queue.push 8-8",
    "method Queue.pop 9-9",
    "function inner 11-11",
    "function logger 12-12",
    "method api.get 13-13",
    "method api.put 13-13",
    "method api.nested.deep 13-13",
    "function Button 14-14",
    "class Panel 16-19",
    "method Panel.#close 17-17",
    "method Panel.size 18-18",
    "function create 20-20",
    "function run 21-21",
    "function default 22-22",
  ],
  facts: {
    format: { commentLine: 4, literals: ["got {} items"] },
    "Queue.push": { calls: ["self.grow", "Error"], literals: ["full: {} dropped"] },
    Button: { calls: ["React.memo", "forwardRef", "ui.Box"] },
    Panel: { bases: ["View"] },
    "Panel.#close": { calls: ["super.close"] },
  },
  imports: ["main default ./a.js", "b a ./a.js", "c c ../c", "e d ../c", "fs * fs", "g h ./g", "* * ./all"],
};

const typescript = {
  source: `import * as path from "node:path";
import old = require("./old");
interface Shape extends Named<string> { area(): number }
@Component({ selector: "app-box" })
export abstract class Box<T> extends Base<T> implements Shape, ui.Sized {
  abstract area(): number;
  constructor(private size: number) { super(); }
  @Input()
  // Why.
  resize(by: number): void { this.emit<number>(by); this.parent!.redraw?.(); }
  private onTap = (): void => {};
}
export function parse(a: string): void;
export function parse(a: unknown) {}
namespace Tools { export const trim = ((a: string) => a) as Trim; }
`,
  units: [
    "class Shape 3-3",
    "class Box 4-12",
    "method Box.constructor 7-7",
    "method Box.resize 8-10",
    "method Box.onTap 11-11",
    "function parse 14-14",
    "function trim 15-15",
  ],
  facts: {
    Shape: { bases: ["Named"] },
    Box: { bases: ["Base", "Shape", "Sized"], literals: ["app-box"] },
    "Box.resize": { calls: ["Input", "self.emit", "parent.redraw"] },
  },
  imports: ["path * node:path", "old * ./old"],
};

const tsx = {
  source: `import { Row } from "./row";
export default memo(function List<T>({ items }: Props<T>) {
  return <ul title="All rows">{items.map((item) => <Row item={item} />)}</ul>;
});
`,
  units: ["function List 2-4"],
  facts: { List: { calls: ["memo", "items.map", "Row"], literals: ["All rows"] } },
  imports: ["Row Row ./row"],
};

const java = {
  source: `package org.example;
import org.example.util.Money;
import static org.example.Checks.notNull;
import java.util.*;
public class Invoice<T> extends Base<T> implements Payable, io.Closeable {
  static final Adapter JSON = new Adapter() {
    void write() {}
  };
  /** Builds one. */
  @Inject
  Invoice() { this.reset(new ArrayList<String>(), Money::zero); }
  void add(int a) { super.add(a); new Runnable() { public void run() {} }; }
  void add(long a) { throw new Error("too large: " + a + " cents"); }
  interface Listener { void changed(); default void closed() {} }
  enum State { OPEN { boolean done() { return false; } } }
  record Line(int net) { Line {} }
}
`,
  units: [
    "class Invoice 5-17",
    "method Invoice.JSON.write 7-7",
    "method Invoice.Invoice 10-11",
    "method Invoice.add 12-12",
    "method Invoice.add 13-13",
    "class Invoice.Listener 14-14",
    "method Invoice.Listener.closed 14-14",
    "class Invoice.State 15-15",
    "method Invoice.State.OPEN.done 15-15",
    "class Invoice.Line 16-16",
    "method Invoice.Line.Line 16-16",
  ],
  facts: {
    Invoice: { bases: ["Base", "Payable", "Closeable"] },
    "Invoice.Invoice": { commentLine: 9, calls: ["self.reset", "ArrayList", "Money.zero"] },
    "Invoice.add": { literals: ["too large: {} cents"] },
  },
  imports: ["Money Money org/example/util/Money", "notNull notNull org/example/Checks", "* * java/util"],
};

const go = {
  source: `package queue
import ( log "example.org/logging"; "example.org/go-yaml/v3"; . "math" )
// Queue holds parcels.
type Queue[T any] struct {
	*sync.Mutex
	Base
	items []T \`json:"items"\`
}
type Drainer interface { io.Closer; Drain() }
func (q *Queue[T]) Drain() error {
	go func() { q.flush(Batch{}, []int{}) }()
	return fmt.Errorf("queue %q is closed", \`raw\\n\`)
}
func New() {}
var command = &Command{Run: func() {}}
var hook = func() {}
`,
  units: [
    "class Queue 4-8",
    "class Drainer 9-9",
    "method Queue.Drain 10-13",
    "function New 14-14",
    "method command.Run 15-15",
    "function hook 16-16",
  ],
  facts: {
    Queue: { commentLine: 3, bases: ["Mutex", "Base"], literals: [] },
    Drainer: { bases: ["Closer"] },
    "Queue.Drain": { calls: ["self.flush", "Batch", "fmt.Errorf"], literals: ["queue %q is closed", "raw\\n"] },
  },
  imports: ["log * example.org/logging", "yaml * example.org/go-yaml/v3", "* * math"],
};

const rust = {
  source: `use crate::layout::{self, Field as F, units::*};
use super::Page;
mod fonts;
/// A label.
#[derive(Debug)]
pub struct Label<T>(T);
trait Print: Send + 'static { fn size(&self); fn print(&self) {} }
impl<T> fmt::Display for Label<T> {
    #[inline]
    fn fmt(&self) { Self::check(Vec::<u8>::new()); write!(f, "no fit(x) {}", self.width()); }
}
cfg_net! {
    cfg_unix! { pub fn connect() { fail(r#"no "route""#) } }
}
macro_rules! retry { () => {} }
#[cfg(not(test))]
fn real() {}
#[cfg(test)]
mod tests { fn helper() {} }
#[tokio::test]
async fn prints() {}
`,
  units: [
    "class Label 5-6",
    "class Print 7-7",
    "method Print.print 7-7",
    "method Label.fmt 9-10",
    "function connect 13-13",
    "function retry 15-15",
    "function real 16-17",
    "function helper 19-19",
    "function prints 20-21",
  ],
  facts: {
    Label: { commentLine: 4, bases: ["Display"] },
    Print: { bases: ["Send"] },
    "Label.fmt": { calls: ["self.check", "Vec.new", "write", "self.width"], literals: ["no fit(x) {}"] },
    connect: { calls: ["cfg_unix", "fail"], literals: ['no "route"'] },
    real: { test: false },
    helper: { test: true },
    prints: { test: true },
  },
  imports: [
    "layout * crate/layout",
    "F Field crate/layout",
    "* * crate/layout/units",
    "Page Page ../",
    "fonts * ./fonts",
  ],
};

const c = {
  source: `#include "scale.h"
#include <sys/types.h>
typedef struct { int grams; } reading;
int prototype(void);
/* Reads once. */
API_EXPORT const char *
read_scale(struct port *port) {
#ifdef _WIN32
  if (port->ready()) {
#else
  if (poll(port)) {
#endif
    fail("read %" PRIu64 " bytes, "
         "not '}'");
  }
}
#if FAST
static FORCE_INLINE int pick(void) { return '}'; }
#else
static int pick(void) { return 2; }
#endif
#if 0
void dead( {
#endif
#define CHECK(x) /* twice */ \\
  do { report("bad value"); } while (0)
void (*handler(int signal))(int) { return 0; }
int old(a) int a; { return a; }
`,
  units: [
    "class reading 3-3",
    "function read_scale 6-16",
    "function pick 18-18",
    "function pick 20-20",
    "function CHECK 25-26",
    "function handler 27-27",
    "function old 28-28",
  ],
  facts: {
    read_scale: { commentLine: 5, calls: ["port.ready", "poll", "fail"], literals: ["read %{} bytes, not '}'"] },
    CHECK: { calls: ["report"], literals: ["bad value"] },
  },
  imports: ["* * scale.h", "* * sys/types.h"],
};

const cpp = {
  source: `#include "queue.h"
LIB_BEGIN_NAMESPACE
namespace detail {
// A queue.
template <typename T, LIB_ENABLE_IF(!is_void<T>::value && sizeof(T) > 1)>
class LIB_API Queue final : public base::List<T>, private Lock {
  LIB_OBJECT
 public:
  Queue() = default;
  LIB_CONSTEXPR Queue(int size) LIB_NOEXCEPT : size_{size}, head_(0) {}
  explicit operator bool() const { return this->size(); }
  virtual void drain() = 0;
  struct Node { ~Node() {} };
};
template <class T>
auto lib::Queue<T>::operator()(int a) const noexcept(noexcept(a)) -> T& {
  return *new Node<T>(std::move(a), R"x(raw "text")x");
}
bool operator == (A a, A b) { return (a < b) & (b > a); }
auto twice = [](int a) { return a; };
}
LIB_END_NAMESPACE
`,
  units: [
    "class Queue 5-14",
    "method Queue.Queue 10-10",
    "method Queue.operator bool 11-11",
    "class Queue.Node 13-13",
    "method Queue.Node.~Node 13-13",
    "method Queue.operator() 15-18",
    "function operator== 19-19",
    "function twice 20-20",
  ],
  facts: {
    Queue: { commentLine: 4, bases: ["List", "Lock"] },
    "Queue.operator bool": { calls: ["self.size"] },
    "Queue.operator()": { calls: ["Node", "std.move"], literals: ['raw "text"'] },
  },
  imports: ["* * queue.h"],
};

const csharp = {
  source: `using System.Text;
using Json = Vendor.Text.Serializer;
namespace Shop.Billing;
public class Cart<T> : Base<T>, Shop.ICart {
  /// <summary>Adds.</summary>
  [Obsolete]
  public void Add(T item) { base.Add(item); log?.Write<T>($"added {item} twice", new Entry { }); }
  public Cart() { void Local() {} }
  public int Plain { get; set; }
  public int Count => this.Sum();
  public T this[int i] { get { return Find(@"c:\\new"); } }
  public static Cart operator +(Cart a, Cart b) => a;
  ~Cart() {}
  void Flush()
#if DEFAULTS
  { }
#else
  ;
#endif
  interface IView { void Show(); }
}
`,
  units: [
    "class Cart 4-21",
    "method Cart.Add 6-7",
    "method Cart.Cart 8-8",
    "method Cart.Count 10-10",
    "method Cart.this[] 11-11",
    "method Cart.operator+ 12-12",
    "method Cart.~Cart 13-13",
    "method Cart.Flush 14-16",
    "class Cart.IView 20-20",
  ],
  facts: {
    Cart: { bases: ["Base", "ICart"] },
    "Cart.Add": { commentLine: 5, calls: ["super.Add", "log.Write", "Entry"], literals: ["added {} twice"] },
    "Cart.this[]": { literals: ["c:\\new"] },
  },
  imports: ["* * System/Text", "Json Serializer Vendor/Text/Serializer"],
};

const ruby = {
  comment: "#",
  source: `require "shop/base"
require_relative "tax"
module Shop
  def self.configure; end
  # A cart.
  class Cart < Shop::Base
    include Enumerable, Shop::Taxed
    class << self
      def load(id) = Store.find!(id)
    end
    private def total=(value)
      raise Error, "total #{value} is " \\
        'negative' if self.closed?
    end
    define_method(:clear) { warn <<~TEXT }
      cleared #{id} now
    TEXT
  end
  Line = Struct.new(:net) do
    def gross; end
  end
end
module Plain
  class Item; end
end
`,
  units: [
    "class Shop 3-22",
    "method Shop.configure 4-4",
    "class Cart 6-18",
    "method Cart.load 9-9",
    "method Cart.total= 11-14",
    "method Cart.clear 15-15",
    "class Line 19-21",
    "method Line.gross 20-20",
    "class Item 24-24",
  ],
  facts: {
    Cart: { commentLine: 5, bases: ["Base", "Enumerable", "Taxed"] },
    "Cart.clear": { literals: ["cleared {} now"] },
    "Cart.load": { calls: ["Store.find!"] },
    "Cart.total=": { calls: ["private", "raise", "self.closed?"], literals: ["total {} is negative"] },
  },
  imports: ["* * shop/base", "* * ./tax"],
};

const php = {
  source: `<?php
namespace Shop;
use Shop\\Money\\{Price, Tax as Vat};
require_once __DIR__ . '/boot.php';
abstract class Cart extends \\Shop\\Base implements Countable {
  use Logs;
  abstract function size();
  /** Adds. */
  #[Pure]
  public function add($item) {
    parent::add($this->check($item), $this->store?->save(), static::make());
    throw new \\Shop\\Full("no room for {$item->name} in $cart" . ' today');
  }
}
function helper() { return function () {}; }
$format = fn($a) => $a;
`,
  units: ["class Cart 5-14", "method Cart.add 9-13", "function helper 15-15", "function format 16-16"],
  facts: {
    Cart: { bases: ["Base", "Countable", "Logs"] },
    "Cart.add": {
      commentLine: 8,
      calls: ["super.add", "self.check", "store.save", "self.make", "Shop.Full"],
      literals: ["no room for {} in {} today"],
    },
  },
  imports: ["Price Price Shop/Money/Price", "Vat Tax Shop/Money/Tax", "* * ./boot.php"],
};

const kotlin = {
  source: `import shop.money.Price as Cost
import shop.tax.*
/** A cart. */
open class Cart<T>
internal constructor(val id: Int) : Base(id), shop.Sized<T> {
  private var final = false
  init {
    final = true
  }
  val size: Int
    @JvmName("size") get() = items.count()
  companion object {
    fun load(id: Int) = error("no cart $id in \${store.name}")
  }
}
interface View {
  fun show()
}
fun String.shout(): String {
  return this.uppercase().let { it }
}
`,
  units: [
    "class Cart 4-15",
    "method Cart.init 7-9",
    "method Cart.size 10-11",
    "method Cart.load 13-13",
    "class View 16-18",
    "function shout 19-21",
  ],
  facts: {
    Cart: { commentLine: 3, bases: ["Base", "Sized"] },
    "Cart.load": { calls: ["error"], literals: ["no cart {} in {}"] },
    shout: { calls: ["self.uppercase", "?.let"] },
  },
  imports: ["Cost Price shop/money/Price", "* * shop/tax"],
};

export const SAMPLES = {
  python,
  javascript,
  typescript,
  tsx,
  java,
  go,
  rust,
  c,
  cpp,
  csharp,
  ruby,
  php,
  kotlin,
  ...TAGGED_SAMPLES,
  ...EMBEDDED_SAMPLES,
};
