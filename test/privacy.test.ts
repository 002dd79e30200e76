import { generateKeyPairSync } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createProject, REPORT } from "./cli/project.ts";
import { chatServer } from "./pipelines/chat-server.ts";
import { runCli } from "./support/cli.ts";
import { temporaryFolder } from "./support/repositories.ts";

/** Loaded into every thread. `fetch`, HTTP and TLS all end in `connect`. */
const WATCHER = `
const { writeSync } = require("node:fs");
const watched = [
  [require("node:net").Socket.prototype, "connect"],
  [require("node:net").Server.prototype, "listen"],
  [require("node:dgram").Socket.prototype, "bind"],
  [require("node:dns"), "lookup"],
];
for (const [owner, name] of watched) {
  const original = owner[name];
  owner[name] = function (...args) {
    writeSync(2, "socket: " + name + "\\n");
    return original.apply(this, args);
  };
}`;

const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
const pem = privateKey.export({ type: "pkcs8", format: "pem" }).toString();
const SECRETS = ["swordfish", pem.split("\n")[1].slice(-20)];
const project = createProject();
project.commit("Fix the band with DB_PASSWORD=swordfish", {
  ".gitignore": "local.py\n",
  ".ENV_local": "BAND=swordfish\n",
  "deploy/secrets.yml": "band: swordfish\n",
  "deploy/band.tfvars": 'band = "swordfish"\n',
  "deploy/band": pem,
  "deploy/band.yml": "band:\n  weight: 2\n  password: swordfish\n",
  "src/scale.py":
    'def weigh_band(weight):\n    return connect("db://scale:swordfish@host/band", password="swordfish")\n',
  "src/sign.py": `def sign_band(weight):\n    key = ${JSON.stringify(pem)}\n    return sign(weight, """${pem}""")\n`,
});
const sign = readFileSync(join(project.root, "src/sign.py"), "utf8");
project.commit("Fix the signature of a band whose weight is zero", {
  "src/sign.py": sign.replace("sign(weight", "sign(weight or 1"),
  "tests/test_sign.py": `KEY = """${pem}"""\n`,
  "release.env": "BAND=swordfish\n",
});
project.write({ "local.py": "def band(weight):\n    return 'swordfish'\n" });

const pathsIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));

function watched(args, cache = temporaryFolder()) {
  const NODE_OPTIONS = `--require ${JSON.stringify(join(temporaryFolder({ "watch.cjs": WATCHER }), "watch.cjs"))}`;
  const env = { NODE_OPTIONS, WHEREFIX_CACHE: cache, WHEREFIX_LLM_KEY: "sk-swordfish", WHEREFIX_DEBUG: "1" };
  return runCli(args, {
    cwd: project.root,
    env,
    input: `${REPORT}\nSee https://example.com/a/b/blob/main/rates.py?access_token=swordfish`,
  });
}

test.each([[[]], [["--rev", "HEAD"]], [["why", "src/rates.py"]]])("%j opens no socket", async (args) => {
  expect(await watched(args)).toMatchObject({ code: 0, stderr: "" });
});

test("nor does deep", async () => {
  expect(await watched(["--pipeline", "deep"])).toMatchObject({
    code: 0,
    stderr: expect.not.stringContaining("socket"),
  });
});

test("no secret reaches the reply, the cache or a language model, and the cache is private", async () => {
  const { options, requests } = await chatServer(() => "[1]");
  const cache = join(temporaryFolder(), "cache");
  const llm = ["--llm-url", options.llmUrl, "--llm-model", options.llmModel];
  const { stdout, stderr } = await watched(["--json", "--snippets", ...llm], cache);
  expect(stderr).toContain("socket: connect");

  const stored = pathsIn(cache).flatMap((path) => (statSync(path).isFile() ? readFileSync(path, "latin1") : []));
  const everything = [stdout, stderr, ...stored, ...requests.map(({ prompt }) => prompt)].join();
  expect(stdout).toContain("def sign_band");
  expect(stdout).toContain("db://scale:XXXXXXXXX@host/band");
  for (const secret of SECRETS) expect(everything).not.toContain(secret);
  if (process.platform === "win32") return;
  expect([cache, ...pathsIn(cache)].filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

test("nor a mined data set", async () => {
  const out = join(temporaryFolder(), "fixes.jsonl");
  expect((await watched(["mine", "--out", out])).stderr).not.toContain("socket");
  const rows = readFileSync(out, "utf8");
  expect(rows).toContain("def sign_band");
  for (const secret of SECRETS) expect(rows).not.toContain(secret);
});
