import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { percent } from "../../src/text/percent.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { type Served, startServe } from "../server/running.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { BROWSER, launchBrowser, NO_BROWSER } from "./browser.ts";

const isSkipped = !BROWSER && !process.env.WHEREFIX_REQUIRE_BROWSER;
// Not the console, which vitest silences for a file whose tests are all skipped.
if (isSkipped) process.stderr.write(`\nSKIPPED: the tests of the web page. ${NO_BROWSER}\n\n`);

const TOKEN = "0123456789abcdef";
const MARKUP = "</title></style><img src=x onerror=alert(1)>";
const LABEL_REPORT = "print_label leaves out the address";
const LONG_NAME = "InternationalShipmentConsolidator.recalculate_customs_declaration_for_returned_parcels";
const COVERAGE = "SF:src/rates.py\nDA:5,0\nDA:7,1\nend_of_record\n";

let browser: Browser;
let server: Served;
let project: ReturnType<typeof createProject>;
let commit: string;
let github: string;
let page: Page;
const downloads = temporaryFolder();

const issues = createServer((_, response) => response.end(JSON.stringify({ title: LABEL_REPORT, comments: 0 })));

beforeAll(async () => {
  if (isSkipped) return;
  freshCache();
  await once(issues.listen(0, "127.0.0.1"), "listening");
  const site = `http://127.0.0.1:${issues.address().port}`;
  github = `${site}/example/parcels`;
  project = createProject();
  project.git("remote", "add", "origin", `${github}.git`);
  project.git("tag", "v1");
  const [owner, method] = LONG_NAME.split(".");
  commit = project.commit(`Add banners ${MARKUP}`, {
    "web/banner #1 &amp;.js": `function showBanner() {\n  return "${MARKUP}"; // \u202e\n}\n`,
    "tools/long.py": `${"x = 1\n".repeat(300)}def sweep_depot():\n    pass\n`,
    "src/customs/forms/returns.py": `class ${owner}:\n    def ${method}(self, parcel):\n        pass\n`,
    "src/customs/forms/duties.py": Array.from({ length: 20 }, (_, at) => `def duty_${at}(parcel):\n    pass\n`).join(
      "",
    ),
  });
  const env = { WHEREFIX_TOKEN: TOKEN, GITHUB_SERVER_URL: site, GITHUB_API_URL: site, GITHUB_TOKEN: "" };
  [server, browser] = await Promise.all([
    startServe(["--repo", project.root], { env }),
    launchBrowser({ downloadsPath: downloads }),
  ]);
  page = await browser.newPage({ reducedMotion: "reduce" });
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (said) => /Content.Security.Policy|Trusted/.test(said.text()) && problems.push(said.text()));
  page.on(
    "request",
    (sent) => /^http/.test(sent.url()) && !sent.url().startsWith(server.url) && problems.push(sent.url()),
  );
});

afterAll(async () => {
  issues.close();
  await browser?.close();
});

/** Every test also checks that the page throws nothing, breaks no policy, and asks no other host. */
const problems: string[] = [];

/** The page as in a new tab, which takes far longer to open. */
async function visit({ width = 1280, height = 720, token = TOKEN } = {}) {
  onTestFinished(() => expect(problems.splice(0)).toEqual([]));
  await page.setViewportSize({ width, height });
  await page.goto(`${server.url}/LICENSES.md`);
  await page.evaluate((token) => {
    for (const storage of [sessionStorage, localStorage]) storage.clear();
    if (token) sessionStorage.setItem("wherefix-token", token);
  }, token);
  await page.goto(server.url);
}

const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });
const texts = (selector: string) => soon(() => page.locator(selector).allTextContents());
const text = (selector: string) => soon(async () => (await page.locator(selector).allTextContents()).join(""));
const box = () => page.locator(".report textarea");
const report = () => soon(() => box().inputValue());
const button = (name: string) => page.getByRole("button", { name, exact: true });
const link = (name: string) => soon(() => page.locator(".links a", { hasText: name }).getAttribute("href"));
const linesOf = (selector: string) => page.$$eval(selector, (lines) => lines.map((line) => Number(line.dataset.line)));
const api = async (route: string, body) =>
  (await server.call(`/api/${route}`, body, { authorization: `Bearer ${TOKEN}` })).body;

