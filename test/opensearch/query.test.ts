import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { localize, open, publishRepository } from "../../src/library.ts";
import { resultSchema } from "../../src/localize/result.ts";
import { pack, unpack } from "../../src/opensearch/layout.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { createRepository, temporaryFolder } from "../support/repositories.ts";
import { documentsIndex, manyFiles, proxy, searchUrl, withCluster } from "./cluster.ts";

const name = "shop";
const CHAT = { "src/chat.js": "export function sendMessage(socket, message) {\n  socket.send(message.emoji);\n}\n" };

withCluster("asking a search server", () => {
  test("a repository that is retrieved whole gives the embedded index's very result", async () => {
    const repo = "examples/parcelhub";
    await publishRepository({ searchUrl, repo, name });
    const [served, embedded] = await Promise.all([open({ searchUrl, name }), open({ repo })]);
    const reports = readdirSync("examples/reports").map((file) => readFileSync(`examples/reports/${file}`, "utf8"));
    const options = [{}, { tests: true }, { history: false, snippets: true }, { pipeline: "bm25", exclude: ["web"] }];
    // The names of packages are evidence that only a clone has, since the server keeps no summaries of manifests.
    const manifests = ["go.mod", "Cargo.toml", "pyproject.toml", "package.json"].map((file) => `**/${file}`);
    for (const [at, report] of reports.entries()) {
      const { exclude = [], ...others } = options[at % options.length];
      const request = { report, ...others, exclude: [...exclude, ...manifests] };
      expect(await served.localize(request)).toEqual(await embedded.localize(request));
    }
    expect(await served.files()).toEqual(await embedded.files());
  });

  test("files whose outlines an earlier version stored are read again from their text", async () => {
    const repo = createRepository({ ...CHAT, "theme.css": ".emoji { color: red }\n" }).root;
    await publishRepository({ searchUrl, repo, name });
    const module = { kind: "module", name: "", startLine: 1, endLine: 3, commentLine: 1, calls: [], literals: [] };
    const older = await proxy(async ({ url, forward }) => {
      if (!url.startsWith(`/${documentsIndex()}/_mget`)) return undefined;
      const { docs } = JSON.parse((await forward()).text);
      for (const { _source } of docs) {
        const { text } = unpack(_source.content);
        if (text) _source.content = pack({ text, outline: { units: [module], imports: [] } });
      }
      return { status: 200, text: JSON.stringify({ docs }) };
    });
    const report = "A message loses its emoji";
    expect(await localize({ searchUrl: older, name, report })).toEqual(await localize({ repo, report }));
  });

  test("of a large repository, the server picks the files, and the options narrow them", async () => {
    const { root: repo } = createRepository(manyFiles());
    await publishRepository({ searchUrl, repo, name });
    const served = await open({ searchUrl, name });
    const report = "The rate table gives a parcel of this weight the wrong band";
    const [first] = (await served.localize({ report })).functions;
    const [expected] = (await localize({ repo, report })).functions;
    expect(first).toMatchObject({ id: expected!.id, confidence: expect.closeTo(expected!.confidence!, 1) });

    const narrowed = await served.localize({ report, include: ["depots"], top: 500 });
    expect(narrowed.files.filter(({ path }) => !path.startsWith("depots/"))).toEqual([]);
    expect(await served.why({ report: "RateTable.band fails", path: "depots/depot_439.py" })).toMatchObject({
      outcome: "left-out",
      reason: expect.stringContaining("server retrieved"),
    });
    await expect(served.why({ report, path: "nowhere.py" })).rejects.toMatchObject({ code: "not-found" });
    await expect(served.localize({ report, rev: "main~1" })).rejects.toMatchObject({ code: "unknown-revision" });
    await expect(served.localize({ report, include: ["none"] })).rejects.toMatchObject({ code: "no-source-files" });
  });

  test("a long report stays under the clause limit, and a report's text is never syntax", async () => {
    await publishRepository({ searchUrl, repo: createRepository(manyFiles()).root, name });
    const log = Array.from({ length: 3000 }, (_, at) => `step${at}_x.call${at}() failed`).join("\n");
    const syntax = 'band"}},{"match_all":{}}] role:test AND /.*/ {{x}} \\ \ud83d `RateTable.band`';
    for (const scope of [{ name }, {}]) {
      for (const report of [`\`RateTable.band\` is wrong\n\n${log}`, syntax]) {
        expect((await localize({ searchUrl, ...scope, report })).files[0]!.path).toBe("shop/rates.py");
      }
    }
    for (const report of ["zzyzx qwxz", "it is not as it should be"]) {
      expect((await localize({ searchUrl, name, report })).files).not.toEqual([]);
      expect((await localize({ searchUrl, report })).files).toEqual([]);
    }
    expect(await localize({ searchUrl, report: "zzyzx qwxz" })).toMatchObject({
      repositories: [],
      files: [],
      warnings: [expect.stringContaining("no words")],
    });
  });

  test("among all repositories, the right one comes first and hits name theirs", async () => {
    await expect(localize({ searchUrl, report: REPORT })).rejects.toThrow(/has no repositories/);
    const project = createProject();
    const { commit } = await publishRepository({ searchUrl, repo: project.root, name });
    await publishRepository({ searchUrl, repo: temporaryFolder(CHAT), name: "acme/chat #1?" });

    const all = await open({ searchUrl });
    const result = await all.localize({ report: REPORT });
    expect(resultSchema.parse(result)).toEqual(result);
    expect(result.repositories![0]).toMatchObject({ name, commit });
    expect(result.functions[0]).toMatchObject({ repo: name, name: "RateTable.band" });
    const [hit] = (await all.localize({ report: "Sending a message with an emoji closes the socket" })).functions;
    expect(hit).toMatchObject({ repo: "acme/chat #1?", name: "sendMessage" });
    expect(await all.source({ repo: hit!.repo, path: hit!.path })).toBe(CHAT["src/chat.js"]);
    await expect(all.why({ report: REPORT, path: hit!.path })).rejects.toThrow(/--name/);
    await expect(localize({ searchUrl, name: "shopp", report: REPORT })).rejects.toThrow(/no repository "shopp"/);
  });

  test("between like code, a project's README, its commits or its name in a link decide", async () => {
    const descriptions = {
      north: ["Customs for ferries", "Start"],
      south: ["", "Deliver by drone"],
      "far-east": ["", ""],
    };
    for (const [name, [readme, subject]] of Object.entries(descriptions)) {
      const project = createProject();
      project.commit(subject!, { "README.md": readme! });
      await publishRepository({ searchUrl, repo: project.root, name: `acme/${name}` });
    }
    const first = async (detail: string) => {
      const { repositories } = await localize({ searchUrl, report: `Wrong band for a parcel\n\n${detail}` });
      return repositories![0]!.confidence > 0.9 && repositories![0]!.name;
    };
    const details = ["It came by ferry.", "It came by drone.", "https://example.com/far_east/1", "It came late."];
    expect(await Promise.all(details.map(first))).toEqual(["acme/north", "acme/south", "acme/far-east", false]);
  });

  test("two copies of a repository share the confidence of one", async () => {
    const { root: repo } = createProject();
    for (const name of ["a", "b"]) await publishRepository({ searchUrl, repo, name });
    const [alone] = (await localize({ searchUrl, name: "a", report: REPORT })).functions;
    const { functions } = await localize({ searchUrl, report: REPORT });
    const half = { id: alone!.id, confidence: expect.closeTo(alone!.confidence! / 2, 4) };
    expect(functions.slice(0, 2)).toMatchObject([
      { repo: "a", ...half },
      { repo: "b", ...half },
    ]);
    expect((await localize({ searchUrl, report: REPORT, top: 3 })).functions).toEqual(functions.slice(0, 3));
  });

  test.each([
    ["the best files", { name }, '"sort":["_score"'],
    ["a repository's counts", { name }, '"filters"'],
    ["the best repositories", {}, '"collapse"'],
    ["the repositories' counts", {}, '"filters"'],
  ])("a replica that is behind when asked for %s is waited for", async (_, scope, step) => {
    await publishRepository({ searchUrl, repo: createRepository(manyFiles()).root, name });
    const requests: string[] = [];
    const lagging = await proxy(({ body, forward }) => {
      if (!body.includes(step) || !body.includes('"body"') || requests.push(body) > 1) return undefined;
      const { query, ...others } = JSON.parse(body);
      const lacking = { bool: { must: query, must_not: { term: { defines: "band" } } } };
      return forward(JSON.stringify({ ...others, query: lacking }));
    });
    const request = { ...scope, report: "The rate table gives a parcel the wrong band" };
    expect(await localize({ searchUrl: lagging, ...request })).toEqual(await localize({ searchUrl, ...request }));
    expect(requests.filter((body) => body === requests[0])).toHaveLength(2);
  });
});
