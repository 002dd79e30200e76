import { describe, expect, it } from "vitest";
import { MAX_REPORT_BYTES } from "../../src/base/limits.ts";
import { MAX_SEARCHED_CHARS } from "../../src/report/focus.ts";
import { reportKind } from "../../src/report/kind.ts";
import { readReport } from "../../src/report/read.ts";

const F = "```";

function textOf(raw, kind) {
  const { parts, text } = readReport(raw);
  return parts.filter((part) => part.kind === kind).map(({ start, end }) => text.slice(start, end).trim());
}

function kindOf(raw, words) {
  const { parts, text } = readReport(raw);
  const at = text.indexOf(words);
  return parts.find(({ start, end }) => start <= at && at < end)?.kind;
}

describe("bad input", () => {
  it.each([
    ["nothing", "", "invalid-report", /empty/],
    ["blanks and colours", "\ufeff \r\n\x1b[0m", "invalid-report", /empty/],
    ["an image", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "invalid-report", /binary/],
    ["bare UTF-16", Buffer.from("Sync stops", "utf16le").toString(), "invalid-report", /UTF-16 .* Save it as UTF-8/],
    ["too many bytes", "é".repeat(MAX_REPORT_BYTES / 2 + 1), "too-large", /20 MB/],
  ])("refuses %s", (_, raw, code, message) => {
    expect(() => readReport(raw)).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
  });

  it("accepts a stray NUL in a log", () => {
    expect(textOf("Sync stops\0 early", "title")).toEqual(["Sync stops early"]);
  });
});

describe("the title", () => {
  it.each([
    ["\n\nSync stops\nsince Monday", ["Sync stops"]],
    ["TypeError: x is not a function\n\nSince Monday.", ["TypeError: x is not a function"]],
    ["ERROR: cannot sync\nSince Monday.", ["ERROR: cannot sync"]],
    [`Sync stops. ${"It ran for a while and ".repeat(20)}`, ["Sync stops."]],
    ["TypeError: x is not a function\n    at run (a.js:1:2)", []],
    ['Traceback (most recent call last):\n  File "a.py", line 1, in run', []],
    ["2026-04-14T08:30:10.4410237Z Current runner", []],
    [`${F}\nrun()\n${F}`, []],
  ])("of %j", (raw, title) => expect(textOf(raw, "title")).toEqual(title));
});

describe("parts", () => {
  it.each([
    ["code", `${F}js\ncart\n${F}`],
    ["code", `Like this: ${F}\ncart.add(1)${F}`],
    ["code", "See {code:java}cart.add(1);{code} here"],
    ["code", "Run:\n\n    total = cart\n    show(total)"],
    ["code", "total = cart.add(1)"],
    ["code", ">>> cart\n3"],
    ["code", `${F}yaml\nversion: 1.2.3\nplugin: 2.0.1\ncart: on\nmode: fast\n${F}`],
    ["log", ">>> show()\nan empty cart"],
    ["log", "{noformat}\ncart is empty\n{noformat}"],
    ["log", "2026-04-14 08:30:10 WARN cart is empty"],
    ["prose", `${F}\nrun()\n${F}\nThe cart is empty.`],
    ["prose", "1. Open the shop\n    and then the cart"],
    ["prose", "### The cart forgets items"],
    ["prose", "### Environment\nOnly the cart of a guest is affected."],
    ["prose", "- [ ] Add a cart\n- [ ] Add a till"],
    ["prose", "- [x] Add a till\n- [ ] Add `cart.clear`"],
    ["prose", "OS: Linux 6.1.0\nPython: 3.12.1\nshop: 2.4.0\nExpected: a full cart"],
    ["prose", "An unclosed <!-- hides no cart"],
    ["prose", "See https://example.org/api/shop.cart.add.html"],
    ["noise", "<!--\nDescribe your cart\n-->"],
    ["noise", "- [x] I searched for cart issues"],
    ["noise", "- [x] About the till\n- [ ] About the cart"],
    ["noise", "attrs 24.2.0\nbabel 2.16.0\ncart 1.0.0\nidna 3.7"],
    ["noise", "See https://example.org/cart?id=1"],
    ["noise", "test shop::cart ... ok"],
  ])("has the cart in %s: %j", (kind, body) => expect(kindOf(`Title\n\n${body}`, "cart")).toBe(kind));

  it("point back into the raw text", () => {
    const raw = "\ufeffTitle\r\n\r\n> call \x1b[1mcart.add\x1b[0m() twice\r\n";
    const report = readReport(raw);
    const { start, end } = report.rawSpan(report.mentions[0]);
    expect(raw.slice(start, end)).toBe("cart.add");
  });
});

describe("a long log", () => {
  it("is searched by its failures, wherever they stand", () => {
    const routine = Array.from({ length: 20_000 }, (_, n) => `INFO retry ${n} after TimeoutError: ${n} ms\n`).join("");
    const failure = "java.lang.IllegalStateException: cart is gone\n\tat a.Cart.add(Cart.java:7)\n";
    const raw = `Nightly run\n${routine}${failure}${routine}Any idea?`;
    const { parts, traces } = readReport(raw);
    const searched = parts.filter(({ kind }) => kind !== "noise").reduce((sum, part) => sum + part.end - part.start, 0);
    expect(searched).toBeLessThanOrEqual(MAX_SEARCHED_CHARS);
    expect(traces[0].frames[0].name).toBe("a.Cart.add");
    expect([kindOf(raw, "cart is gone"), kindOf(raw, "retry 9000 "), parts.at(-1).end]).toEqual([
      "log",
      "noise",
      raw.length,
    ]);
  });
});

describe("suggested diffs", () => {
  it("give their old lines and the changed ones", () => {
    const diff =
      "--- a/src/a.c\n+++ b/src/a.c\n@@ -1,9 +1,9 @@\n one\n-two\n+2\n three\n+4\n@@ -20 +20 @@\n-five\nThanks";
    expect(readReport(`Fix\n\n${diff}`).hunks).toMatchObject([
      { path: "src/a.c", oldLines: ["one", "two", "three"], changed: [1, 2] },
      { path: "src/a.c", oldLines: ["five"], changed: [0] },
    ]);
  });

  it("need no header in a diff fence", () => {
    const { hunks } = readReport(`Fix\n${F}diff\n  if (a)\n-   b();\n+   c();\n${F}`);
    expect(hunks).toMatchObject([{ path: undefined, oldLines: ["if (a)", "b();"], changed: [1] }]);
  });

  it("are not seen in a list", () => expect(readReport("Fix\n\n- one\n+ two").hunks).toEqual([]));
});

it.each([
  ['It says "the cart is empty" and stops.', "the cart is empty"],
  ["It says “the cart is empty”.", "the cart is empty"],
  ['Neither `a` nor any other `b` says "the cart is empty"', "the cart is empty"],
  ["I get `ValueError: no such cart`", "no such cart"],
  ['level=error msg="cart is gone" id=3', "cart is gone"],
  [`${F}\nerror: cannot open \`cart\`\n${F}`, "cannot open `cart`"],
])("finds the message in %j", (body, message) => {
  const { messages, text } = readReport(`Title\n\n${body}`);
  expect(messages.map(({ start, end }) => text.slice(start, end))).toEqual([message]);
});

it.each([
  ["Crash\n\n\tat a.B.c(B.java:1)", "stack trace"],
  ["src/a.c:3:9: error: no such thing", "names code"],
  ["pageCount is too low", "names code"],
  ["Wrong in December, e.g. on GitHub", "prose only"],
])("tells the kind of %j", (raw, kind) => expect(reportKind(readReport(raw))).toBe(kind));
