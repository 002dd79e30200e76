import { isCode } from "./file-kinds.ts";
import { extensionOf } from "./languages.ts";

const EXTENSIONS = {
  stylesheet: "css scss less pcss postcss qss tcss wxss",
  markup: `html htm xhtml j2 jinja jinja2 njk nunjucks twig liquid erb rhtml ejs eex heex leex hbs handlebars mustache
    tmpl tpl tplx gotmpl gohtml cshtml razor aspx ascx jsp jspx gsp ftl ftlh vm mako latte phtml html_t xaml axaml ui
    fxml xsl xslt wxml vue svelte astro`,
  indented: "qml pug jade haml slim",
  indentedStylesheet: "sass styl",
  xml: "xml xsd wsdl plist csproj vbproj fsproj vcxproj props targets resx nuspec config tld qrc wxs",
  nestedKeys: "yaml yml json jsonc json5 cson neon hcl tf nix",
  flatKeys: "toml ini cfg cnf conf properties editorconfig service desktop",
  sql: "sql psql pgsql plsql hql cql ddl",
  grammar: "y yy yacc ypp g4 g peg pegjs peggy pest ungram ebnf bnf abnf lark gram jison lalrpop",
  makefile: "mk mak make am just",
  equations: "hs lhs elm purs idr agda",
  source: "cmake gradle bzl bazel star proto thrift graphql gql prisma m4 rego",
} as const;

/** How a file is read when no grammar reads it. `source` is code in any language, and `text` is all the rest. */
export type Format = keyof typeof EXTENSIONS | "text";

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([format, list]) => list.split(/\s+/).map((one) => [one, format as Format])),
);

const BY_NAME: readonly (readonly [RegExp, Format])[] = [
  [/\.blade\.php$/, "markup"],
  [/^(?:GNUmakefile|[Mm]akefile|[Jj]ustfile)(?:$|\.)/, "makefile"],
  [/^(?:CMakeLists\.txt|Jenkinsfile|Gemfile|Vagrantfile|BUILD|WORKSPACE|meson\.build|configure\.ac)$/, "source"],
  [/^\.(?:babel|eslint|prettier|stylelint|swc)rc$/, "nestedKeys"],
  [/^\.(?:coveragerc|flake8|pylintrc)$/, "flatKeys"],
];

export function formatOf(path: string): Format {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const extension = extensionOf(name);
  const format = BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? BY_EXTENSION.get(extension);
  if (format) return format;
  // A file that the build fills in is written like its result.
  if (/^(?:in|dist|example|sample|template)$/.test(extension)) return formatOf(name.slice(0, -extension.length - 1));
  return isCode(name) ? "source" : "text";
}
