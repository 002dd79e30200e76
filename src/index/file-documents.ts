import { WherefixError } from "../base/errors.ts";
import { contentRule } from "../code/content.ts";
import { type Outline, UNIT_KINDS, type Unit } from "../code/outline.ts";
import { sourceText } from "../code/source-text.ts";
import { lineStarts } from "../text/lines.ts";
import { lastName, ownerName } from "../text/names.ts";
import { fold } from "../text/terms.ts";
import { DraftWriter } from "./draft-writer.ts";
import { entryOf, type FileJob, recordsOf, UnitFlag } from "./file-entry.ts";
import type { Draft } from "./segment.ts";

/** A file that was parsed elsewhere brings its outline, or `null` if it could not be parsed. */
export interface ReadFile extends FileJob {
  readonly bytes: Uint8Array;
  readonly outline?: Outline | null;
}

/** A file with its bytes, or with the rule that leaves it out unread. */
export type LoadedFile = ReadFile | (FileJob & { readonly rule: string });

/** A literal that could be a flag, a setting's key, a rule's name or an error code. */
const CONSTANT = /^[\w.-]{3,50}$/;

const writer = new DraftWriter();

/** Turns files into one document per unit. */
export async function draftFiles(files: readonly LoadedFile[]): Promise<Draft> {
  const read = [];
  for (const file of files) {
    const text = "bytes" in file ? sourceText(file.bytes, file.path) : "";
    const rule = "rule" in file ? file.rule : contentRule(text, file);
    read.push({ file, text, rule, outline: rule ? undefined : await parsed(text, file) });
  }
  // No `await` from here on: overlapping calls share the writer.
  for (const { file, text, rule, outline } of read) {
    writer.endEntry(entryOf(file), rule ? [rule] : recordsOf(writeUnits(text, outline, file)));
  }
  return writer.take();
}

async function parsed(text: string, { language, outline }: Partial<ReadFile>): Promise<Outline | undefined> {
  if (!language) return undefined;
  if (outline !== undefined) return outline ?? undefined;
  const { outlineOf } = await import("../code/parse.ts");
  return outlineOf(text, language).catch((error) => {
    // A grammar that does not load is no fault of the file, so that failure must not be stored as its outline.
    if (error instanceof WherefixError && error.code === "internal") throw error;
    return undefined;
  });
}

function wholeFile(lines: number): Outline {
  const lists = { calls: [], bases: [], literals: [], defines: [] };
  return {
    units: [{ kind: "module", name: "", startLine: 1, endLine: lines, commentLine: 1, test: false, ...lists }],
    imports: [],
  };
}

function writeUnits(text: string, known: Outline | undefined, file: FileJob): Outline {
  const starts = lineStarts(text);
  const outline = known ?? wholeFile(starts.length - 1);
  const texts = ownTexts(text, starts, outline.units);
  const groups = new Map<string, number>();
  for (const [position, unit] of outline.units.entries()) {
    let length = 0;
    for (const own of texts[position]!) length += writer.addText("body", own, known !== undefined);
    writeNames(unit);
    const group = unit.kind === "class" ? unit.name : ownerName(unit.name);
    if (group && !groups.has(group)) groups.set(group, position + 1);
    const flags =
      UNIT_KINDS.indexOf(unit.kind) |
      (unit.test ? UnitFlag.test : 0) |
      (file.language && !known ? UnitFlag.unparsable : 0);
    writer.endDocument([length, flags, groups.get(group) ?? 0, unit.endLine - unit.startLine + 1]);
  }
  return outline;
}

function writeNames(unit: Unit): void {
  const name = lastName(unit.name);
  const owner = lastName(ownerName(unit.name));
  if (name) {
    writer.addText("name", name);
    writer.addName("defines", name);
  }
  if (owner) {
    writer.addText("owner", owner);
    writer.addName("member", `${fold(owner)}.${name}`);
  }
  for (const call of unit.calls) writer.addName("calls", lastName(call));
  for (const base of unit.bases) writer.addName("base", base);
  for (const literal of unit.literals) {
    writer.addText("literal", literal);
    if (CONSTANT.test(literal)) writer.addName("constant", fold(literal));
  }
}

/** Each unit's runs of lines, with the comment above it and without the units inside it. */
function ownTexts(text: string, starts: readonly number[], units: readonly Unit[]): string[][] {
  const lines = starts.length - 1;
  const owners = new Int32Array(lines);
  for (const [position, unit] of units.entries()) owners.fill(position, unit.commentLine - 1, unit.endLine);
  const texts = units.map((): string[] => []);
  for (let start = 0, end = 1; end <= lines; end++) {
    if (end < lines && owners[end] === owners[start]) continue;
    texts[owners[start]!]!.push(text.slice(starts[start], starts[end]));
    start = end;
  }
  return texts;
}
