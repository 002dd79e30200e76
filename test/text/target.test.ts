import { expect, test } from "vitest";
import { parseTarget } from "../../src/text/target.ts";

test.each([
  ["src/a.py", { path: "src/a.py" }],
  ["src/a.py:Cart.add:6-9", { path: "src/a.py", name: "Cart.add", line: 6, lastLine: 9 }],
  ["src/a.py:7:16:", { path: "src/a.py", line: 7 }],
  ["tests/a.py::Cart::add", { path: "tests/a.py", name: "Cart.add" }],
  ["src/a.cc:Vector.operator/:3", { path: "src/a.cc", name: "Vector.operator/", line: 3 }],
  ["C:\\shop\\Makefile:3-5", { path: "C:\\shop\\Makefile", line: 3, lastLine: 5 }],
  ["Makefile:3", { path: "Makefile", line: 3 }],
  ["at 12:30/a:b.py", { path: "at 12:30/a:b.py" }],
])("reads %s", (text, target) => expect(parseTarget(text)).toEqual(target));
