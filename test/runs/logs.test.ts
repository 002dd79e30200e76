import { describe, expect, test } from "vitest";
import { readGivenReport } from "../../src/report/containers/read.ts";
import { readReport } from "../../src/report/read.ts";
import { LOGS } from "./logs.ts";

const textOf = (report, wanted) =>
  report.parts.flatMap(({ kind, start, end }) => (wanted(kind) ? report.text.slice(start, end) : [])).join("\n");
const searched = (report) => textOf(report, (kind) => kind !== "noise");

describe.each(LOGS)("$runner", ({ text, names }) => {
  test("its failed test is read, and nothing that passed or was only listed", async () => {
    const report = await readGivenReport(text);
    expect([...new Set(report.failures.map((failure) => failure.names.join("|")))]).toEqual([names.join("|")]);
    expect(searched(report)).not.toMatch(/money/i);
  });

  test("CRLF and a CI's time stamps change nothing", async () => {
    const stamped = text.startsWith("<") ? text : text.replace(/^/gm, "2026-03-01T10:00:00.1234567Z ");
    const { failures } = await readGivenReport(stamped.replaceAll("\n", "\r\n"));
    expect(failures.at(-1).names).toEqual(names);
  });
});

test("of the source that pytest lists, only the failing line and the test's own code are searched", () => {
  const report = readReport(`___________ test_total ___________

    def test_total():
        basket = Basket(currency)
>       basket.total()

tests/test_basket.py:5:
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _

    def total(self):
        """Adds up all that the customer has put into the basket."""
        discount = self.voucher()
>       return sum(self.prices)
E       TypeError: unsupported operand

shop/basket.py:12: TypeError`);
  expect(searched(report)).not.toMatch(/customer|voucher/);
  expect(searched(report)).toContain("return sum(self.prices)");
  expect(textOf(report, (kind) => kind === "code")).toContain("Basket(currency)");
  expect(report.traces[0].frames[0]).toMatchObject({ name: "total", source: "return sum(self.prices)" });
});

test.each([
  "Steps:\n\n1) Open the settings:\n2) Click on save",
  "● nginx.service - A web server\n   Active: failed",
  "Upload FAILED\n\nERROR: the file is too large (max. 5 MB)",
  "error[E0308]: mismatched types\n --> src/a.rs:2:5\n  |\n1 | fn f() -> i32 {\n2 |     money",
])("no test failed in %j", (text) => {
  const report = readReport(text);
  expect(report.failures).toEqual([]);
  expect(searched(report)).toContain(text.split(/\s+/).at(-1));
});
