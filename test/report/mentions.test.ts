import { expect, it } from "vitest";
import { readReport } from "../../src/report/read.ts";

const mentions = (body, kind) => readReport(`Title\n\n${body}`).mentions.filter((mention) => mention.kind === kind);
const texts = (body, kind) => mentions(body, kind).map(({ text }) => text);
const code = (body) => `\`\`\`py\n${body}\n\`\`\``;

it.each([
  ["Both `load` and {{save}} fail", ["load", "save"]],
  ["see pageCount, page_size, shop.cart and run() too", ["pageCount", "page_size", "shop.cart", "run"]],
  ["in Cart#add, Cart::clear or a.Cart$Line", ["Cart.add", "Cart.clear", "a.Cart.Line"]],
  ["Then the Parser stops, e.g. on example.com.", ["Parser"]],
  ["怀疑是pageCount没有向上取整", ["pageCount"]],
  [code("if self.ready: return None"), ["ready"]],
])("finds the names in %j", (body, names) => expect(texts(body, "name")).toEqual(names));

it.each([
  [code("df = pd.DataFrame()\ndf.merge(other)"), "DataFrame.merge"],
  [code("new Cart(size(1)).add(2);"), "Cart.add"],
  [code("Cart<Item> cart = open();\ncart.add(2);"), "Cart.add"],
  [code("let cart = Cart::new();\ncart.add(2);"), "Cart.add"],
  [code("cart := shop.NewCart()\ncart.Add(2)"), "Cart.Add"],
  [code("from shop.cart import add, clear"), "shop.cart.clear"],
  [code("import shop.cart as c\nc.add(1)"), "shop.cart.add"],
  ["AttributeError: 'Cart' object has no attribute 'add'", "Cart.add"],
  ["undefined method 'add' for an instance of Shop::Cart", "Shop.Cart.add"],
  ["a.c:3:9: error: 'cart_size' undeclared", "cart_size"],
])("works out from %j the name %s", (body, name) => expect(texts(body, "name")).toContain(name));

it("notes how a name was written", () => {
  expect(mentions("Both `load` and save() fail", "name")).toMatchObject([
    { part: "prose", quoted: true, called: false },
    { part: "prose", quoted: false, called: true },
  ]);
});

it("finds paths with their lines", () => {
  expect(mentions("See src\\cart.py:12-14, Till.java line 7 and setup.cfg. Not Node.js.", "path")).toMatchObject([
    { text: "src/cart.py", lines: [12, 14] },
    { text: "Till.java", lines: [7, 7] },
    { text: "setup.cfg" },
  ]);
});

it.each([
  "https://github.com/o/r/blob/main/src/my%20cart.go#L4C2-L9C1",
  "https://gitlab.example.org/g/sub/r/-/blob/main/src/my%20cart.go?ref_type=heads#L4-9",
  "https://bitbucket.org/o/r/src/main/src/my%20cart.go#lines-4:9",
])("reads the link %s", (url) => {
  expect(mentions(`See [this](${url}).`, "link")).toMatchObject([{ text: "main/src/my cart.go", lines: [4, 9] }]);
});

it("finds flags, settings, rules, keyword arguments and codes", () => {
  const body = "With --dry-run, MAX_SIZE and `no-var`, a well-known run(strict=True) gives E501.";
  expect(texts(body, "flag")).toEqual(["--dry-run", "MAX_SIZE", "no-var", "strict", "E501"]);
});

it.each([
  ["Cart.cs throws at line 29", "Cart.cs", [29, 29]],
  ["It is not util.py but line 7 of `shop/cart.py`", "shop/cart.py", [7, 7]],
  ["Lines 10 to 14 in the file cart.go look wrong", "cart.go", [10, 14]],
  ["See cart.rb.\n\nThe total is nil, around L112", "cart.rb", [112, 112]],
  ["The CartService fails on line #8", "CartService", [8, 8]],
  ["It fails on the 8th line of cart.go", "cart.go", [8, 8]],
  ["See Views/Cart.m, line 4", "Views/Cart.m", [4, 4]],
  ["It stops in player.gd at line 4", "player.gd", [4, 4]],
  ["Fehler in Cart.java, wohl in Zeile 12", "Cart.java", [12, 12]],
  ["cart.py 的第 31 行有问题", "cart.py", [31, 31]],
])("ties the line in %j to its file", (body, text, lines) => {
  expect(mentions(body, "path").filter((mention) => mention.lines)).toMatchObject([{ text, lines }]);
});

it.each([
  "reader.py fails on line 3 of my input",
  "reader.py says: bad token at line 3, column 5",
  "It fails at line 3",
  "reader.py prints 3 lines",
])("ties no line in %j to a file", (body) => {
  expect(mentions(body, "path").filter((mention) => mention.lines)).toEqual([]);
});
