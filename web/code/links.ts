import { type Hit, isPlace, isUnit, openingLine, permalink, urlPath } from "../../src/format/hit.ts";

/** `C:\code` and `/code` both become a URL's path, with the drive's colon left as editors expect it. */
const asUrlPath = (file: string) =>
  urlPath(file.replace(/^[a-z]:\\.*/is, (path) => `/${path.replaceAll("\\", "/")}`)).replace(/^(\/[a-z])%3A/i, "$1:");

const fileScheme = (scheme: string) => (file: string, line: number) => `${scheme}://file${asUrlPath(file)}:${line}`;

const EDITORS = {
  "VS Code": fileScheme("vscode"),
  Cursor: fileScheme("cursor"),
  Zed: fileScheme("zed"),
  "IntelliJ IDEA": (file: string, line: number) => `idea://open?file=${encodeURIComponent(file)}&line=${line}`,
};

export type Editor = keyof typeof EDITORS;
export const EDITOR_NAMES = Object.keys(EDITORS) as Editor[];

/** For each line of a file as it was ranked, its number in the version that a link leads to. */
type Numbers = readonly number[];

export function editorLink(editor: Editor, checkout: string, hit: Hit, numbers: Numbers): string {
  return EDITORS[editor](`${checkout}/${hit.path}`, openingLine(renumbered(hit, numbers)) ?? 1);
}

export function githubLink(github: string, commit: string, hit: Hit, numbers: Numbers): string {
  return permalink(`${github}/blob/${commit}`, renumbered(hit, numbers));
}

function renumbered(hit: Hit, numbers: Numbers): Hit {
  const moved = (line: number) => numbers[line - 1] ?? line;
  return {
    ...hit,
    evidence: hit.evidence.map((each) => ({ ...each, lines: each.lines.map(moved) })),
    ...(isUnit(hit) && { startLine: moved(hit.startLine), endLine: moved(hit.endLine) }),
    ...(isPlace(hit) && { focus: hit.focus.map(moved) }),
  };
}