async function submit(text: string) {
  await box().fill(text);
  await page.keyboard.press("Control+Enter");
}

async function rank(text = REPORT) {
  await submit(text);
  await page.locator('[aria-busy="false"] .answer-bar:not(.outdated)').waitFor();
}

const choose = (name: string) => page.locator(".hit", { hasText: name }).first().click();

/** Keeps rankings from the page until the function that it gives is called. */
async function holdAnswers() {
  await page.evaluate(() => {
    const send = fetch;
    const released = new Promise((resolve) => Object.assign(window, { release: resolve }));
    window.fetch = async (url, init) =>
      url === "api/localize" ? released.then(() => send(url, init)) : send(url, init);
  });
  return () => page.evaluate(() => window.release());
}

/** Drops a file on the page's header, and says whether the page kept the browser from opening it. */
function drop(name: string, content: string) {
  return page.evaluate(
    ([name, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], name));
      const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
      return !document.querySelector("h1").dispatchEvent(event);
    },
    [name, content],
  );
}

function prependToRates(lines: number) {
  const rates = readFileSync(join(project.root, "src/rates.py"), "utf8");
  project.write({ "src/rates.py": `def added():\n${"    pass\n".repeat(lines - 1)}${rates}` });
  onTestFinished(() => project.write({ "src/rates.py": rates }));
}

