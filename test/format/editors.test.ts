import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatQuickfix } from "../../src/format/quickfix.ts";
import { formatSarif } from "../../src/format/sarif.ts";
import { toJson } from "../../src/text/printable.ts";
import { CONTROL, evidence, placeHit, result, unrulyResult } from "./results.ts";

const forAllUnruly = (check) => fc.assert(fc.property(unrulyResult, check), { seed: 1 });

describe("quickfix", () => {
  test("lists the places, then the files that hold none of them", () => {
    expect(formatQuickfix(result()).split("\n")).toEqual([
      "src/rates.py:44:1: RateTable.band (62%): frame 2 of the last traceback",
      "config/rates.yml:7:1: this file (<1%): shares words with the report",
    ]);
  });

  test.each([
    ["closure", "schedule.worker", "schedule.worker"],
    ["rule", ".tooltip", "rule .tooltip"],
    ["fields", "RateTable", "fields of RateTable"],
    ["code", "imports", "top-level imports"],
    ["cell", "cell 3", "cell 3"],
    ["passage", "", "passage"],
    ["key", "k".repeat(200), `key ${"k".repeat(59)}…`],
  ])("labels a place of kind %s", (kind, name, label) => {
    expect(formatQuickfix(result({ places: [placeHit({ kind, name })] }))).toContain(`:44:1: ${label} (62%)`);
  });

  test("keeps to one line a hit", () => {
    forAllUnruly((unruly) => {
      expect(formatQuickfix(unruly).split("\n")).toHaveLength(2);
      expect(formatQuickfix(unruly)).not.toMatch(CONTROL);
    });
  });
});

describe("SARIF", () => {
  test("gives each hit its lines, rank and reasons, with nothing that reads as a link or a placeholder", () => {
    const hit = placeHit({ path: "src/my rates#1.py", focus: [44, 42], evidence: [evidence("quotes [a](1) {0}")] });
    const log = JSON.parse(formatSarif(result({ places: [hit], files: [], warnings: ["a.py is unreadable"] })));
    expect(log.version).toBe("2.1.0");
    // GitHub's code scanning requires these of a rule.
    const described = { text: expect.any(String) };
    expect(log.runs[0].tool.driver.rules).toMatchObject([
      { shortDescription: described, fullDescription: described, help: described },
    ]);
    expect(log.runs[0].invocations[0].toolExecutionNotifications[0].message.text).toBe("a.py is unreadable");
    expect(log.runs[0].results).toMatchObject([
      {
        ruleId: log.runs[0].tool.driver.rules[0].id,
        rank: 62,
        message: { text: "RateTable.band (62%): quotes \\[a\\](1) {{0}}" },
        locations: [
          {
            physicalLocation: {
              artifactLocation: { uri: "src/my%20rates%231.py" },
              region: { startLine: 44, endLine: 44 },
              contextRegion: { startLine: 41, endLine: 45 },
            },
          },
        ],
        relatedLocations: [{ physicalLocation: { region: { startLine: 42 } } }],
      },
    ]);
  });

  test("keeps any path", () => {
    forAllUnruly((unruly) => {
      const [first] = JSON.parse(formatSarif(unruly)).runs[0].results;
      expect(decodeURIComponent(first.locations[0].physicalLocation.artifactLocation.uri)).toBe(unruly.places[0].path);
    });
  });
});

test("JSON holds no raw control character, and loses none", () => {
  forAllUnruly((unruly) => {
    expect(toJson(unruly, 2)).not.toMatch(CONTROL);
    expect(JSON.parse(toJson(unruly, 2))).toEqual(unruly);
  });
});
