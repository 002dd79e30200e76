import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { percent } from "../../src/text/percent.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { type Served, startServe } from "../server/running.ts";
import { freshCache } from "../support/repositories.ts";
import { BROWSER, launchBrowser, NO_BROWSER } from "./browser.ts";

const isSkipped = !BROWSER && !process.env.WHEREFIX_REQUIRE_BROWSER;
// Not the console, which vitest silences for a file whose tests are all skipped.
if (isSkipped) process.stderr.write(`\nSKIPPED: the tests of the web page. ${NO_BROWSER}\n\n`);

const MARKUP = "<img src=x onerror=alert(1)>";

describe.skipIf(isSkipped)("the page", () => {
  let browser: Browser;
  let server: Served;
  let project: ReturnType<typeof createProject>;
  let commit: string;

  beforeAll(async () => {
    freshCache();
    project = createProject();
    project.git("remote", "add", "origin", "git@github.com:example/parcels.git");
    commit = project.commit(`Add banners ${MARKUP}`, {
      "web/banner #1 &amp;.js": `function showBanner() {\n  return "${MARKUP}"; // \u202e\n}\n`,
      "tools/long.py": `${"x = 1\n".repeat(300)}def sweep_depot():\n    pass\n`,
    });
    server = await startServe(["--repo", project.root]);
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  /** Every test also checks that the page throws nothing, breaks no policy, and asks no other host. */
  async function visit(options: BrowserContextOptions = {}, { url } = server) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 850 }, ...options });
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (said) => /Content Security Policy|Trusted/.test(said.text()) && problems.push(said.text()));
    page.on("request", (request) => request.url().startsWith(`${url}/`) || problems.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    await page.goto(url);
    return page;
  }

  async function rank(page: Page, report = REPORT) {
    await page.getByLabel("Report").fill(report);
    await page.keyboard.press("Control+Enter");
    await page.locator(".line").first().waitFor();
    return (await server.call("/api/localize", { report })).body;
  }

  const soon = (read) => expect.poll(read, { timeout: 30_000 });
  const texts = (page: Page, selector: string) => soon(() => page.locator(selector).allTextContents());
  const litLines = (page: Page) => page.$$eval(".line.lit", (lines) => lines.map((line) => Number(line.dataset.line)));

  test("shows the API's ranking, with coloured code and links", async () => {
    const page = await visit();
    const { functions } = await rank(page);
    await texts(page, ".hit .name").toEqual(functions.map(({ name }) => name));
    await texts(page, ".hit .figure").toEqual(
      functions.map(({ confidence, score }) => (confidence === null ? score.toFixed(1) : percent(confidence))),
    );
    await texts(page, '[data-line="6"] [data-token="keyword"]').toEqual(["def"]);
    const link = (name) => page.getByRole("link", { name }).getAttribute("href");
    expect(await link("GitHub")).toBe(`https://github.com/example/parcels/blob/${commit}/src/rates.py#L6-L7`);
    await page.getByLabel("Editor").selectOption("Zed");
    expect(await link("Open in Zed")).toMatch(/^zed:\/\/file\/.*\/src\/rates\.py:6$/);
  });

  test("shows scores where the pipeline gives no confidence", async () => {
    const page = await visit({}, await startServe(["--repo", project.root, "--pipeline", "bm25"]));
    await rank(page);
    expect(await page.locator(".standing").textContent()).toMatch(/^#1 · score \d+\.\d$/);
  });

  test("pointing at a reason lights its words and lines, until the report is edited", async () => {
    const page = await visit();
    const report = `📦 重量 ${REPORT}`;
    const { evidence } = (await rank(page, report)).functions[0];
    const at = evidence.findIndex(({ reportSpans, lines }) => reportSpans.length > 0 && lines.length > 0);
    const { reportSpans, lines } = evidence[at];
    const cited = report
      .split("")
      .filter((_, offset) => reportSpans.some(({ start, end }) => start <= offset && offset < end));

    await page.locator(".reasons button").nth(at).hover();
    await soon(async () => (await page.locator("mark.lit").allTextContents()).join("")).toBe(cited.join(""));
    expect(await litLines(page)).toEqual(lines);
    await page.mouse.move(0, 0);
    await texts(page, ".lit").toEqual([]);

    await page.locator(".reasons button").nth(at).click();
    await page.getByLabel("Report").click();
    expect(await litLines(page)).toEqual(lines);
    await page.keyboard.type("more");
    await texts(page, "mark").toEqual([]);
  });

  test("works by keyboard alone", async () => {
    const page = await visit();
    await page.locator("textarea:focus").waitFor();
    await page.keyboard.insertText(REPORT);
    await page.keyboard.press("Control+Enter");
    await page.locator(".hits:focus").waitFor();
    const [, second] = await page.locator(".hit .name").allTextContents();
    await page.keyboard.press("ArrowDown");
    await texts(page, ".detail h2").toEqual([second]);
    await page.keyboard.press("ArrowRight");
    await texts(page, ".detail h2").toEqual(["RateTable"]);
    for (const _ of ["editor", "GitHub", "first reason"]) await page.keyboard.press("Tab");
    await page.locator(".reasons li:first-child .lit:focus").waitFor();
    await page.keyboard.press("/");
    expect(await page.locator("textarea:focus").inputValue()).toBe(REPORT);
  });

  test("the map shades the best file most, opens any file, and zooms into a folder", async () => {
    const page = await visit();
    await rank(page);
    const tile = (path) => page.locator(`.tile[data-path="${path}"]`);
    const heat = (path) => tile(path).evaluate(({ style }) => Number.parseInt(style.getPropertyValue("--heat"), 10));
    expect(await heat("src/rates.py")).toBeGreaterThan(await heat("tools/long.py"));
    await tile("src/labels.py").click();
    await texts(page, ".detail h2").toEqual(["labels.py"]);
    await tile("tools/long.py").click();
    await texts(page, ".detail").toEqual([expect.stringContaining("tools/long.py")]);
    await tile("tools/").click({ position: { x: 8, y: 6 } });
    await texts(page, ".tile.file").toEqual(["long.py"]);
  });

  test("folds the rest of a long file, and opens it on request", async () => {
    const page = await visit();
    await rank(page, "sweep_depot does nothing");
    await page.getByRole("button", { name: "297 more lines" }).click();
    await texts(page, ".fold").toEqual(["⋯ 97 more lines"]);
  });

  test("markup in a report, a path, code or a commit stays text", async () => {
    const page = await visit();
    await rank(page, `showBanner prints banners as "${MARKUP}"`);
    await texts(page, '[data-line="2"]').toEqual([`  return "${MARKUP}"; // \\u202e`]);
    await texts(page, ".title p").toEqual(["web/banner #1 &amp;.js:1–3"]);
    expect(await page.getByRole("link", { name: "GitHub" }).getAttribute("href")).toMatch(
      /banner%20%231%20%26amp%3B\.js#L1-L3$/,
    );
    expect(await page.locator("main img").count()).toBe(0);
  });

  test("ranks a long log from a UTF-16 file, and shows excerpts of it", async () => {
    const page = await visit();
    const log = `\ufeff${"INFO all is well\n".repeat(20_000)}${REPORT}`.replaceAll("\n", "\r\n");
    await page
      .getByLabel("Open a file")
      .setInputFiles({ name: "ci.log", mimeType: "text/plain", buffer: Buffer.from(log, "utf16le") });
    await page.locator(".excerpts").waitFor();
    await page.getByRole("button", { name: "Rank" }).click();
    await texts(page, ".detail h2").toEqual(["RateTable.band"]);
    expect((await page.locator(".excerpts mark").allTextContents()).join("")).toContain("rates.py");
  });

  test("says what is wrong, and keeps the report", async () => {
    const page = await visit();
    await page.getByLabel("Report").fill(REPORT);
    await page.getByLabel("Revision").fill("nowhere");
    await page.keyboard.press("Enter");
    expect(await page.getByRole("alert").textContent()).toContain("nowhere");
    expect(await page.getByLabel("Report").inputValue()).toBe(REPORT);
    await page.getByLabel("Report").fill("https://github.com/example/parcels/issues/1");
    await page.keyboard.press("Control+Enter");
    await texts(page, "[role=alert]").toEqual([expect.stringContaining("Paste the issue's text")]);
  });

  test("follows the system's theme unless one was chosen, and fits a narrow window", async () => {
    const page = await visit({ colorScheme: "dark", viewport: { width: 360, height: 700 } });
    const red = () => page.$eval("body", (body) => Number(/\d+/.exec(getComputedStyle(body).backgroundColor)));
    await rank(page);
    expect(await page.$eval("html", ({ scrollWidth }) => scrollWidth)).toBe(360);
    expect(await red()).toBeLessThan(50);
    await page.getByLabel("Theme").selectOption("Light");
    await page.reload();
    await soon(red).toBeGreaterThan(200);
  });

  test("asks for the token", async () => {
    const token = "0123456789abcdef";
    const page = await visit({}, await startServe(["--repo", project.root], { env: { WHEREFIX_TOKEN: token } }));
    await page.getByLabel("token").fill("wrong");
    await page.keyboard.press("Enter");
    await texts(page, "[role=alert]").toEqual(["That token was not accepted."]);
    await page.getByLabel("token").fill(token);
    await page.keyboard.press("Enter");
    await rank(page);
    await texts(page, ".detail h2").toEqual(["RateTable.band"]);
  });
});
