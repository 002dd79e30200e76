import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { runCli } from "../../support/cli.ts";
import { createRepository, temporaryFolder } from "../../support/repositories.ts";

export const CART = `class Cart:
    def total(self):
        return sum(item.price for item in self.items)

    def discount(self, coupon):
        return coupon.percent


def shipping(weight):
    return weight * 2
`;

export const TAX = `def tax_rate(country):
    return RATES[country]


def round_cents(amount):
    return int(amount)
`;

export const shop = () => createRepository({ "shop/cart.py": CART, "shop/tax.py": TAX });

export const newFile = (name = "out.jsonl") => join(temporaryFolder(), name);

export function rowsIn(file: string) {
  return readFileSync(file, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export const places = (candidates) => candidates.map(({ place }) => place);

/** Runs `wherefix mine`, which has to succeed. */
export async function mined(args: string[], { env = {}, out = newFile() } = {}) {
  const { code, stdout, stderr } = await runCli(["mine", "--json", "--out", out, ...args], { env });
  expect(code, stderr).toBe(0);
  return { out, stderr, summary: JSON.parse(stdout), rows: rowsIn(out) };
}
