import { relative, resolve, sep } from "node:path";
import { WherefixError } from "../base/errors.ts";
import type { RunControl } from "../base/progress.ts";
import { languageOf } from "../code/languages.ts";
import { readOutline } from "../code/read-outline.ts";
import { codeBlock } from "../format/markdown-text.ts";
import type { Localizer } from "../localize/localizer.ts";
import { printable } from "../text/printable.ts";
import { parseTarget, type TargetWithRange } from "../text/target.ts";
import { CHARACTERS_PER_TOKEN, clip } from "./budget.ts";

const MAX_LINE_LENGTH = 500;

interface Passage {
  readonly id: string;
  readonly path: string;
  readonly startLine: number;
  readonly endLine: number;
  readonly code: string;
  /** The id of what was cut to fit the reply. */
  readonly rest?: string;
}

export interface CodeRequest {
  readonly passages: Passage[];
  readonly errors: { id: string; message: string }[];
}

/** A unit is found by its name, so that its id outlives an edit above it. The line tells overloads apart. */
async function linesOf({ path, name, line, lastLine }: TargetWithRange, source: string): Promise<[number, number?]> {
  const first = line || 1;
  if (name === undefined) return [first, lastLine];
  const { units } = await readOutline(source, path, languageOf(path, source));
  const [unit] = units
    .filter((unit) => unit.name.replaceAll("::", ".") === name)
    .sort((a, b) => Math.abs(a.startLine - first) - Math.abs(b.startLine - first));
  if (unit) return [unit.startLine, unit.endLine];
  throw new WherefixError("not-found", `${path} has no ${name}. Run localize again, or pass the path alone.`);
}

async function wholePassage(id: string, root: string, sourceOf: (path: string) => Promise<string>): Promise<Passage> {
  const target = parseTarget(id);
  const path = relative(root, resolve(root, target.path)).replaceAll(sep, "/");
  const source = await sourceOf(path);
  const [startLine, last] = await linesOf({ ...target, path }, source);
  const all = source.replace(/\r?\n$/, "").split(/\r?\n/);
  const lines = all.slice(startLine - 1, last).map((line) => clip(line, MAX_LINE_LENGTH));
  if (lines.length === 0) throw new WherefixError("not-found", `${path} has lines 1-${all.length}. Ask for those.`);
  return { id, path, startLine, endLine: startLine + lines.length - 1, code: lines.join("\n") };
}

/** Cuts at the end of a line, and keeps at least one. */
function shorten(passage: Passage, length: number): Passage {
  const { path, code, startLine } = passage;
  const end = Math.max(code.lastIndexOf("\n", length), code.indexOf("\n"));
  if (code.length <= length || end < 0) return passage;
  const kept = code.slice(0, end);
  const endLine = startLine + kept.split("\n").length - 1;
  return { ...passage, code: kept, endLine, rest: `${path}:${endLine + 1}-${passage.endLine}` };
}

/** The code behind each id. Short passages come whole, and the long ones share what is left of `tokens`. */
export async function readCode(
  localizer: Localizer,
  { ids, ...request }: { readonly ids: readonly string[]; readonly rev?: string } & RunControl,
  tokens: number,
): Promise<CodeRequest> {
  const whole: Passage[] = [];
  const errors: CodeRequest["errors"] = [];
  const sources = new Map<string, string>();
  const sourceOf = async (path: string) =>
    sources.get(path) ?? sources.set(path, await localizer.source({ ...request, path })).get(path)!;
  for (const id of new Set(ids)) {
    try {
      whole.push(await wholePassage(id, localizer.root, sourceOf));
    } catch (error) {
      if (!(error instanceof WherefixError && ["not-found", "too-large"].includes(error.code))) throw error;
      errors.push({ id, message: error.message });
    }
  }

  let room = tokens * CHARACTERS_PER_TOKEN;
  const passages = new Map<Passage, Passage>();
  for (const passage of whole.toSorted((a, b) => a.code.length - b.code.length)) {
    const fitted = shorten(passage, room / (whole.length - passages.size));
    room -= fitted.code.length;
    passages.set(passage, fitted);
  }
  return { passages: whole.map((passage) => passages.get(passage)!), errors };
}

export function readingText({ passages, errors }: CodeRequest): string {
  const blocks = passages.map(({ id, startLine, endLine, code, rest }) => {
    const [fence] = codeBlock([code]);
    const title = printable(`${id}, lines ${startLine}-${endLine}${rest ? `; cut, read on with ${rest}` : ""}`);
    // The code stays as it is, tabs included, because an agent quotes it in its edits.
    return [title, fence, code, fence].join("\n");
  });
  return [...blocks, ...errors.map(({ id, message }) => printable(`${id}: ${message}`))].join("\n\n");
}
