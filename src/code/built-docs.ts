// Documentation that a tool built and someone committed. It can be thousands of pages, which only repeat the code.
import type { Folder } from "./tree.ts";

/** What each tool leaves at the top of its output: a page, and one of some files. Its own templates lack the page. */
const TOOLS: readonly (readonly [tool: string, page: string, ...marks: string[]])[] = [
  ["Javadoc", "index.html", "package-list", "element-list"],
  ["Dokka", "navigation.html", "scripts/pages.json"],
  ["Doxygen", "index.html", "doxygen.css"],
  ["rustdoc", "settings.html", "crates.js", "search-index.js"],
  ["Sphinx", "index.html", "searchindex.js"],
  ["MkDocs", "index.html", "search/search_index.json"],
  ["Jazzy", "index.html", "js/jazzy.js"],
  ["TypeDoc", "modules.html", "assets/search.js", "assets/js/search.js"],
  ["YARD", "class_list.html", "method_list.html"],
  ["pkgdown", "index.html", "pkgdown.yml"],
];

function holds(folder: Folder, path: string): boolean {
  const steps = path.split("/");
  const name = steps.pop()!;
  const inner = steps.reduce<Folder | undefined>((outer, step) => outer?.folders.get(step), folder);
  return inner?.files.includes(name) ?? false;
}

/** The tool whose output the folder is, if any. */
export function documentationToolOf(folder: Folder): string | undefined {
  if (!folder.files.some((name) => name.endsWith(".html"))) return undefined;
  return TOOLS.find(([, page, ...marks]) => holds(folder, page) && marks.some((mark) => holds(folder, mark)))?.[0];
}
