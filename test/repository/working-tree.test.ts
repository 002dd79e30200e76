import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { MAX_FILE_BYTES } from "../../src/base/limits.ts";
import { listFolder } from "../../src/repository/folder.ts";
import { openRepository } from "../../src/repository/open.ts";
import { createRepository, freshCache, temporaryFolder, writeFiles } from "../support/repositories.ts";
import { IS_WINDOWS } from "../support/systems.ts";
import { textsAt, textsOf } from "./inspect.ts";

// Windows forbids quotes and line ends in names, and has links only for administrators.
const posix = test.skipIf(IS_WINDOWS);
beforeEach(() => void freshCache());
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe("a checkout", () => {
  test("is read as it is now, by git's ignore rules", async () => {
    const origin = createRepository({ "edited.py": "old", "deleted.py": "", "tracked.log": "kept" });
    origin.write({ "edited.py": "new", "deleted.py": null, "added.py": "a", ".gitignore": "*.log", "x.log": "" });
    expect(Object.entries(await textsAt(origin.root))).toEqual([
      [".gitignore", "*.log"],
      ["added.py", "a"],
      ["edited.py", "new"],
      ["tracked.log", "kept"],
    ]);
  });

  test.each(["sha1", "sha256"])("has git's own %s ids", async (format) => {
    const origin = createRepository({ "a.py": "a", "a/b.py": "é", empty: "" }, `--object-format=${format}`);
    const repository = await openRepository(origin.root);
    const tree = await repository.snapshot();
    const commit = await repository.snapshot({ rev: "main" });
    expect(tree.files[0].id).toBe(origin.git("rev-parse", "HEAD:a.py"));
    expect(commit.files).toBe(tree.files);
    expect(tree.commit).toBe(origin.git("rev-parse", "HEAD"));
    expect(await textsOf(tree)).toEqual(await textsOf(commit));
  });

  test("may have no commit yet", async () => {
    const origin = createRepository();
    origin.write({ "a.py": "a" });
    expect(await (await openRepository(origin.root)).snapshot()).toMatchObject({
      commit: null,
      files: [{ path: "a.py" }],
    });
  });

  posix("keeps odd names", async () => {
    const files = { "with space/日本.py": "1", "-dash.py": "2", "\nnew\nline.py": "3", 'q"uote\t.py': "4" };
    const origin = createRepository(files);
    expect(await textsAt(origin.root)).toEqual(files);
    expect(await textsAt(origin.root, { rev: "HEAD" })).toEqual(files);
    const [commit] = await (await openRepository(origin.root)).commits([origin.git("rev-parse", "HEAD")]);
    expect(commit.paths.toSorted()).toEqual(Object.keys(files).sort());
  });

  test("lists a conflicted file once", async () => {
    const origin = createRepository({ "a.py": "base" });
    origin.git("checkout", "-b", "side");
    origin.commit("Side", { "a.py": "side" });
    origin.git("checkout", "main");
    origin.commit("Main", { "a.py": "main" });
    expect(() => origin.git("merge", "side")).toThrow();
    expect((await (await openRepository(origin.root)).snapshot()).files).toHaveLength(1);
  });

  test("leaves out what a sparse checkout lacks", async () => {
    const origin = createRepository({ "in/a.py": "a", "out/b.py": "b" });
    origin.git("sparse-checkout", "set", "--cone", "--sparse-index", "in");
    expect(await textsAt(origin.root)).toEqual({ "in/a.py": "a" });
  });

  posix("follows neither links nor submodules", async () => {
    const outside = temporaryFolder({ "a.py": "secret", "deep/b.py": "secret" });
    const origin = createRepository({ "lib/a.py": "", "lib/deep/b.py": "", "main.py": "m" });
    renameSync(createRepository({ "inner.py": "" }).root, join(origin.root, "module"));
    symlinkSync(join(outside, "a.py"), join(origin.root, "link.py"));
    symlinkSync("loop", join(origin.root, "loop"));
    origin.commit("Add links and a submodule");
    origin.write({ lib: null });
    symlinkSync(outside, join(origin.root, "lib"));
    expect(await textsAt(origin.root)).toEqual({ "main.py": "m" });
    expect(Object.keys(await textsAt(origin.root, { rev: "HEAD" }))).toEqual(["lib/a.py", "lib/deep/b.py", "main.py"]);
  });

  test("reports a huge file, and passes over an unwanted one", async () => {
    const huge = Buffer.alloc(MAX_FILE_BYTES + 1);
    const repository = await openRepository(createRepository({ "a.py": huge, "b.bin": huge, "c.py": "c" }).root);
    const wanted = (path) => path.endsWith(".py");
    expect(await repository.snapshot({ wanted })).toMatchObject({
      files: [{ path: "c.py" }],
      skipped: [{ path: "a.py", problem: "too-large" }],
    });
    expect(await textsOf(await repository.snapshot({ wanted, rev: "HEAD" }))).toEqual({
      "a.py": "[too-large]",
      "c.py": "c",
    });
  });

  test("never gives bytes that do not match their id", async () => {
    const origin = createRepository({ "a.py": "one", "b.py": "b" });
    const snapshot = await (await openRepository(origin.root)).snapshot();
    origin.write({ "a.py": "two", "b.py": null });
    expect(await textsOf(snapshot)).toEqual({ "a.py": "[unreadable]", "b.py": "[unreadable]" });
  });

  test("is a plain folder where git is not installed", async () => {
    const origin = createRepository({ "a.py": "a" });
    vi.stubEnv("PATH", temporaryFolder());
    expect(await textsAt(origin.root)).toEqual({ "a.py": "a" });
    await expect(textsAt(origin.root, { rev: "HEAD" })).rejects.toThrow(/Git is not installed/);
  });
});

