import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Screen } from "../../src/format/screen.ts";
import { formatTerminal } from "../../src/format/terminal.ts";
import { formatVerdict } from "../../src/format/verdict.ts";
import { Window } from "../../src/format/window.ts";
import { CONTROL, evidence, fileHit, result, unitHit, unrulyResult } from "./results.ts";

function screen({ columns = 0, ...given } = {}) {
  const traits = { color: false, hyperlinks: false, ...given };
  return columns ? new Window(traits, columns) : new Screen(traits);
}
const verdict = (hit) => ({ outcome: "ranked", list: "functions", rank: 2, outOf: 90, hit });

test("shows the reasons in a hit's favour and the lines that they rest on", () => {
  expect(formatTerminal(result(), screen()).split("\n")).toEqual([
    "Functions",
    " 1  62%  RateTable.band  src/rates.py:41",
    "         · frame 2 of the last traceback",
    "         · named in the title",
    "           42 │ limits = self.limits",
    "           44 > index = bisect_right(limits, weight)",
    "           45 │ return index",
    "",
    "Files",
    " 1  80%  src/rates.py",
    " 2  <1%  config/rates.yml:7",
  ]);
});

test("marks the line of a frame before those of heavier evidence that is not shown", () => {
  const snippet = "def f():\n\ta()\n\tb()\n\tc()\n\td()";
  const found = [
    { ...evidence("quotes", 3, [41, 42, 43]), signal: "phrase" },
    { ...evidence("frame 1", 1, [45]), signal: "frame" },
  ];
  expect(formatTerminal(result({ functions: [unitHit({ snippet, evidence: found })] }), screen())).toMatch(
    /45 > +d\(\)/,
  );
});

test("keeps indentation between neighbouring lines only", () => {
  const snippet = "def f():\n\tif a:\n\t\tb()\n\tc()\n\twhile d:\n\t\te()";
  const hit = unitHit({ snippet, evidence: [evidence("calls", 1, [42, 43, 46])] });
  expect(formatTerminal(result({ functions: [hit] }), screen())).toMatch(/42 > if a:\n +43 > {5}b\(\)\n +46 > e\(\)/);
});

test("explains the files when there are no functions, and has no column for a missing confidence", () => {
  const text = formatTerminal(result({ functions: [], files: [fileHit("a.css", null)] }), screen());
  expect(text).toBe("Files\n 1  a.css\n    · shares words with the report");
});

test("shortens only the later lists when brief", () => {
  const many = (make) => Array.from({ length: 10 }, (_, at) => make(at));
  const long = result({
    functions: many((at) => unitHit({ name: `f${at}` })),
    files: many((at) => fileHit(`${at}.c`)),
  });
  const text = formatTerminal(long, screen(), { brief: true });
  expect([text.match(/ f\d /g)?.length, text.match(/\d\.c/g)?.length]).toEqual([10, 5]);
  expect(formatTerminal(long, screen()).match(/\d\.c/g)).toHaveLength(10);
});

test("fits a narrow window, counting wide characters twice, and keeps the location whole", () => {
  const wide = "漢".repeat(30);
  const hit = unitHit({ snippet: `print("${wide}")`, evidence: [evidence(`quotes ${wide}`, 1, [41])] });
  const lines = formatTerminal(result({ functions: [hit] }), screen({ columns: 32 })).split("\n");
  expect(Math.max(...lines.map((line) => line.replaceAll("漢", "xx").length))).toBeLessThanOrEqual(32);
  expect(lines).toContain("         src/rates.py:41");
  expect(lines).toContain('           41 > print("漢漢漢漢…');
});

test("colours and links change no text, and paths start at the current folder", () => {
  const checkout = { root: resolve("/projects/shop"), currentFolder: resolve("/projects/shop/config") };
  const plain = formatTerminal(result(), screen({ checkout, columns: 60 }));
  const rich = formatTerminal(result(), screen({ checkout, columns: 60, color: true, hyperlinks: true }));
  expect(plain).toContain(`RateTable.band  ${join("..", "src", "rates.py")}:41`);
  expect(rich).toContain(`\x1b]8;;${pathToFileURL(join(checkout.root, "src/rates.py"))}\x07`);
  expect(stripVTControlCharacters(rich)).toBe(plain);
});

test("a verdict lists the evidence against a hit too", () => {
  const text = formatVerdict(verdict(unitHit()), screen());
  expect(text).toContain("Ranked 2 of 90 functions, with a chance of 62%");
  expect(text).toContain("  +1.40  frame 2 of the last traceback\n  -0.90  a long function");
});

test("no control character of a path, name, reason or line of code reaches the terminal", () => {
  const property = fc.property(unrulyResult, (unruly) => {
    const [hit] = unruly.functions;
    const leftOut = { outcome: "left-out", path: hit.path, name: hit.name, reason: unruly.warnings[0] };
    expect(formatTerminal(unruly, screen({ columns: 40 }))).not.toMatch(CONTROL);
    expect(formatVerdict(verdict(hit), screen()) + formatVerdict(leftOut, screen())).not.toMatch(CONTROL);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
