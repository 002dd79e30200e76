import { remembering } from "../base/memo.ts";
import type { Classification } from "./classification.ts";
import {
  BUILD_NAMES,
  EXCLUDED_EXTENSIONS,
  EXCLUDED_NAMES,
  EXCLUDED_PATTERNS,
  type FileKind,
  KINDS,
  LIKELY_TEST_NAMES,
  PROSE_NAMES,
  TEST_LIBRARY_NAMES,
  TEST_NAMES,
} from "./file-kinds.ts";
import { certainlyExcludedFolder, type Folder, folderClassifier } from "./folders.ts";
import { extensionOf, languageOf } from "./languages.ts";

export { contentRule } from "./content.ts";

const SOURCE: Classification = { role: "source", rule: "source code" };
const DOCS: Classification = { role: "docs", rule: "a prose document" };
const OTHER: Classification = { role: "other", rule: "a template, style, configuration or build file" };
const NAMED_TEST: Classification = { role: "test", rule: "a test: by its name" };

/** A listing repeats its names, and a resident process its listings. */
const REMEMBERED_NAMES = 200_000;

/** The rule against a file's name; empty if there is none. */
const excludedName = remembering(
  REMEMBERED_NAMES,
  (name) =>
    EXCLUDED_EXTENSIONS.get(extensionOf(name)) ??
    EXCLUDED_NAMES.get(name.toLowerCase()) ??
    EXCLUDED_PATTERNS.find((entry) => entry[0].test(name))?.[1] ??
    "",
);

function kindOf(name: string): FileKind {
  if (BUILD_NAMES.test(name)) return "other";
  if (languageOf(name)) return "code";
  return KINDS.get(extensionOf(name)) ?? (PROSE_NAMES.test(name) ? "prose" : "other");
}

function isLikelyTest(name: string, folder: Folder): boolean {
  return LIKELY_TEST_NAMES.test(name) && !folder.shipped && !(folder.inSource && TEST_LIBRARY_NAMES.test(name));
}

function classifyFile(name: string, folder: Folder): Classification {
  const { placed } = folder;
  if (placed?.role === "excluded") return placed;
  const rule = excludedName(name);
  if (rule) return { role: "excluded", rule };
  const kind = kindOf(name);
  if (kind === "code") {
    if (placed?.role === "test") return placed;
    if (TEST_NAMES.test(name) || isLikelyTest(name, folder)) return NAMED_TEST;
    return placed ?? SOURCE;
  }
  if (kind === "data" && folder.dataRule) return { role: "excluded", rule: folder.dataRule };
  if (placed?.role === "test") return placed;
  return kind === "prose" ? DOCS : OTHER;
}

/** The role of each path. Pass the whole listing: what a folder is can depend on what lies beside it. */
export function classifyPaths(paths: readonly string[]): Classification[] {
  const folderAt = folderClassifier(paths);
  return paths.map((path) => {
    const slash = path.lastIndexOf("/");
    return classifyFile(path.slice(slash + 1), folderAt(path.slice(0, slash + 1)));
  });
}

/** False only for a path that is excluded in any listing, and so need never be opened. */
export function isWanted(path: string): boolean {
  const slash = path.lastIndexOf("/");
  return !excludedName(path.slice(slash + 1)) && (slash < 0 || isWantedFolder(path.slice(0, slash)));
}

const isWantedFolder = remembering(REMEMBERED_NAMES, (folder) => !folder.split("/").some(certainlyExcludedFolder));
