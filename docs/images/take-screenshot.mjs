// Retakes page.png with the built program, on a copy of the bundled example.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: process.env.WHEREFIX_BROWSER || "/usr/bin/chromium" });
const folder = mkdtempSync(join(tmpdir(), "wherefix-"));
const repo = join(folder, "parcelhub");
cpSync("examples/parcelhub", repo, { recursive: true });
const server = spawn(process.execPath, ["dist/cli.js", "serve", "--port", "0", "--repo", repo], {
  env: { ...process.env, WHEREFIX_CACHE: join(folder, "cache") },
  stdio: ["ignore", "pipe", "inherit"],
});

try {
  const [url] = /http:\S+/.exec(String(await once(server.stdout, "data")));
  const viewport = { width: 1400, height: 820 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5, reducedMotion: "reduce" });
  await page.goto(url);
  await page.getByLabel("Report", { exact: true }).fill(readFileSync("examples/reports/python-chained.txt", "utf8"));
  await page.keyboard.press("Control+Enter");
  await page.locator(".line").first().waitFor();
  await page.locator(".links a").waitFor();
  await page.locator("button.reason").first().hover();
  await page.locator(".reason.lit").waitFor();
  await page.screenshot({ path: "docs/images/page.png" });
} finally {
  server.kill();
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
}
