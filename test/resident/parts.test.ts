import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_FILE_BYTES } from "../../src/base/limits.ts";
import { open } from "../../src/library.ts";
import { loadEncoder } from "../../src/models/encoder/load.ts";
import { Channel } from "../../src/resident/channel.ts";
import { OpenRepositories } from "../../src/resident/repositories.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";

freshCache();

test("a channel gives back its messages, however their bytes are cut", async () => {
  const message = fc.record({ text: fc.string({ unit: "binary" }), bytes: fc.uint8Array({ maxLength: 300 }) });
  const property = fc.asyncProperty(fc.array(message), fc.integer({ min: 1, max: 700 }), async (sent, size) => {
    const [wire, pieces] = [new PassThrough(), new PassThrough()];
    const sender = new Channel(wire, wire);
    for (const each of sent) void sender.send({ ...each });
    const bytes = await buffer(wire.end());
    const received = [];
    const closed = new Promise((resolve) => new Channel(pieces, pieces).listen((each) => received.push(each), resolve));
    for (let at = 0; at < bytes.length; at += size) pieces.write(bytes.subarray(at, at + size));
    pieces.end();
    await closed;
    expect(received).toEqual(sent);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

describe("open repositories", () => {
  test("answer as newly opened ones do, whatever happens to the tree", async () => {
    const project = createProject();
    const repositories = new OpenRepositories();
    const verdicts = (localizer) =>
      Promise.all(["src/rates.py", "src/new.py"].map((path) => localizer.why({ report: REPORT, path }).catch(String)));
    const changes = [
      () => {},
      () => project.write({ "src/new.py": "#".repeat(MAX_FILE_BYTES + 1) }),
      () => project.write({ "src/new.py": "def band(weight):\n    return weight\n" }),
      () => project.write({ ".git/info/exclude": "new.py\n" }),
      () => project.git("add", "--force", "src/new.py"),
      () => project.write({ "wherefix.json": '{ "exclude": ["new.py"] }' }),
      () => project.write({ "wherefix.json": null, "src/new.py": null }),
      () => rmSync(join(project.root, ".git"), { recursive: true }),
    ];
    for (const change of changes) {
      change();
      const expected = await verdicts(await open({ repo: project.root }));
      expect(await repositories.lend(project.root, {}, verdicts)).toEqual(expected);
    }
  });

  test("do a query's work twice only when the untracked files have changed", async () => {
    const project = createProject();
    const repositories = new OpenRepositories();
    const listings = async () => {
      const sizes = [];
      await repositories.lend(project.root, {}, async (localizer) => sizes.push((await localizer.files()).length));
      return sizes;
    };
    expect([await listings(), await listings()]).toEqual([[2], [2]]);
    project.write({ "src/new.py": "def band(): pass\n" });
    expect([await listings(), await listings()]).toEqual([[2, 3], [3]]);
  });

  test("are the four that were used last", async () => {
    const folders = Array.from({ length: 5 }, () => temporaryFolder());
    const repositories = new OpenRepositories();
    const lend = (i) => repositories.lend(folders[i], {}, async (localizer) => localizer);
    const first = await lend(0);
    for (const i of [1, 2, 3, 0, 4]) await lend(i);
    expect(await lend(0)).toBe(first);
    expect(repositories.roots()).toEqual([2, 3, 4, 0].map((i) => folders[i]));
  });
});

test("an encoder stays loaded until its folder changes", async () => {
  const encoder = temporaryFolder();
  cpSync(new URL("../../models/encoder", import.meta.url), encoder, { recursive: true });
  const first = await loadEncoder({ encoder }, {});
  expect(await loadEncoder({ encoder }, {})).toBe(first);
  writeFileSync(join(encoder, "config.json"), "{}");
  expect(first.reads).toBeDefined();
  expect((await loadEncoder({ encoder }, {})).reads).toBeUndefined();
});
