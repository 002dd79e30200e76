import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { BatchParser } from "../../src/repository/blobs.ts";
import { openRepository } from "../../src/repository/open.ts";
import { createRepository, freshCache } from "../support/repositories.ts";
import { historyAt, textsAt } from "./inspect.ts";

beforeEach(() => void freshCache());

describe("a revision", () => {
  test("is named in any of git's ways", async () => {
    const origin = createRepository({ "a.py": "old" });
    const id = origin.git("rev-parse", "HEAD");
    origin.git("tag", "--annotate", "--message=First", "v1");
    origin.commit("Change", { "a.py": "new" });
    for (const rev of [id, id.slice(0, 8), "v1", "main~1", ":/Start"]) {
      expect(await textsAt(origin.root, { rev })).toEqual({ "a.py": "old" });
    }
  });

  test("that is no commit is bad input, and never an option", async () => {
    const { root } = createRepository({ "a.py": "" });
    for (const rev of ["nope", "--all", "--git-dir", "^HEAD", "HEAD..HEAD", "HEAD:a.py", "a\0b", "0".repeat(40)]) {
      await expect(textsAt(root, { rev })).rejects.toMatchObject({ code: "unknown-revision" });
    }
  });

  test("loses only a damaged blob", async () => {
    const origin = createRepository({ "a.py": "a", "b.py": "b", "c.py": "c", "d.py": "a" });
    const id = origin.git("rev-parse", "HEAD:b.py");
    const object = join(origin.root, ".git/objects", id.slice(0, 2), id.slice(2));
    rmSync(object);
    writeFileSync(object, "rubbish");
    origin.write({ "b.py": null });
    expect(await textsAt(origin.root, { rev: "HEAD" })).toEqual({
      "a.py": "a",
      "b.py": "[unreadable]",
      "c.py": "c",
      "d.py": "a",
    });
  });

  test("stops at an abort", async () => {
    const repository = await openRepository(createRepository({ "a.py": "" }).root);
    for (const rev of [undefined, "HEAD"]) {
      const controller = new AbortController();
      const snapshot = repository.snapshot({ rev, signal: controller.signal });
      controller.abort();
      await expect(snapshot).rejects.toMatchObject({ name: "AbortError" });
    }
  });

  test("has the same blobs however git's output is cut", () => {
    const blobs = fc.array(fc.option(fc.string({ unit: fc.constantFrom("\n", " ", "x", "7") })));
    const parses = fc.property(blobs, fc.integer({ min: 1, max: 40 }), (texts, step) => {
      const stream = Buffer.from(
        texts.map((text) => (text === null ? "id missing\n" : `id blob ${text.length}\n${text}\n`)).join(""),
      );
      const parser = new BatchParser();
      for (let at = 0; at < stream.length; at += step) parser.push(stream.subarray(at, at + step));
      expect(parser.contents.map(({ bytes }) => bytes?.toString() ?? null)).toEqual(texts);
    });
    fc.assert(parses, { seed: 1 });
  });
});

describe("history", () => {
  test("is the ancestors without merges, newest first", async () => {
    const origin = createRepository({ "a.py": "a" });
    origin.git("checkout", "-b", "side");
    origin.commit("Rename\n\nNaïve body.", { "a.py": null, "b.py": "a" });
    origin.git("checkout", "main");
    const empty = origin.commit("");
    origin.git("merge", "--no-edit", "side");
    expect(await historyAt(origin.root)).toMatchObject([
      { id: empty, message: "", paths: [], time: 1_700_010_800 },
      { message: "Rename\n\nNaïve body.", paths: ["a.py", "b.py"] },
      { message: "Start", paths: ["a.py"] },
    ]);
    const repository = await openRepository(origin.root);
    const ids = await repository.ancestors(empty);
    expect(ids).toHaveLength(2);
    expect((await repository.commits([ids[1], empty, ids[1]])).map(({ id }) => id)).toEqual([ids[1], empty, ids[1]]);
    await expect(repository.commits(["--all"])).rejects.toMatchObject({ code: "unknown-revision" });
  });

  test("has git's order at each commit that is asked for in turn, whatever the merges and the clocks", async () => {
    const origin = createRepository();
    // More than one read of the graph, with equal times and parents that are newer than their children.
    const shapes = fc.sample(fc.record({ skew: fc.nat(8), back: fc.nat(3), merged: fc.nat(40) }), {
      seed: 7,
      numRuns: 1500,
    });
    const script = shapes.map(({ skew, back, merged }, i) => {
      const from = i > 0 ? `from :${Math.max(1, i - back)}\n` : "";
      const merge = merged > 20 && i > merged ? `merge :${i - merged}\n` : "";
      const committer = `committer Test <test@example.com> ${1_700_000_000 + (i >> 1) + skew} +0000`;
      return `commit refs/heads/main\nmark :${i + 1}\n${committer}\ndata 4\n${1000 + i}\n${from}${merge}`;
    });
    execFileSync("git", ["-C", origin.root, "fast-import", "--quiet"], { input: script.join("\n") });
    const repository = await openRepository(origin.root);
    const commits = origin.git("rev-list", "main").split("\n");
    for (const commit of [-1, -20, -21, 0, 1, -100, 30].map((at) => commits.at(at))) {
      expect(await repository.ancestors(commit)).toEqual(origin.git("rev-list", "--no-merges", commit).split("\n"));
    }
  });

  test("of a shallow clone grows when that is deepened", async () => {
    const origin = createRepository({ "a.py": "a" });
    const head = origin.commit("Second", { "b.py": "b" });
    const clone = origin.clone("--depth=1");
    const repository = await openRepository(clone.root);
    expect(await repository.ancestors(head)).toEqual([]);
    expect(await repository.commits([head])).toMatchObject([{ id: head, paths: [] }]);
    clone.git("fetch", "--unshallow");
    expect(await repository.ancestors(head)).toHaveLength(2);
    expect(await historyAt(clone.root)).toMatchObject([{ paths: ["b.py"] }, { paths: ["a.py"] }]);
  });
});
