import { expect, it } from "vitest";
import { quote } from "../../src/text/quote.ts";

it.each([
  ["«no such row» here", "no such row"],
  ["«x = load(path»)", "x = load(path)"],
  ["«x = rows[f('id»')] + 1", "x = rows[f('id')]"],
  ["«x = load(path», mode)", "x = load(path…)"],
  ["f(«path).load all»()", "(path).load all"],
  ["f(a, «path).load all»()", "(…path).load all"],
  [`«f(${"a".repeat(80)}»)`, `f(${"a".repeat(57)}…)`],
])("quotes %s with its brackets closed", (marked, expected) => {
  const span = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  expect(quote(marked.replace(/[«»]/g, ""), span)).toBe(expected);
});
