// Sources in other encodings than UTF-8 are converted as they are read, so no later stage knows of them.
import { decode, decodesWhole, ENCODING_EXAMPLES, loadEncoding } from "../base/decode.ts";
import { PROJECT_FILE, type ProjectFile } from "../options/project-file.ts";
import type { Content, Snapshot, SourceFile } from "../repository/snapshot.ts";
import { count } from "../text/count.ts";
import { globMatcher } from "../text/globs.ts";
import type { Corpus } from "./corpus.ts";

type Encoded = SourceFile & { readonly encoding?: string };

/** The files, each with the encoding that the project names for it. The last glob that matches decides. */
export function withEncodings<File extends SourceFile>(
  files: File[],
  named: ProjectFile["encoding"],
): (File & Encoded)[] {
  if (named === undefined) return files;
  const byGlob = typeof named === "string" ? { "*": named } : named;
  const rules = Object.entries(byGlob).map(([glob, encoding]) => ({ matches: globMatcher([glob]), encoding }));
  return files.map((file) => ({ ...file, encoding: rules.findLast(({ matches }) => matches(file.path))?.encoding }));
}

/** A snapshot that gives such files in UTF-8. One that is not valid in its encoding stays as it is. */
export function inUtf8(snapshot: Pick<Snapshot, "read">): Pick<Snapshot, "read"> {
  async function converted(content: Content, name: string | undefined): Promise<Content> {
    if (name === undefined || !("bytes" in content)) return content;
    const encoding = await loadEncoding(name);
    return decodesWhole(content.bytes, encoding) ? { bytes: Buffer.from(decode(content.bytes, encoding)) } : content;
  }
  return {
    async read(files: readonly Encoded[]) {
      const contents = await snapshot.read(files);
      if (!files.some(({ encoding }) => encoding)) return contents;
      return Promise.all(contents.map((content, i) => converted(content, files[i]!.encoding)));
    },
  };
}

/** Only source code counts, since tests and data often hold such bytes on purpose. */
export function encodingWarnings(corpus: Corpus): string[] {
  const [first, ...others] = corpus.files.filter(({ role }, file) => role === "source" && corpus.isUndecodable(file));
  if (!first) return [];
  const more = others.length > 0 ? `, and ${count(others.length, "more file")} did not decode` : "";
  const problem = `${first.path} is not valid ${first.encoding ?? "UTF-8"}${more}, so words or functions may be lost.`;
  return [`${problem} Name its "encoding" in ${PROJECT_FILE}, such as ${ENCODING_EXAMPLES}.`];
}
