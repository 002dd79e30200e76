import fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";
import { bm25 } from "../../src/evidence/lexical.ts";
import { best } from "../../src/index/bm25.ts";
import { localize, open } from "../../src/library.ts";
import { termsOf } from "../../src/text/terms.ts";
import { queryOf } from "../support/queries.ts";
import { freshCache, temporaryFolder, writeFiles } from "../support/repositories.ts";

const word = fc.constantFrom(
  "parcel",
  "weight",
  "roundUp",
  "max_age",
  "zone",
  "price",
  "label",
  "scans",
  "the",
  "depot",
);
const words = fc.array(word, { minLength: 1, maxLength: 12 });
const functions = fc.array(fc.tuple(word, words), { minLength: 1, maxLength: 4 });
const definition = ([name, body]) => `def ${name}():\n    return [${body.join(", ")}]\n`;
const path = fc.constantFrom("a.py", "b.py", "c.py", "pkg/a.py", "pkg/d.py", "tests/test_a.py");

beforeEach(() => void freshCache());

describe("the index", () => {
  it("scores as a naive BM25 does", async () => {
    const property = fc.asyncProperty(
      fc.array(functions, { minLength: 1, maxLength: 4 }),
      words,
      async (files, report) => {
        const root = temporaryFolder(
          Object.fromEntries(files.map((file, i) => [`m${i}.py`, file.map(definition).join("")])),
        );
        const query = await queryOf(root, report.join(" "));
        const scores = bm25(query, "body", "all").filter((_, unit) => query.corpus.isPlace(unit));

        const documents = files.flat().map((one) => termsOf(definition(one)));
        const average = documents.flat().length / documents.length;
        const count = (terms, term) => terms.filter((other) => other === term).length;
        const asked = termsOf(report.join(" "));
        const expected = documents.map((terms) =>
          [...new Set(asked)].reduce((sum, term) => {
            const holders = documents.filter((other) => other.includes(term)).length;
            const idf = Math.log(1 + (documents.length - holders + 0.5) / (holders + 0.5));
            const tf = count(terms, term);
            return (
              sum +
              ((1 + Math.log(count(asked, term))) * idf * tf) / (tf + 1.2 * (0.25 + (0.75 * terms.length) / average))
            );
          }, 0),
        );
        expect([...scores]).toEqual(expected.map((score) => expect.closeTo(score, 4)));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it("answers after any edits, copies and deletions as a fresh one does", async () => {
    const content = fc.oneof(
      functions.map((file) => file.map(definition).join("")),
      fc.constant(definition(["zone", ["price"]])),
    );
    const edits = fc.array(fc.tuple(path, fc.option(content, { freq: 6 })), {
      minLength: 1,
      maxLength: 24,
      size: "max",
    });
    const property = fc.asyncProperty(edits, words, async (steps, terms) => {
      const report = terms.join(" ");
      const root = temporaryFolder({ "keep.py": definition(["depot", ["label"]]) });
      freshCache();
      const resident = await open({ repo: root });
      for (const [name, text] of steps) {
        writeFiles(root, { [name]: "" });
        writeFiles(root, { [name]: text });
        await resident.index();
      }
      const updated = await resident.localize({ report, top: 50 });
      const reopened = await localize({ report, repo: root, top: 50 });
      freshCache();
      const fresh = await localize({ report, repo: root, top: 50 });
      expect(updated).toEqual(fresh);
      expect(reopened).toEqual(fresh);
    });
    await fc.assert(property, { seed: 2, numRuns: 15 });
  });

  it("picks the best scores as a full sort does", () => {
    const property = fc.property(
      fc.array(fc.integer({ min: 0, max: 9 }), { size: "medium" }),
      fc.nat(8),
      (values, limit) => {
        const sorted = [...values.keys()].filter((id) => values[id] > 0).sort((a, b) => values[b] - values[a] || a - b);
        expect(best(Float32Array.from(values), limit)).toEqual(sorted.slice(0, limit));
      },
    );
    fc.assert(property, { seed: 3 });
  });
});
