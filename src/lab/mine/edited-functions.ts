import { decode } from "../../base/decode.ts";
import { WherefixError } from "../../base/errors.ts";
import { languageOf } from "../../code/languages.ts";
import { classifyPaths } from "../../code/roles.ts";
import { BlobReader } from "../../repository/blobs.ts";
import type { GitPlace } from "../../repository/git.ts";
import { withoutSecrets } from "../../text/secrets/secrets.ts";
import { functionsEdited } from "../dataset/edited-units.ts";
import { placeHunks } from "../dataset/edits.ts";
import { type Change, type CommitRange, readChanges } from "./changes.ts";
import { type Document, documentAt } from "./example.ts";

const MAX_ADDED_TEXT = 2000;
const CHANGELOG = /(?:^|\/)(?:change|news|history|release|what.?s.?new|upcoming)/i;

/** What a fix did to existing functions. */
export interface EditedFunctions {
  /** With their texts from before the fix. */
  readonly positives: Document[];
  readonly fields: {
    readonly language: string | undefined;
    readonly edit_functions: string[];
    readonly edited_files: string[];
    /** The lines that the fix added to the changelog and to tests. */
    readonly added_text: string;
  };
  readonly touchesTests: boolean;
}

/** Parses only the files that the steps edit, and starts two processes for them all. */
export async function editedFunctions(
  place: GitPlace,
  steps: readonly CommitRange[],
  signal?: AbortSignal,
): Promise<EditedFunctions[]> {
  if (steps.length === 0) return [];
  const fixes = (await readChanges(place, steps, signal)).map(byRole);
  const blobs = [...new Set(fixes.flatMap(({ sources }) => sources.map(({ blob }) => blob!)))];
  const contents = await new BlobReader(place, steps[0]!.base).read(blobs);
  const contentOf = new Map(blobs.map((blob, i) => [blob, contents[i]!]));

  const found: EditedFunctions[] = [];
  for (const { sources, tests, changelogs } of fixes) {
    signal?.throwIfAborted();
    const positives = new Map<string, Document>();
    const files: string[] = [];
    for (const change of sources) {
      const content = contentOf.get(change.blob!)!;
      const documents = "bytes" in content ? await documentsEdited(change, decode(content.bytes)) : [];
      for (const document of documents) if (!positives.has(document.place)) positives.set(document.place, document);
      if (documents.length > 0) files.push(change.path);
    }
    const fields = {
      language: languageOf(files[0] ?? ""),
      edit_functions: [...positives.keys()],
      edited_files: files,
      added_text: withoutSecrets([...changelogs, ...tests].flatMap(addedLines).join("\n")).slice(0, MAX_ADDED_TEXT),
    };
    found.push({ positives: [...positives.values()], fields, touchesTests: tests.length > 0 });
  }
  return found;
}

function byRole(changes: readonly Change[]) {
  const roles = classifyPaths(changes.map(({ path }) => path));
  const having = (...wanted: string[]) =>
    changes.filter((_, i) => wanted.includes(roles[i]!.role) && !roles[i]!.rule.startsWith("secret"));
  return {
    sources: having("source").filter(({ path, blob, isDeleted }) => blob && !isDeleted && languageOf(path)),
    tests: having("test"),
    changelogs: having("docs", "other", "excluded").filter(({ path }) => CHANGELOG.test(path)),
  };
}

function addedLines({ hunks }: Change): string[] {
  return hunks.flatMap(({ lines }) => lines.flatMap((line) => (line[0] === "+" && line.slice(1).trimEnd()) || []));
}

async function documentsEdited({ path, hunks }: Change, source: string): Promise<Document[]> {
  const language = languageOf(path)!;
  const lines = source.split(/\r?\n/);
  try {
    const units = await functionsEdited(lines, language, placeHunks(lines, hunks).edits);
    const shown = withoutSecrets(source, "code").split(/\r?\n/);
    return units.map((unit) => documentAt(path, unit, shown));
  } catch (error) {
    if (error instanceof WherefixError && error.code === "too-large") return [];
    throw error;
  }
}