describe("the stat cache", () => {
  const ageFiles = () => vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);

  test("sees an edit that keeps the size and the time", async () => {
    const root = temporaryFolder();
    const repository = await openRepository(root);
    for (const text of ["one", "two", "six"]) {
      writeFiles(root, { "a.py": text });
      utimesSync(join(root, "a.py"), 1000, 1000);
      expect(await textsOf(await repository.snapshot())).toEqual({ "a.py": text });
    }
  });

  test("changes the version only with the files", async () => {
    const root = temporaryFolder({ "a.py": "a" });
    ageFiles();
    const repository = await openRepository(root);
    const { version } = await repository.snapshot();
    expect((await (await openRepository(root)).snapshot()).version).toBe(version);
    writeFiles(root, { "a.py": "longer" });
    expect((await repository.snapshot()).version).not.toBe(version);
  });

  test("follows the index and HEAD while the repository stays open", async () => {
    const origin = createRepository({ "a.py": "a" });
    ageFiles();
    const repository = await openRepository(origin.root);
    origin.write({ "b.py": "b" });
    const steps = [
      "status",
      "add b.py",
      "commit --message=Add",
      "pack-refs --all",
      "update-ref HEAD HEAD~1",
      "pack-refs --all",
      "rm --cached --force b.py",
      "symbolic-ref refs/heads/alias refs/heads/main",
      "symbolic-ref HEAD refs/heads/alias",
      "update-ref refs/heads/main main@{1}",
      "update-ref --no-deref HEAD HEAD~1",
    ];
    for (const step of steps) {
      origin.git(...step.split(" "));
      const expected = { commit: origin.git("rev-parse", "HEAD"), files: [{ path: "a.py" }, { path: "b.py" }] };
      expect(await repository.snapshot(), step).toMatchObject(expected);
    }
  });

  test("survives any flipped byte and any truncation", async () => {
    const files = { "a.py": "a", "b.py": "b" };
    const root = temporaryFolder(files);
    ageFiles();
    const repository = await openRepository(root);
    await repository.snapshot();
    const file = join(repository.cache, readdirSync(repository.cache)[0]);
    const good = readFileSync(file);
    for (let at = 0; at < good.length; at++) {
      for (const damaged of [good.subarray(0, at), good.with(at, good[at] ^ 1)]) {
        writeFileSync(file, damaged);
        expect(await textsAt(root)).toEqual(files);
      }
    }
  });

  test("need not be writable", async () => {
    vi.stubEnv("WHEREFIX_CACHE", join(temporaryFolder({ file: "" }), "file"));
    const root = temporaryFolder({ "a.py": "a" });
    ageFiles();
    expect(await textsAt(root)).toEqual({ "a.py": "a" });
  });
});

describe("a plain folder", () => {
  test("honours a checkout's private ignore file, and is refused past the limit", () => {
    const root = temporaryFolder({ ".git/info/exclude": "local.py", "local.py": "", "a.py": "", "src/b.py": "" });
    expect(listFolder(root, 2).paths).toEqual(["a.py", "src/b.py"]);
    expect(() => listFolder(root, 1)).toThrow(expect.objectContaining({ code: "too-large" }));
  });

  test("honours .gitignore as Windows saves it, and skips version control", async () => {
    const rules = "\uFEFF*.log\r\nout/\r\n";
    const root = temporaryFolder({ ".gitignore": rules, "a.log": "", "out/b.py": "", ".hg/c": "", "d.py": "" });
    expect(Object.keys(await textsAt(root))).toEqual([".gitignore", "d.py"]);
    await expect(textsAt(root, { rev: "HEAD" })).rejects.toMatchObject({ code: "unknown-revision" });
  });

  test("lists what git would, under generated nested rules", () => {
    const origin = createRepository();
    const folders = ["", "a/", "a/b/", "a/b/a/", "b/"];
    origin.write(Object.fromEntries(folders.flatMap((folder) => ["x.py", "y.log"].map((name) => [folder + name, ""]))));
    mkdirSync(join(origin.root, "empty"));
    const pattern = fc.constantFrom("a", "b/", "/b", "a/b", "*.log", "x.py", "/x.py", "**/a", "b/*", "*", "*/");
    const rules = fc.array(
      fc.tuple(fc.constantFrom("", "!"), pattern).map((parts) => parts.join("")),
      { maxLength: 3 },
    );
    const agrees = fc.property(rules, rules, rules, (...lists) => {
      origin.write(Object.fromEntries(lists.map((list, index) => [`${folders[index]}.gitignore`, list.join("\n")])));
      const expected = origin.git("ls-files", "--others", "--exclude-per-directory=.gitignore");
      expect(listFolder(origin.root).paths.sort().join("\n")).toBe(expected);
    });
    fc.assert(agrees, { seed: 1, numRuns: 300 });
  });
});
