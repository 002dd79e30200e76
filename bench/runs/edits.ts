import { structuredPatch } from "diff";
import { languageOf } from "../../src/code/languages.ts";
import { functionsEdited } from "../../src/lab/dataset/edited-units.ts";
import { type Edit, placeHunks } from "../../src/lab/dataset/edits.ts";
import type { Break } from "./stored.ts";

export const hunksBetween = (from: string, to: string) => structuredPatch("", "", from, to).hunks;

export function editsBetween(from: string, to: string): Edit[] {
  return placeHunks(from.split("\n"), hunksBetween(from, to)).edits;
}

/** The functions that mending a break edits. */
export async function faultyFunctions({ broken, mended }: Break) {
  const found = [];
  for (const [path, text] of Object.entries(broken)) {
    const units = await functionsEdited(text.split("\n"), languageOf(path)!, editsBetween(text, mended[path]!));
    found.push(...units.map(({ name, startLine }) => ({ path, name, startLine })));
  }
  return found;
}
