import fc from "fast-check";
import { expect, test } from "vitest";
import { figure, strength } from "../../web/answer/strength.ts";
import { stretches } from "../../web/code/folds.ts";
import { editorLink } from "../../web/code/links.ts";
import { descend, isFolder, rowsFound, rowsIn, treeOf } from "../../web/map/tree.ts";
import { pieces } from "../../web/marks.ts";
import { titleOf } from "../../web/question/question.ts";
import { inPageWords } from "../../web/server/wording.ts";

const SEEDED = { seed: 1 };
const span = fc.tuple(fc.nat(60), fc.nat(10)).map(([start, length]) => ({ start, end: start + length }));
const offsets = ({ start, end }) => Array.from({ length: end - start }, (_, at) => start + at);

test("pieces cover a text once, and carry the strongest mark of each letter", () => {
  const property = fc.property(fc.array(span), fc.array(span), (supporting, lit) => {
    const within = (spans, offset) => spans.some((each) => offsets(each).includes(offset));
    const range = { start: 5, end: 50 };
    const marks = pieces(range, supporting, lit).flatMap((piece) => offsets(piece).map(() => piece.mark));
    expect(marks).toEqual(
      offsets(range).map((at) => (within(lit, at) ? "lit" : within(supporting, at) ? "supporting" : undefined)),
    );
  });
  fc.assert(property, SEEDED);
});

test("stretches cover a file once and fold no cited line, even if the file has shrunk", () => {
  const line = fc.integer({ min: 1, max: 500 });
  const property = fc.property(line, line, line, fc.array(line), (count, startLine, length, lines) => {
    const parts = stretches({ name: "f", startLine, endLine: startLine + length, evidence: [{ lines }] }, count, []);
    expect(parts.flatMap(offsets)).toEqual(offsets({ start: 1, end: count + 1 }));
    const folded = parts.filter(({ isFolded }) => isFolded).flatMap(offsets);
    expect(folded.filter((number) => lines.includes(number))).toEqual([]);
  });
  fc.assert(property, SEEDED);
});

const outline = (rows) => rows.map(({ label, depth }) => "  ".repeat(depth) + label);

test("the map of 50,000 files names its suspects under the folders in which their ways part", () => {
  const paths = Array.from({ length: 50_000 }, (_, at) => `src/p${at % 20}/m${at % 500}/f${at}.c`);
  const heats = new Map([
    [paths[7], 0.2],
    [paths[21], 0.05],
    [paths[1], 0.9],
    [paths[2], 0.001],
  ]);
  const root = treeOf([...paths, "tools/release/tag.sh"], heats);
  const { suspects, others } = rowsIn(root);
  expect(outline(suspects)).toEqual(["src/", "  p1/", "    m1/f1.c", "    m21/f21.c", "  p7/m7/f7.c"]);
  expect(outline(others)).toEqual(["tools/release/tag.sh"]);
  expect(outline(rowsIn(descend(root, "src/")).others).slice(0, 3)).toEqual(["p7/", "p2/", "p0/"]);
  expect(outline(rowsFound(root, " P7\\m7 F49507 "))).toEqual(["src/p7/m7/f49507.c"]);
});

test("every file can be reached on the map by clicking folders", () => {
  const path = fc.array(fc.constantFrom("a/", "ab/", "b/"), { maxLength: 4 }).map((steps) => `${steps.join("")}f.c`);
  const property = fc.property(fc.array(fc.tuple(path, fc.constantFrom(0, 0.001, 0.5))), (files) => {
    const reach = (folder) =>
      Object.values(rowsIn(folder))
        .flat()
        .flatMap(({ entry }) => (isFolder(entry) ? reach(entry) : entry.path));
    expect(new Set(reach(treeOf([], new Map(files))))).toEqual(new Set(files.map(([name]) => name)));
  });
  fc.assert(property, SEEDED);
});

test("an editor's link holds a Windows path", () => {
  const hit = { path: "src/a b.py", name: "f", startLine: 2, evidence: [] };
  expect(editorLink("VS Code", "C:\\code\\shop", hit, [1, 4])).toBe("vscode://file/C:/code/shop/src/a%20b.py:4");
});

test("without confidences, hits show their scores and are compared with the best", () => {
  const hits = [8, 2].map((score) => ({ score, confidence: null }));
  expect([figure(hits[1]), strength(hits[1], hits)]).toEqual(["2.0", 0.25]);
});

test.each([
  [
    'No commit "--all" here. Fetch it, or pass another --since.',
    'No commit "--all" here. Change “Since”, or leave it empty.',
  ],
  [
    "It ends in the submodule lib, which is not ranked. Point --repo at it.",
    "It ends in the submodule lib, which is not ranked.",
  ],
  ["The report is empty. Give its text.", "The report is empty. Give its text."],
])("the page words %j for itself", (message, reworded) => {
  expect(inPageWords(message)).toBe(reworded);
});

test.each([
  ["\n# Totals are wrong\n\nFAILED tests/a.py::test_total", "# Totals are wrong"],
  ["=== test session starts ===\nKeyError: 1\nFAILED tests/a.py::test_total", "FAILED tests/a.py::test_total"],
  ["F.F    [100%]\nFAILED tests/a.py::test_total", "FAILED tests/a.py::test_total"],
  [" RUN  v4.1.0 /shop\n\n FAIL  a.test.js > total", "FAIL a.test.js > total"],
  ['Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 1', "KeyError: 1"],
  ["-- nothing tells --", "-- nothing tells --"],
])("a question is listed by the line that tells it from others: %j", (report, title) => {
  expect(titleOf({ report })).toBe(title);
});
