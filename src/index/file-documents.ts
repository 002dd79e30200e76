import { decodesWhole } from "../base/decode.ts";
import { contentRule } from "../code/content.ts";
import {
  definedBy,
  isPlace,
  MAX_READ_DATA_LINES,
  namePartsOf,
  type Outline,
  placesByLine,
  UNIT_KINDS,
  type Unit,
} from "../code/outline.ts";
import { crossedOut, rawText } from "../code/source-text.ts";
import { lineStarts } from "../text/lines.ts";
import { lastName, ownerName } from "../text/names.ts";
import { fold } from "../text/terms.ts";
import { DraftWriter } from "./draft-writer.ts";
import { entryOf, type FileJob, recordsOf, UnitFlag } from "./file-entry.ts";
import { memberKey } from "./keys.ts";
import { runOutputRule } from "./run-output.ts";
import type { Draft } from "./segment.ts";

/** A file that was parsed elsewhere brings its outline. */
export interface ReadFile extends FileJob {
  readonly bytes: Uint8Array;
  readonly outline?: Outline;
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
    const raw = "bytes" in file ? rawText(file.bytes, file.path) : "";
    const rule = "rule" in file ? file.rule : (contentRule(raw, file) ?? runOutputRule(raw, file));
    const text = rule ? "" : crossedOut(raw, file.path);
    read.push({ file, text, isSecretless: text === raw, rule, outline: rule ? undefined : await unitsOf(text, file) });
  }
  // No `await` from here on: overlapping calls share the writer.
  for (const { file, text, isSecretless, rule, outline } of read) {
    if (outline) writeUnits(text, outline, file, isSecretless);
    writer.endEntry(entryOf(file), outline ? recordsOf(outline) : [rule]);
  }
  return { ...writer.take(), isTentative: read.some(({ outline }) => outline?.isTentative) };
}

async function unitsOf(
  text: string,
  { path, language, whole, outline }: FileJob & Partial<ReadFile>,
): Promise<Outline> {
  if (whole) return wholeFile(text);
  return outline ?? (await import("../code/read-outline.ts")).readOutline(text, path, language);
}

function wholeFile(text: string): Outline {
  const endLine = lineStarts(text).length - 1;
  const lists = { calls: [], bases: [], literals: [], defines: [] };
  return {
    units: [{ kind: "module", name: "", startLine: 1, endLine, commentLine: 1, test: false, ...lists }],
    imports: [],
  };
}

function writeUnits(
  text: string,
  { units, unparsable, unfolded }: Outline,
  file: LoadedFile,
  isSecretless: boolean,
): void {
  const isUndecodable = "bytes" in file && text.includes("\ufffd") && !decodesWhole(file.bytes);
  const fileFlags =
    (unparsable ? UnitFlag.unparsable : 0) |
    (isUndecodable ? UnitFlag.undecodable : 0) |
    (isSecretless ? UnitFlag.secretless : 0);
  const texts = unfolded ? ownTexts(unfolded.text, unfolded.units) : ownTexts(text, units);
  const isLong = units[0]!.endLine > MAX_READ_DATA_LINES;
  const groups = new Map<string, number>();
  let group = "";
  for (const [position, unit] of units.entries()) {
    const withPhrases = isPlace(unit) && !(isLong && unit.kind === "passage");
    let length = 0;
    for (const own of texts[position]!) length += writer.addText("body", own, withPhrases);
    // A closure follows its function.
    if (unit.kind !== "closure") group = classNameOf(unit);
    if (group && !groups.has(group)) groups.set(group, position + 1);
    writeNames(unit, lastName(group));
    const flags = UNIT_KINDS.indexOf(unit.kind) | (unit.test ? UnitFlag.test : 0) | fileFlags;
    writer.endDocument([length, flags, groups.get(group) ?? 0, unit.endLine - unit.startLine + 1]);
  }
}

/** The class that a unit is, or is a member of. */
function classNameOf({ kind, name }: Unit): string {
  if (kind === "class" || kind === "fields") return name;
  return kind === "method" || kind === "constant" ? ownerName(name) : "";
}

function writeNames(unit: Unit, className: string): void {
  for (const name of definedBy(unit)) {
    const [own, owner] = [lastName(name), lastName(ownerName(name))];
    writer.addName("defines", own);
    if (owner) writer.addName("member", memberKey(owner, own));
    // A report spells these as it does a flag.
    if (unit.kind === "key" || unit.kind === "rule") writer.addName("constant", fold(own));
  }
  for (const base of unit.bases) writer.addName("base", base);
  if (!isPlace(unit)) return;
  const { own } = namePartsOf(unit);
  const names = unit.defines.length > 0 ? [...new Set([own, ...unit.defines.map(lastName)])].join(" ") : own;
  if (names) writer.addText("name", names);
  if (className) writer.addText("owner", className);
  for (const call of unit.calls) writer.addName("calls", lastName(call));
  for (const literal of unit.literals) {
    writer.addText("literal", literal);
    if (CONSTANT.test(literal)) writer.addName("constant", fold(literal));
  }
}

/** Each place's runs of lines, without those of the closures inside it. */
function ownTexts(text: string, units: readonly Unit[]): string[][] {
  if (units.length === 1) return [[text]];
  const starts = lineStarts(text);
  const places = placesByLine(units);
  const texts = units.map((): string[] => []);
  for (let start = 0, end = 1; end <= places.length; end++) {
    if (places[end] === places[start]) continue;
    texts[places[start]!]!.push(text.slice(starts[start], starts[end]));
    start = end;
  }
  return texts;
}
