import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Screen } from "../../src/format/screen.ts";
import { formatTerminal } from "../../src/format/terminal.ts";
import { formatVerdict } from "../../src/format/verdict.ts";
import { Window } from "../../src/format/window.ts";
import { CONTROL, evidence, fileHit, placeHit, result, unrulyResult } from "./results.ts";

function screen({ columns = 0, ...given } = {}) {
  const traits = { color: false, hyperlinks: false, ...given };
  return columns ? new Window(traits, columns) : new Screen(traits);
}
const verdict = (hit) => ({ outcome: "ranked", list: "places", rank: 2, outOf: 90, hit });

test("shows the reasons in a hit's favour and its marked lines", () => {
  expect(formatTerminal(result(), screen()).split("\n")).toEqual([
    "Places",
    " 1  62%  RateTable.band  src/rates.py:44",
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

test("shows a long function at its marked lines, wherever its evidence lies", () => {
  const snippet = Array.from({ length: 900 }, (_, at) => `step(${at + 41})`).join("\n");
  const hit = placeHit({ endLine: 940, snippet, focus: [700, 320], evidence: [evidence("names it", 1, [41])] });
  const text = formatTerminal(result({ places: [hit], files: [] }), screen());
  expect(text).toContain("src/rates.py:700");
  expect(text.match(/\d+ [>│]/g)).toEqual(["320 >", "699 │", "700 >", "701 │", "702 │"]);
});

test("says only the name of an unlikely place, and nothing of an unlikely file when brief", () => {
  const places = [0.04, 0.03].map((confidence) => placeHit({ confidence }));
  const text = formatTerminal(result({ places }), screen(), { brief: true });
  expect(text).toMatch(/return index\n\n 2 {3}3% {2}RateTable\.band {2}src\/rates\.py:44\n\nFiles\n.*rates\.py$/);
});

test("keeps indentation between neighbouring lines only", () => {
  const snippet = "def f():\n\tif a:\n\t\tb()\n\tc()\n\twhile d:\n\t\te()";
  const hit = placeHit({ snippet, focus: [46, 42, 43] });
  expect(formatTerminal(result({ places: [placeHit(), hit] }), screen())).toMatch(
    /42 > if a:\n +43 > {5}b\(\)\n +46 > e\(\)/,
  );
});

test("explains the files when there are no places, and has no column for a missing confidence", () => {
  const text = formatTerminal(result({ places: [], files: [fileHit("a.css", null)] }), screen());
  expect(text).toBe("Files\n 1  a.css\n    · shares words with the report");
});

test("shortens only the later lists when brief", () => {
  const many = (make) => Array.from({ length: 10 }, (_, at) => make(at));
  const long = result({
    places: many((at) => placeHit({ name: `f${at}` })),
    files: many((at) => fileHit(`${at}.c`)),
  });
  const text = formatTerminal(long, screen(), { brief: true });
  expect([text.match(/ f\d /g)?.length, text.match(/\d\.c/g)?.length]).toEqual([10, 3]);
  expect(formatTerminal(long, screen()).match(/\d\.c/g)).toHaveLength(10);
});

test("fits a narrow window, counting wide characters twice, and keeps the location whole", () => {
  const wide = "漢".repeat(30);
  const hit = placeHit({ snippet: `print("${wide}")`, focus: [41], evidence: [evidence(`quotes ${wide}`, 1, [41])] });
  const lines = formatTerminal(result({ places: [hit] }), screen({ columns: 32 })).split("\n");
  expect(Math.max(...lines.map((line) => line.replaceAll("漢", "xx").length))).toBeLessThanOrEqual(32);
  expect(lines).toContain("         src/rates.py:41");
  expect(lines).toContain('           41 > print("漢漢漢漢…');
});

test("colours and links change no text, and paths start at the current folder", () => {
  const checkout = { root: resolve("/projects/shop"), currentFolder: resolve("/projects/shop/config") };
  const plain = formatTerminal(result(), screen({ checkout, columns: 60 }));
  const rich = formatTerminal(result(), screen({ checkout, columns: 60, color: true, hyperlinks: true }));
  expect(plain).toContain(`RateTable.band  ${join("..", "src", "rates.py")}:44`);
  expect(rich).toContain(`\x1b]8;;${pathToFileURL(join(checkout.root, "src/rates.py"))}\x07`);
  expect(stripVTControlCharacters(rich)).toBe(plain);
});

test("a verdict lists the evidence against a hit too", () => {
  const text = formatVerdict(verdict(placeHit()), screen());
  expect(text).toContain("Ranked 2 of 90 places, with a chance of 62%");
  expect(text).toContain("For it\n  +1.40  frame 2 of the last traceback\n  +0.50  named in the title\n");
  expect(text).toMatch(/\nAgainst it.*\n {2}-0\.90 {2}a long function\n/);
});

test("no control character of a path, name, reason or line of code reaches the terminal", () => {
  const property = fc.property(unrulyResult, (unruly) => {
    const [hit] = unruly.places;
    const leftOut = { outcome: "left-out", path: hit.path, name: hit.name, reason: unruly.warnings[0] };
    expect(formatTerminal(unruly, screen({ columns: 40 }))).not.toMatch(CONTROL);
    expect(formatVerdict(verdict(hit), screen()) + formatVerdict(leftOut, screen())).not.toMatch(CONTROL);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
