import { type Dirent, lstatSync, readdirSync, type Stats } from "node:fs";
import ignore, { type Ignore } from "ignore";
import { decode } from "../base/decode.ts";
import { WherefixError } from "../base/errors.ts";
import { MAX_FOLDER_FILES } from "../base/limits.ts";
import { readRegularFile, refused } from "./content.ts";
import type { Snapshot } from "./snapshot.ts";
import { asListed } from "./spelling.ts";

const VERSION_CONTROL = new Set([".git", ".hg", ".svn", ".bzr", ".jj", ".sl", ".pijul", "_darcs", "CVS"]);

/** One `.gitignore`, and the folder that its patterns start from. */
interface Rules {
  readonly folder: string;
  readonly patterns: Ignore;
}

const noPatterns = () => ignore({ ignorecase: false, allowRelativePaths: true });

/** The files of a plain folder that git's ignore files let through. Links are not followed. */
export function listFolder(root: string, limit = MAX_FOLDER_FILES): { paths: string[]; skipped: Snapshot["skipped"] } {
  const paths: string[] = [];
  const skipped: Snapshot["skipped"][number][] = [];
  const pending = [{ folder: "", rules: readRules(root, "", ".git/info/exclude") }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { folder } = next;
    let entries: Dirent[] = [];
    try {
      entries = readdirSync(`${root}/${folder}`, { withFileTypes: true });
    } catch (error) {
      skipped.push({ path: folder || "./", ...refused(error) });
    }
    const hasRules = entries.some(({ name }) => name === ".gitignore");
    const rules = hasRules ? [...readRules(root, folder), ...next.rules] : next.rules;
    for (const entry of entries) {
      if (VERSION_CONTROL.has(entry.name)) continue;
      // Windows lists the files that OneDrive manages as links.
      const kind = (entry.isSymbolicLink() && statusOf(`${root}/${folder}${entry.name}`)) || entry;
      const path = folder + asListed(entry.name) + (kind.isDirectory() ? "/" : "");
      if (isIgnored(path, rules)) continue;
      if (kind.isDirectory()) pending.push({ folder: path, rules: rules.map((each) => admitting(each, path)) });
      else if (kind.isFile()) paths.push(path);
    }
    if (paths.length > limit) {
      const message = `${root} holds more than ${limit.toLocaleString("en")} files. Pass a project's folder as --repo.`;
      throw new WherefixError("too-large", message);
    }
  }
  return { paths, skipped };
}

function statusOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

function readRules(root: string, folder: string, name = ".gitignore"): Rules[] {
  const content = readRegularFile(`${root}/${folder}${name}`);
  return "bytes" in content ? [{ folder, patterns: noPatterns().add(decode(content.bytes)) }] : [];
}

/** The deepest `.gitignore` that mentions the path decides; `rules` has it first. */
function isIgnored(path: string, rules: readonly Rules[]): boolean {
  for (const { folder, patterns } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(folder.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Once a deeper `.gitignore` has let a folder back in, the rule that it overruled must spare the folder's contents. */
function admitting(rules: Rules, path: string): Rules {
  const inner = path.slice(rules.folder.length);
  if (!rules.patterns.ignores(inner)) return rules;
  const exception = `!/${inner.replace(/[\\*?[\]]/g, "\\$&")}`;
  return { folder: rules.folder, patterns: noPatterns().add(rules.patterns).add(exception) };
}
