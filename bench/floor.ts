import { execFileSync } from "node:child_process";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";

// Work that no answer can do without: floor.js stat CHECKOUT, or floor.js parse CHECKOUT FILES.json.
const [work, root, list] = process.argv.slice(2) as [string, string, string];
if (work === "stat") {
  const words = ["-C", root, "ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const paths = execFileSync("git", words, { encoding: "utf8", maxBuffer: 2 ** 30 }).split("\0");
  for (const path of paths) lstatSync(`${root}/${path}`);
} else {
  const { outlineOf } = await import("../src/code/parse.ts");
  for (const { path, language } of JSON.parse(readFileSync(list, "utf8"))) {
    await outlineOf(readFileSync(join(root, path), "utf8"), language);
  }
}
