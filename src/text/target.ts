/** A file, or in it the unit with a name or around a line. Beside a name, the line tells overloads apart. */
export interface Target {
  readonly path: string;
  readonly name?: string;
  readonly line?: number;
}

export interface TargetWithRange extends Target {
  readonly lastLine?: number;
}

/** A compiler adds a column, and a colon after it. */
const LINES = /:(\d{1,9})(?:-(\d{1,9})|:\d{1,9})?:?$/;

/** Reads `path`, `path:name`, a hit's id (`path:name:line`), and `path:line` with or without a column or a last line. */
export function parseTarget(text: string): TargetWithRange {
  // A colon before the extension is part of the path, and so is one in a folder's name or a drive's.
  const lastStep = Math.max(text.lastIndexOf("/"), text.lastIndexOf("\\"));
  const colon = /(?<=\.\w{1,9}):/.exec(text)?.index ?? (/\.\w{1,9}$/.test(text) ? -1 : text.indexOf(":", lastStep));
  if (colon < 0) return { path: text };
  const [place = "", line, lastLine] = LINES.exec(text.slice(colon)) ?? [];
  const name = text.slice(colon + 1, text.length - place.length).replaceAll("::", ".");
  return {
    path: text.slice(0, colon),
    name: name.replace(/^:/, "") || undefined,
    line: line === undefined ? undefined : Number(line),
    lastLine: lastLine === undefined ? undefined : Number(lastLine),
  };
}
