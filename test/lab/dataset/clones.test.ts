import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { locateClones } from "../../../src/lab/dataset/clones.ts";
import { createRepository, temporaryFolder, writeFiles } from "../../support/repositories.ts";

const origin = createRepository({ "a.py": "x = 1\n" });

test.each([
  ["o+n", []],
  ["o+n", ["--bare"]],
  ["o+n.git", ["--bare"]],
  ["o+n/repo", ["--bare"]],
])("finds %s %s", async (place, options) => {
  const folder = temporaryFolder();
  origin.git("clone", ...options, ".", join(folder, place));
  const clones = await locateClones(folder, { clone: false });
  expect(await clones.find("o/n")).toBe(join(folder, place));
  expect(await clones.find("o/other")).toBeUndefined();
});

test("a mapping gives paths and other names, inside the folder or by itself", async () => {
  const folder = temporaryFolder();
  origin.git("clone", "--bare", ".", join(folder, "fork+n"));
  const mapping = { "o/absolute": origin.root, "o/relative": "./fork+n", "o/n": "fork/n", "o/wrong": "./none" };
  writeFiles(folder, { "repos.json": `\ufeff${JSON.stringify(mapping)}` });
  for (const repos of [folder, join(folder, "repos.json")]) {
    const clones = await locateClones(repos, { clone: false });
    expect(await clones.find("o/absolute")).toBe(origin.root);
    expect(await clones.find("o/relative")).toBe(join(folder, "fork+n"));
    expect(await clones.find("o/n")).toBe(join(folder, "fork+n"));
    await expect(clones.find("o/wrong")).rejects.toThrow(/maps o\/wrong to no git repository/);
  }
});

test("clones what it lacks, if it may", async () => {
  const folder = temporaryFolder({ "repos.json": JSON.stringify({ "o/n": pathToFileURL(origin.root).href }) });
  expect(await (await locateClones(folder, { clone: false })).find("o/n")).toBeUndefined();
  expect(await (await locateClones(folder)).find("o/n")).toBe(join(folder, "o+n"));
  expect(existsSync(join(folder, "o+n", "HEAD"))).toBe(true);
});

test("a data set's repo cannot point out of the folder", async () => {
  const outer = createRepository({ "clones/keep": "" });
  const clones = await locateClones(join(outer.root, "clones"), { clone: false });
  for (const repo of ["..", "../", outer.root]) expect(await clones.find(repo)).toBeUndefined();
});

test("a missing folder is bad input when nothing may be cloned", async () => {
  await expect(locateClones(join(temporaryFolder(), "none"), { clone: false })).rejects.toThrow(/does not exist/);
});

test("a checkout is found by its origin, as the folder or inside it, but not by its folder's name alone", async () => {
  const folder = temporaryFolder();
  origin.git("clone", ".", join(folder, "shop"));
  origin.git("-C", join(folder, "shop"), "remote", "set-url", "origin", "git@example.com:Acme/shop.git");
  for (const repos of [folder, join(folder, "shop")]) {
    const clones = await locateClones(repos, { clone: false });
    expect(await clones.find("acme/shop")).toBe(join(folder, "shop"));
    expect(await clones.find("other/shop")).toBeUndefined();
  }
});
