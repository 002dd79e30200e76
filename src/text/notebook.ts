/**
 * A Jupyter notebook as a script, line for line: each line of a cell stands where the file has it, and all else,
 * such as outputs, is blank. As in Jupytext's "percent" format, `# %%` opens a cell, and prose is commented out.
 */
import { remember } from "../base/memo.ts";
import { lineStarts } from "./lines.ts";

/** Stands for a line break where the file has several lines of a cell on one of its own. */
export const FOLD = "⏎";

/** The line that opens a cell. It names the cell's language, unless that is Python. */
export const CELL_MARK = /^# %%(?: \[([^\]\n]+)\])?$/gm;

/** Up to version 3, a notebook had worksheets, and code was a cell's `input`. */
const CELL_FIELD = /^(?:worksheets\/\/)?cells\/\/(cell_type|source|input)\/?$/;
const KERNEL_FIELD = /^metadata\/(?:kernelspec\/language|language_info\/name)$/;
/** An image in prose. */
const EMBEDDED_DATA = /data:[\w/+.-]{1,40};base64,[\w+/=]*/g;
/** No field that is wanted lies deeper. */
const MAX_DEPTH = 6;

interface JsonString {
  /** The keys above it, joined by `/`. An array's is empty. */
  readonly path: string;
  /** With its quotes. */
  readonly text: string;
  /** From 0. */
  readonly line: number;
  /** The offset and the line at which the innermost object around it opens. */
  readonly object: { readonly start: number; readonly line: number };
}

interface Cell {
  readonly line: number;
  type: string;
  readonly pieces: { line: number; text: string }[];
}

export const isNotebook = (path: string) => /\.ipynb$/i.test(path);

function stringEnd(json: string, start: number): number {
  for (let quote = json.indexOf('"', start + 1); quote >= 0; quote = json.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (json[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return json.length;
}

/** The string values of JSON with their lines, which `JSON.parse` does not tell. Damage, as by a merge, is read past. */
function* stringsOf(json: string): Generator<JsonString> {
  const open: { key: string; object: JsonString["object"] }[] = [];
  const token = /["{}[\]\n]/g;
  const colon = /\s*:/y;
  let line = 0;
  for (let match = token.exec(json); match; match = token.exec(json)) {
    const { 0: mark, index: start } = match;
    const inner = open.at(-1);
    if (mark === "\n") line++;
    else if (mark === "{") open.push({ key: "", object: { start, line } });
    else if (!inner) continue;
    else if (mark === "[") open.push({ key: "", object: inner.object });
    else if (mark !== '"') open.pop();
    else {
      token.lastIndex = colon.lastIndex = stringEnd(json, start);
      if (open.length > MAX_DEPTH) continue;
      const text = json.slice(start, token.lastIndex);
      if (colon.test(json)) inner.key = text.slice(1, -1);
      else yield { path: open.map(({ key }) => key).join("/"), text, line, object: inner.object };
    }
  }
}

function unescaped({ text }: JsonString): string {
  try {
    return JSON.parse(text);
  } catch {
    return "";
  }
}

function cellsOf(json: string): { cells: Cell[]; kernel: string } {
  const cells = new Map<number, Cell>();
  let kernel = "python";
  for (const string of stringsOf(json)) {
    if (KERNEL_FIELD.test(string.path)) kernel = /[\w+#]+/.exec(unescaped(string))?.[0].toLowerCase() ?? kernel;
    const field = CELL_FIELD.exec(string.path)?.[1];
    if (!field) continue;
    const cell = remember(cells, string.object.start, () => ({ line: string.object.line, type: "code", pieces: [] }));
    if (field === "cell_type") cell.type = unescaped(string);
    else cell.pieces.push({ line: string.line, text: unescaped(string) });
  }
  return { cells: [...cells.values()], kernel };
}

/** Text that is no JSON object, such as the script itself, comes back as it is. */
export function notebookAsScript(json: string): string {
  if (!/^\s*\{/.test(json)) return json;
  const { cells, kernel } = cellsOf(json);
  const lines = new Array<string | undefined>(lineStarts(json).length - 1);
  const put = (line: number, text: string) => {
    lines[line] = lines[line] === undefined ? text : lines[line] + FOLD + text;
  };
  for (const { line, type, pieces } of cells) {
    const language = type === "code" ? kernel : "markdown";
    put(Math.max(line, (pieces[0]?.line ?? 0) - 1), /^i?python\d*$/.test(language) ? "# %%" : `# %% [${language}]`);
    for (const piece of pieces) {
      for (const text of piece.text.replace(/\r?\n$/, "").split(/\r\n?|\n/)) {
        put(piece.line, type === "code" ? text : `# ${text.replace(EMBEDDED_DATA, "data:")}`.trimEnd());
      }
    }
  }
  return lines.join("\n");
}
