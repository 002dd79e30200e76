import { type Hit, openingLine, urlPath } from "../src/format/hit.ts";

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

export function editorLink(editor: Editor, checkout: string, hit: Hit): string {
  return EDITORS[editor](`${checkout}/${hit.path}`, openingLine(hit) ?? 1);
}
