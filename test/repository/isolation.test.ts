import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createRepository, freshCache, temporaryFolder } from "../support/repositories.ts";
import { serve } from "../support/server.ts";
import { IS_WINDOWS } from "../support/systems.ts";
import { historyAt, textsAt } from "./inspect.ts";

beforeEach(() => void freshCache());
afterEach(() => vi.unstubAllEnvs());

function example() {
  const origin = createRepository({ "src/a.py": "old", "é.py": "same", "z.py": "z", ".mailmap": "#" });
  origin.commit("Réparer", { "src/a.py": "new", "z.py": null, "y.py": "z" });
  return origin;
}

async function everything(root) {
  freshCache();
  return [await textsAt(join(root, "src")), await textsAt(root, { rev: "HEAD~1" }), await historyAt(root)];
}

// The program is a shell script with an executable's mode.
test.skipIf(IS_WINDOWS)("no configured program runs, and nothing is written", async () => {
  const origin = example();
  const signed = origin
    .git("cat-file", "commit", "HEAD")
    .replace("\n\n", "\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n\n");
  origin.write({ ".git/signed": signed, ".git/info/attributes": "* filter=x diff=x", "src/a.py": "NEW" });
  origin.git("update-ref", "HEAD", origin.git("hash-object", "-w", "-t", "commit", ".git/signed"));
  const traces = temporaryFolder();
  const hooks = temporaryFolder({ "post-index-change": `#!/bin/sh\ntouch '${traces}/ran'\n` });
  const program = join(hooks, "post-index-change");
  chmodSync(program, 0o755);
  const keys = "core.fsmonitor core.pager filter.x.clean diff.x.textconv diff.external gpg.program credential.helper";
  for (const key of keys.split(" ")) origin.git("config", key, program);
  origin.git("config", "core.hooksPath", hooks);
  origin.git("config", "log.showSignature", "true");
  const times = () =>
    readdirSync(origin.root, { recursive: true }).map((path) => statSync(join(origin.root, path)).mtimeMs);
  const before = times();

  await everything(origin.root);
  expect(readdirSync(traces)).toEqual([]);
  expect(times()).toEqual(before);
  origin.git("ls-files");
  expect(readdirSync(traces)).toEqual(["ran"]);
});

test("configuration, replaced commits and a hook's variables change nothing", async () => {
  const origin = example();
  const expected = await everything(origin.root);
  origin.git("replace", "--graft", "HEAD");
  origin.git("notes", "add", "--message=A note");
  origin.write({ ".git/order": "z.py\ny.py", ".git/info/grafts": origin.git("rev-parse", "HEAD") });
  const settings = {
    "color.ui": "always",
    "core.useReplaceRefs": "true",
    "diff.orderFile": ".git/order",
    "diff.renames": "copies",
    "format.pretty": "fuller",
    "i18n.logOutputEncoding": "ISO-8859-1",
    "log.decorate": "full",
    "log.showRoot": "false",
    "core.worktree": temporaryFolder({ "elsewhere.py": "" }),
  };
  for (const [key, value] of Object.entries(settings)) origin.git("config", key, value);
  const other = join(createRepository({ "other.py": "" }).root, ".git");
  vi.stubEnv("GIT_DIR", other);
  vi.stubEnv("GIT_INDEX_FILE", join(other, "index"));
  vi.stubEnv("GIT_OBJECT_DIRECTORY", join(other, "objects"));
  expect(await everything(origin.root)).toEqual(expected);
});

test("a partial clone fetches nothing", async () => {
  let requests = 0;
  const remote = await serve((_, response) => response.writeHead(404).end(`${++requests}`));
  const origin = example();
  const [blobless, bare, treeless] = [["blob:none"], ["blob:none", "--bare"], ["tree:0"]].map(([filter, ...rest]) => {
    const clone = origin.clone(`--filter=${filter}`, ...rest);
    clone.git("config", "remote.origin.url", remote);
    clone.git("config", "protocol.http.allow", "always");
    return clone.root;
  });
  expect(await textsAt(blobless, { rev: "HEAD~1" })).toMatchObject({ "src/a.py": "[unreadable]", "é.py": "same" });
  expect(new Set(Object.values(await textsAt(bare)))).toEqual(new Set(["[unreadable]"]));
  expect(await historyAt(bare)).toEqual(await historyAt(origin.root));
  expect(await historyAt(treeless)).toMatchObject([{ message: "Réparer", paths: [] }, { paths: [] }]);
  await expect(textsAt(treeless, { rev: "HEAD~1" })).rejects.toThrow(/partial clone/);
  await expect(textsAt(blobless, { rev: "1".repeat(40) })).rejects.toMatchObject({ code: "unknown-revision" });
  expect(requests).toBe(0);
});

test.runIf(process.getuid?.() === 0)("another user's repository is read", async () => {
  const { root } = example();
  const expected = await everything(root);
  execFileSync("chown", ["-R", "65534", root]);
  expect(await everything(root)).toEqual(expected);
});
