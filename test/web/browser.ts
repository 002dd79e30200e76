import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { chromium, firefox, type LaunchOptions } from "playwright-core";

const onPath = (name: string) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));

const PLACES = [
  ...["chromium", "google-chrome", "chromium-browser"].flatMap(onPath),
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

export const BROWSER = process.env.WHEREFIX_BROWSER || PLACES.find(existsSync);

export const NO_BROWSER = "No Chromium or Chrome was found. Install one, or set WHEREFIX_BROWSER to its path.";

export function launchBrowser(options: LaunchOptions = {}) {
  if (!BROWSER) throw new Error(NO_BROWSER);
  // Through WebDriver BiDi. Playwright 1.65 sends a command that Firefox 157 still lacks, so it is held at 1.64.
  if (/firefox/i.test(basename(BROWSER)))
    return firefox.launch({ ...options, channel: "moz-firefox", executablePath: BROWSER });
  return chromium.launch({ ...options, executablePath: BROWSER, args: ["--disable-gpu", "--disable-quic"] });
}
