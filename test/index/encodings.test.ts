import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { beforeEach, expect, test } from "vitest";
import { localize, open } from "../../src/library.ts";
import { createRepository, freshCache } from "../support/repositories.ts";

beforeEach(() => void freshCache());

// In Shift-JIS, the second byte of 表 is a backslash, which would escape the quote.
const JAVA =
  'class Plan {\n  void a() { x("予定表"); }\n  void second() { y(); }\n  void third() { z("見積表"); }\n}\n';
const PYTHON = 'def other():\n    raise Error("Wert fehlt")\ndef size():\n    raise Error("Größe überschritten")\n';
const IN_UTF8 = { "Plan.java": JAVA, "old/size.py": PYTHON };
const LEGACY = { "Plan.java": createMultibyteEncoder("shift_jis")(JAVA), "old/size.py": Buffer.from(PYTHON, "latin1") };
const BY_GLOB = JSON.stringify({ encoding: { "*": "Shift_JIS", "old/": "cp1252" } });
const request = { report: 'It says "Größe überschritten", and "見積表", after second', snippets: true, history: false };

test("sources in the encodings that wherefix.json names rank as they do in UTF-8, at every revision", async () => {
  const { functions } = await localize({
    ...request,
    repo: createRepository({ ...IN_UTF8, "wherefix.json": "{}" }).root,
  });
  const repository = createRepository({ ...LEGACY, "wherefix.json": "{}" });
  const localizer = await open({ repo: repository.root });
  expect((await localizer.localize(request)).warnings[0]).toMatch(
    /^Plan\.java is not valid UTF-8, and 1 more file did not decode.*"encoding" in wherefix\.json/,
  );

  repository.write({ "wherefix.json": BY_GLOB });
  const shown = (hits) => hits.map(({ id, snippet }) => [id, snippet]);
  for (const rev of [undefined, "HEAD"]) {
    const result = await localizer.localize({ ...request, rev });
    expect([shown(result.functions), result.warnings]).toEqual([shown(functions), []]);
  }
});

test("a file that is not in the named encoding is pointed out, unless it is UTF-8 or no source", async () => {
  const files = {
    ...LEGACY,
    "new.py": PYTHON.replace("Größe", "“Größe”"),
    "tests/test_size.py": Buffer.from([0xff, 0x0a]),
  };
  const { root } = createRepository({ ...files, "wherefix.json": '{ "encoding": "shift_jis" }' });
  expect((await localize({ ...request, repo: root })).warnings).toEqual([
    expect.stringMatching(/^old\/size\.py is not valid shift_jis, so/),
  ]);
});
