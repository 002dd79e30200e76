import { expect, test } from "vitest";
import { Lru } from "../../src/base/lru.ts";

test("drops the entry that was read or written longest ago", () => {
  const lru = new Lru(2);
  lru.set("a", 1);
  lru.set("b", 2);
  lru.get("a");
  lru.set("c", 3);
  expect(["a", "b", "c"].map((key) => lru.get(key))).toEqual([1, undefined, 3]);
});
