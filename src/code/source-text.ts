import { decode } from "../base/decode.ts";
import { isNotebook, notebookAsScript } from "../text/notebook.ts";
import type { AssignmentSyntax } from "../text/secrets/named.ts";
import { withoutSecrets } from "../text/secrets/secrets.ts";
import { isCode } from "./file-kinds.ts";
import { extensionOf, languageOf, scriptOf } from "./languages.ts";

/** Documents, templates and small languages, which hold both settings and expressions. */
const MIXED =
  /^(?:mdx?|markdown|rst|adoc|x?html?|erb|ejs|hbs|twig|jinja2?|cshtml|razor|jsp|[sp]?css|sass|less|proto|thrift|graphqls?|gql|prisma|qml|tf|hcl|nix|jsonnet|libsonnet|gradle|cmake|bzl|bazel|patch|diff|map)$/;

/** A file of no known kind is taken for settings, which hides the most. */
function syntaxOf(text: string, path: string): AssignmentSyntax {
  const extension = extensionOf(path);
  const language = languageOf(path, text);
  if (language === "shell" || /^(?:bat|cmd)$/.test(extension)) return "shell";
  // An entry of the index is shared by files with one extension, so the rest of the name must not count.
  if (language || scriptOf(text) || isCode(`a.${extension}`)) return "code";
  return MIXED.test(extension) ? "prose" : "settings";
}

/** A file's text with any secrets still in it. Only for a file that is known to have none. */
export function rawText(bytes: Uint8Array, path: string): string {
  const decoded = decode(bytes);
  // Classic Mac OS ended lines with CR alone.
  const text = decoded.includes("\n") ? decoded : decoded.replaceAll("\r", "\n");
  return isNotebook(path) ? notebookAsScript(text) : text;
}

/** What `rawText` gives, with its secrets crossed out. */
export const crossedOut = (raw: string, path: string) => withoutSecrets(raw, syntaxOf(raw, path));

/** A file's text, as it is indexed, shown and sent. */
export function sourceText(bytes: Uint8Array, path: string): string {
  return crossedOut(rawText(bytes, path), path);
}
