import { decode } from "../base/decode.ts";
import { isNotebook, notebookAsScript } from "../text/notebook.ts";
import type { Syntax } from "../text/secrets/named.ts";
import { withoutSecrets } from "../text/secrets/secrets.ts";
import { isCode } from "./file-kinds.ts";
import { extensionOf, languageOf, scriptOf } from "./languages.ts";

/** Documents, templates and small languages, which hold both settings and expressions. */
const MIXED =
  /^(?:mdx?|markdown|rst|adoc|x?html?|erb|ejs|hbs|twig|jinja2?|cshtml|razor|jsp|[sp]?css|sass|less|proto|thrift|graphqls?|gql|prisma|qml|tf|hcl|nix|jsonnet|libsonnet|gradle|cmake|bzl|bazel|patch|diff|map)$/;

/** A file of no known kind is taken for settings, which hides the most. Like an entry's key, this goes by extension. */
function syntaxOf(text: string, path: string): Syntax {
  const extension = extensionOf(path);
  const language = languageOf(`a.${extension}`) ?? scriptOf(text)?.language;
  if (language === "shell" || /^(?:bat|cmd)$/.test(extension)) return "shell";
  if (language || isCode(`a.${extension}`)) return "code";
  return MIXED.test(extension) ? "prose" : "settings";
}

/** A file's text, as it is indexed, shown and sent: with its secrets crossed out. */
export function sourceText(bytes: Uint8Array, path: string): string {
  const decoded = decode(bytes);
  // Classic Mac OS ended lines with CR alone.
  const text = decoded.includes("\n") ? decoded : decoded.replaceAll("\r", "\n");
  return withoutSecrets(isNotebook(path) ? notebookAsScript(text) : text, syntaxOf(text, path));
}