describe.skipIf(isSkipped)("the answer", () => {
  test("leads with the API's places, their likeliest lines, coloured code and links", async () => {
    await visit();
    await rank();
    const { places } = await api("localize", { report: REPORT, top: 20 });
    await texts(".hit .figure").toEqual(places.map(({ confidence }) => percent(confidence)));
    await text(".answer-bar p").toBe(`Ranked for the working tree of main at ${commit.slice(0, 7)}.`);
    await choose("RateTable.band");
    const { focus } = places.find(({ name }) => name === "RateTable.band");
    await soon(() => linesOf(".line.focus")).toEqual(focus);
    await texts('[data-line="6"] [data-token="keyword"]').toEqual(["def"]);
    await link("GitHub").toBe(`${github}/blob/${commit}/src/rates.py#L${focus[0]}`);
    await page.getByLabel("Editor").selectOption("Zed");
    await link("Open in Zed").toMatch(new RegExp(`^zed://file/.*/src/rates\\.py:${focus[0]}$`));
  });

  test("names suspect commits, and weighs a dropped coverage file", async () => {
    await visit();
    await page.getByLabel("Since").fill("v1");
    await rank("showBanner prints the wrong banner");
    await texts(".commits summary span").toEqual([`Add banners ${MARKUP}`]);
    expect(await page.locator(".commits a").getAttribute("href")).toBe(`${github}/commit/${commit}`);

    await page.getByLabel("Since").fill("");
    await rank();
    await drop("lcov.info", COVERAGE);
    await text(".answer-bar b").toMatch(/^The coverage has changed/);
    await button("Rank again").click();
    const { places } = await api("localize", { report: REPORT, coverageText: COVERAGE });
    const ran = places[0].evidence.find(({ signal }) => signal === "coverage");
    await texts(".reason .sentence").toContain(ran.reason);
    await button("Remove lcov.info").click();
    await texts(".coverage").toEqual([]);
  });

  test("each reason that can be pointed at lights its words and lines, until the report is edited", async () => {
    await visit();
    const asked = `📦 重量 ${REPORT}`;
    await rank(asked);
    const { evidence } = (await api("localize", { report: asked })).places[0];
    await page.locator(".reasons summary").click();
    await text(".reasons").not.toMatch(/[+−]0\.0|slight or indirect/);
    const reasons = await page.locator("button.reason").all();
    expect(reasons.length).toBeGreaterThan(1);
    for (const reason of reasons) {
      const sentence = await reason.locator(".sentence").textContent();
      const { reportSpans, lines } = evidence.find((each) => each.reason.startsWith(sentence));
      const cited = asked.split("").filter((_, at) => reportSpans.some(({ start, end }) => start <= at && at < end));
      expect(cited.length + lines.length).toBeGreaterThan(0);
      await reason.focus();
      await text("mark.lit").toBe(cited.join(""));
      await soon(() => linesOf(".line.lit")).toEqual(lines);
    }
    await reasons[0].click();
    await box().click();
    await texts(".reason.lit").toHaveLength(1);
    await page.keyboard.type("x");
    await texts("mark").toEqual([]);
    await rank();
    await page.locator("button.reason").first().focus();
    await box().focus();
    await texts("mark.lit").toEqual([]);
  });

  test("works by keyboard alone, wherever the focus is", async () => {
    await visit();
    await page.locator("textarea:focus").waitFor();
    await rank();
    const names = await page.locator(".hit .name").allTextContents();
    await page.keyboard.press("Escape");
    await link("GitHub").toBeTruthy();
    for (const _ of ["editor", "GitHub", "first reason"]) await page.keyboard.press("Tab");
    await page.locator(".reason.lit:focus").waitFor();
    await page.keyboard.press("ArrowDown");
    await texts(".detail h2").toEqual([names[1]]);
    await page.keyboard.press("ArrowLeft");
    await texts(".detail h2").toEqual(["test_rates.py"]);
    await page.keyboard.press("/");
    expect(await page.locator("textarea:focus").inputValue()).toBe(REPORT);
  });

  test("the map names the suspects, leads down and up, and finds and shows any file", async () => {
    await visit();
    await rank();
    await text(".entries > :nth-child(-n + 2)").toMatch(/rates\.py\d+%/);
    await page.getByLabel("Find a file").fill("LONG");
    await page.keyboard.press("Enter");
    await texts(".detail h2").toEqual(["long.py"]);
    await text('[data-line="1"]').toBe("x = 1");

    await page.getByLabel("Find a file").fill("");
    await page.getByRole("button", { name: /^src\/ ?\d+ files/ }).click();
    await page.getByRole("button", { name: /^customs\/ ?forms\/ ?2 files/ }).click();
    await soon(async () => (await page.locator(".entry .label").allTextContents()).sort()).toEqual([
      "duties.py",
      "returns.py",
    ]);
    await button("src/").click();
    await text(".breadcrumbs b").toBe("src/");
  });

  test("folds the rest of a long file, and opens it on request", async () => {
    await visit();
    await rank("sweep_depot does nothing");
    await choose("sweep_depot");
    await page.getByRole("button", { name: "297 more lines" }).click();
    await texts(".fold").toEqual(["⋯ 97 more lines"]);
  });

  test("markup in a report, a path or code stays text", async () => {
    await visit();
    await rank(`showBanner prints banners as "${MARKUP}"`);
    await choose("showBanner");
    await texts('[data-line="2"]').toEqual([`  return "${MARKUP}"; // \\u202e`]);
    await texts(".detail .address").toEqual(["web/banner #1 &amp;.js:1–3"]);
    await link("GitHub").toMatch(/banner%20%231%20%26amp%3B\.js#L\d$/);
    expect(await page.locator("main img").count()).toBe(0);
  });

  test.each(["Light", "Dark"])(
    "in the theme %s, which is kept, no name is cut and all text is legible",
    async (theme) => {
      await visit();
      await page.getByLabel("Theme").selectOption(theme);
      await rank(`${LONG_NAME} fails`);
      await page.reload();
      await texts(".hit .name").toContain(LONG_NAME);
      const red = await page.$eval("body", (body) => Number(/\d+/.exec(getComputedStyle(body).backgroundColor)));
      expect(red < 50).toBe(theme === "Dark");
      const isWhole = (cells) => cells.every((cell) => cell.scrollWidth <= cell.clientWidth);
      expect(await page.$$eval(".hit .name, .hit .address", isWhole)).toBe(true);
      await page.locator("button.reason").first().hover();
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ runOnly: ["wcag2a", "wcag2aa"] }));
      expect(violations.flatMap(({ nodes }) => nodes.map((node) => node.html + node.failureSummary))).toEqual([]);
    },
  );

  test("on a phone, the ranking and then the code come into view", async () => {
    await visit({ width: 360, height: 640 });
    const top = (selector) => soon(() => page.$eval(selector, (element) => element.getBoundingClientRect().top));
    await rank();
    await top("#hit-0").toBeLessThan(320);
    await choose("RateTable.band");
    await top(".detail").toBeLessThan(320);
    expect(await page.$eval("html", ({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  });
});

describe.skipIf(isSkipped)("the code", () => {
  const editorLine = (line) => link("Open in").toMatch(new RegExp(`rates\\.py:${line}$`));
  const openBand = async () => {
    await page.getByRole("tab", { name: "functions" }).click();
    await choose("RateTable.band");
  };

  test("stays the code that was ranked when the file moves on, and the editor follows", async () => {
    await visit();
    await rank(`${LABEL_REPORT}, and the band of RateTable`);
    await choose("print_label");
    prependToRates(14);
    await openBand();
    await text(".detail .notice").toMatch(/has changed since the ranking/);
    await text('[data-line="6"]').toBe("    def band(self, weight):");
    await editorLine(20);
    await link("GitHub").toMatch(/#L6-L7$/);
  });

  test("links lead to the right lines with uncommitted edits, and with a revision", async () => {
    await visit();
    prependToRates(14);
    await rank();
    await openBand();
    await text(".detail .address").toBe("src/rates.py:20–21");
    await editorLine(20);
    await link("GitHub").toMatch(/#L6-L7$/);

    await page.getByLabel("At", { exact: true }).fill("v1");
    await rank();
    await text(".answer-bar p").toMatch(/^Ranked for v1 at \w{7}\.$/);
    await openBand();
    await text(".detail .address").toBe("src/rates.py:6–7");
    await editorLine(20);
    await texts(".detail .notice").toEqual([]);
  });

  test("a change of branch outdates the ranking", async () => {
    await visit();
    await rank();
    project.git("switch", "--quiet", "--create", "other");
    onTestFinished(() => void project.git("switch", "--quiet", "main"));
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await text(".answer-bar p").toMatch(/^The branch has changed .* of main at/);
  });
});

describe.skipIf(isSkipped)("the user's work", () => {
  const back = () => page.evaluate(() => history.back());

  test("outlives a reload, and Back and the recent questions lead to earlier ones", async () => {
    await visit();
    await rank();
    await rank(LABEL_REPORT);
    await box().fill("Not yet ranked");
    await page.reload();
    await report().toBe("Not yet ranked");
    await back();
    await report().toBe(LABEL_REPORT);
    await texts(".detail h2").toEqual(["print_label"]);
    await page.getByLabel("Recent").selectOption({ label: REPORT.split("\n")[0] });
    await report().toBe(REPORT);
    await texts(".detail h2").toEqual(["RateTable.band"]);
  });

  test("Clear and a file that is dropped anywhere can be undone", async () => {
    await visit();
    await rank();
    await button("Clear").click();
    await report().toBe("");
    await page.keyboard.press("Control+z");
    await report().toBe(REPORT);
    await texts(".detail h2").toEqual(["RateTable.band"]);

    await box().fill("Not yet ranked");
    expect(await drop("issue.txt", "One\r\nTwo")).toBe(true);
    await report().toBe("One\nTwo");
    await button("Undo").click();
    await report().toBe("Not yet ranked");
  });

  test("typing goes on while the answer arrives, which then shows as outdated", async () => {
    await visit();
    const release = await holdAnswers();
    await submit(LABEL_REPORT);
    await page.keyboard.type(" a");
    await release();
    await text(".answer-bar b").toMatch(/^The report has changed/);
    await page.keyboard.type("jk");
    await report().toBe(`${LABEL_REPORT} ajk`);
  });

  test("a double click ranks, the new ranking starts at its top, and Stop stops", async () => {
    await visit();
    await rank("every duty of a parcel is wrong");
    await page.keyboard.press("Escape");
    await page.keyboard.press("End");
    const scrolled = () => soon(() => page.$eval(".hits", ({ scrollTop }) => scrollTop));
    await scrolled().toBeGreaterThan(0);
    const release = await holdAnswers();
    await box().fill("the duty of a parcel is not in print_label");
    await button("Rank").click();
    await button("Stop").click();
    await texts('[aria-busy="true"]').toEqual([]);
    await button("Rank").dblclick();
    await release();
    await text(".answer-bar p").toMatch(/^Ranked/);
    await scrolled().toBe(0);
  });

  test("a failed question leaves the last ranking, and its message goes with its cause", async () => {
    await visit();
    await rank();
    await page.getByLabel("Tests", { exact: true }).check();
    await text(".answer-bar b").toMatch(/^An option has changed/);
    await page.getByLabel("At", { exact: true }).fill("nowhere");
    await page.keyboard.press("Enter");
    await text("[role=alert]").toMatch(/^No commit "nowhere" .*\. Change “At”, or leave it empty\.$/);
    await text(".answer-bar b").toMatch(/^The revision has changed/);
    await texts(".detail h2").toEqual(["RateTable.band"]);
    await page.keyboard.press("Backspace");
    await texts("[role=alert]").toEqual([]);
  });

  test("an issue's URL is fetched and ranked, and any other is refused", async () => {
    await visit();
    await submit(`${github}/issues/7\n`);
    await report().toBe(`${LABEL_REPORT}\n`);
    await texts(".detail h2").toEqual(["print_label"]);
    await submit(`${github}/wiki`);
    await text("[role=alert]").toMatch(/^Only a GitHub issue/);
  });

  test("ranks a long log from a UTF-16 file, and shows excerpts of it", async () => {
    await visit();
    const log = `\ufeff${"INFO all is well\n".repeat(7000)}${REPORT}`.replaceAll("\n", "\r\n");
    const folder = temporaryFolder({ "ci.log": Buffer.from(log, "utf16le") });
    await page.getByLabel("Open a file").setInputFiles(join(folder, "ci.log"));
    await page.locator(".excerpts").waitFor();
    await button("Rank").click();
    await texts(".detail h2").toEqual(["RateTable.band"]);
    await text(".excerpts mark").toContain("rates.py");
  });

  // Only Chromium can be made to drop a real folder.
  test.skipIf(/firefox/i.test(BROWSER ?? ""))("a dropped folder is refused by name", async () => {
    await visit();
    await box().fill(REPORT);
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [join(project.root, "tools")], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 900, y: 400, data });
    await text("[role=alert]").toMatch(/^tools is a folder/);
    await report().toBe(REPORT);
  });

  test("asks for the token at first and when it has changed, and then goes on", async () => {
    const signIn = async (token) => {
      await page.locator("#token:focus").waitFor();
      await page.keyboard.insertText(token);
      await page.keyboard.press("Enter");
    };
    await visit({ token: "" });
    await signIn("wrong");
    await texts("[role=alert]").toEqual(["The last token was not accepted."]);
    await signIn(TOKEN);
    await box().waitFor();
    await page.evaluate(() => sessionStorage.setItem("wherefix-token", "outdated"));
    await submit(REPORT);
    await signIn(TOKEN);
    await texts(".detail h2").toEqual(["RateTable.band"]);
  });
});

describe.skipIf(isSkipped)("handing on", () => {
  /** What is in the clipboard after copying, as pasted in place of the report. */
  async function copy(form: string) {
    await button(form).click();
    await button("Copy").click();
    await button("Close").click();
    await box().fill("");
    await page.keyboard.press("ControlOrMeta+v");
    await report().not.toBe("");
    return box().inputValue();
  }

  test("copies Markdown, with links only to what is committed, and the context for an agent", async () => {
    await visit();
    await rank();
    const markdown = await copy("Markdown");
    expect(markdown).toContain("**`RateTable.band`**");
    expect(markdown).toContain(`](${github}/blob/${commit}/src/rates.py#L`);
    expect(markdown).toContain("return bisect_right(self.limits, weight)");
    expect(await copy("For an agent")).toBe((await api("context", { report: REPORT })).text);

    prependToRates(14);
    await rank();
    expect(await copy("Markdown")).not.toContain("/blob/");
  });

  test("saves one page without scripts or secrets, in which text stays text", async () => {
    await visit();
    const title = `showBanner: ${MARKUP}`;
    await rank(`${title}\nGITHUB_TOKEN=ghp_${"a1B2c3".repeat(6)}`);
    await button("Save page").click();
    await button("Download").click();
    const saved = () => readdirSync(downloads).map((name) => readFileSync(join(downloads, name), "utf8"))[0];
    await soon(saved).toMatch(/<\/html>\n$/);
    const html = saved();
    expect(html).not.toMatch(/a1B2c3|<script|<link/);
    expect(html).not.toContain(project.root);

    await page.goto(pathToFileURL(join(temporaryFolder({ "saved.html": html }), "saved.html")).href);
    expect(await page.title()).toBe(title);
    await text(".report-text").toContain(title);
    await text("details[open] .code").toContain(`return "${MARKUP}";`);
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.$eval(".code", (code) => getComputedStyle(code).fontFamily)).toContain("monospace");
  });
});
