import { decode } from "../base/decode.ts";
import { memoized, remembering } from "../base/memo.ts";
import type { Snapshot, SourceFile } from "../repository/snapshot.ts";
import type { Classification, Samples } from "./classification.ts";
import { Copies, libraryName } from "./copies.ts";
import { DoubtedFiles } from "./doubted-files.ts";
import {
  EXAMPLE_NAMES,
  EXCLUDED_EXTENSIONS,
  EXCLUDED_NAMES,
  EXCLUDED_PATTERNS,
  type FileKind,
  GENERATED_NAMES,
  kindOf,
  LIKELY_TEST_NAMES,
  needsShebang,
  TEST_HELPER_NAMES,
  TEST_LIBRARY_NAMES,
  TEST_NAMES,
} from "./file-kinds.ts";
import { certainRuleAgainst, folderPlacer, type Placement } from "./folders.ts";
import { extensionOf, scriptOf } from "./languages.ts";
import { HOLDS_TESTS } from "./likely-tests.ts";
import { ONLY_LABELS } from "./likely-translations.ts";
import { attributeFiles, declaredOrigins } from "./linguist.ts";
import { isTranslation } from "./resources/names.ts";
import { type Folder, treeOf } from "./tree.ts";

const SOURCE: Classification = { role: "source", rule: "source code" };
const DOCS: Classification = { role: "docs", rule: "a prose document" };
const OTHER: Classification = { role: "other", rule: "a template, style, configuration or build file" };
const NAMED_TEST: Classification = { role: "test", rule: "a test: by its name" };
const NAMED_HELPER: Classification = { ...NAMED_TEST, otherwise: "source" };
const NAMED_EXAMPLE: Classification = { role: "example", rule: "an example: by its name" };

const FILES_PER_READ = 200;
/** Enough for a long `.gitattributes`, and for the first test after a licence and the imports. */
const SAMPLE_BYTES = 32 * 1024;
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

function isLikelyTest(name: string, { placed, shipped, inSource }: Placement): boolean {
  if (shipped || placed?.role === "excluded" || (placed?.role === "test" && !placed.otherwise)) return false;
  return LIKELY_TEST_NAMES.test(name) && !(inSource && TEST_LIBRARY_NAMES.test(name));
}

/** A file's role, whoever wrote it. */
function roleOf(
  name: string,
  kind: FileKind,
  { placed, dataRule }: Placement,
  isConfirmedTest: boolean,
): Classification {
  if (placed?.role === "excluded") return placed;
  const rule = excludedName(name);
  if (rule) return { role: "excluded", rule };
  if (kind === "code") {
    if (placed?.role === "test" && !placed.otherwise) return placed;
    if (isConfirmedTest || TEST_NAMES.test(name)) return NAMED_TEST;
    return placed ?? (TEST_HELPER_NAMES.test(name) ? NAMED_HELPER : EXAMPLE_NAMES.test(name) ? NAMED_EXAMPLE : SOURCE);
  }
  if (kind === "data" && dataRule) return { role: "excluded", rule: dataRule, otherwise: "other" };
  if (placed?.role === "test")
    return placed.otherwise ? { ...placed, otherwise: kind === "prose" ? undefined : "other" } : placed;
  return kind === "prose" ? DOCS : OTHER;
}

/** Asks of a listing which files would settle its doubts, and gives the roles once those are read. */
function survey(paths: readonly string[]): { wanted: Set<string>; classify(samples: Samples): Classification[] } {
  const { root, files } = treeOf(paths);
  const placementOf = folderPlacer(root);
  const isOpen = (folder: Folder) => placementOf(folder).placed?.role !== "excluded" && !placementOf(folder).outputRule;
  const copies = new Copies(root, isOpen);
  const attributes = attributeFiles(root.all(isOpen));
  const likelyTests = new DoubtedFiles(
    files.flatMap(({ path, name, folder }) => (isLikelyTest(name, placementOf(folder)) ? path : [])),
    HOLDS_TESTS,
  );
  const translations = files.filter(({ path, folder }) => isOpen(folder) && isTranslation(path));
  const codeTranslations = new DoubtedFiles(
    translations.flatMap(({ path, name }) => (kindOf(name) === "code" ? path : [])),
    ONLY_LABELS,
  );
  const mayHoldScripts = (folder: Folder) => isOpen(folder) && placementOf(folder).placed?.role !== "test";
  const scripts = new Set(
    files.flatMap(({ path, name, folder }) =>
      needsShebang(name) && !excludedName(name) && mayHoldScripts(folder) ? path : [],
    ),
  );

  function classify(samples: Samples): Classification[] {
    const tests = likelyTests.confirmed(samples);
    const translated = codeTranslations.confirmed(samples);
    for (const { path, name } of translations) if (kindOf(name) !== "code") translated.add(path);
    const declared = declaredOrigins(attributes, samples);
    const copyRules = copies.rules(samples);
    const introduction = copies.introduction(samples);
    const ruleAgainst = memoized((folder: Folder): string => {
      const outer = folder.parent && ruleAgainst(folder.parent);
      return outer || (copyRules.get(folder) ?? placementOf(folder).outputRule ?? "");
    });

    return files.map(({ path, name, folder }): Classification => {
      const script = scripts.has(path) ? scriptOf(samples.get(path) ?? "") : undefined;
      const role = roleOf(name, script ? "code" : kindOf(name), placementOf(folder), tests.has(path));
      const own = script ? { ...role, ...script } : role;
      if (own.role === "excluded" || own.role === "docs") return own;
      const origin = declared(path);
      if (origin === "own") return { ...own, declaredOwn: true };
      const rule =
        ruleAgainst(folder) ||
        // A report in its language shares words with nothing else, so it would always lead.
        (translated.has(path) && "a translation catalogue: of a language other than English") ||
        (origin && `${origin}: .gitattributes says so`) ||
        (GENERATED_NAMES.test(name) && "generated: by its name");
      if (rule) return { role: "excluded", rule, otherwise: own.role, ...script };
      const library = libraryName(name, folder, introduction);
      return library ? { ...own, library } : own;
    });
  }
  return {
    wanted: new Set([...attributes, ...copies.wanted, ...likelyTests.wanted, ...codeTranslations.wanted, ...scripts]),
    classify,
  };
}

/**
 * The role of each file. Pass the whole listing: what a folder is can depend on what lies beside it. `top` is the
 * project's folder, which all the paths start with.
 */
export async function classifyFiles(
  files: readonly SourceFile[],
  read: Snapshot["read"],
  top = "",
): Promise<Classification[]> {
  const paths = files.map(({ path }) => path.slice(top.length));
  const { wanted, classify } = survey(paths);
  const sampled = [...paths.keys()].filter((i) => wanted.has(paths[i]!));
  const samples = new Map<string, string>();
  for (let start = 0; start < sampled.length; start += FILES_PER_READ) {
    const group = sampled.slice(start, start + FILES_PER_READ);
    for (const [at, content] of (await read(group.map((i) => files[i]!))).entries()) {
      if ("bytes" in content) samples.set(paths[group[at]!]!, decode(content.bytes.subarray(0, SAMPLE_BYTES)));
    }
  }
  return classify(samples);
}

/** The roles as far as paths alone tell them. */
export function classifyPaths(paths: readonly string[]): Classification[] {
  return survey(paths).classify(new Map());
}

/** False only for a path that is excluded in any listing, and so need never be opened. */
export function isWanted(path: string): boolean {
  const slash = path.lastIndexOf("/") + 1;
  return !excludedName(path.slice(slash)) && isWantedFolder(path.slice(0, slash));
}

const isWantedFolder = remembering(REMEMBERED_NAMES, (folder) => !certainRuleAgainst(folder));
