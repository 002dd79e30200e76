import type { Node } from "web-tree-sitter";
import type { Findings } from "../findings.ts";
import { unescaped, unquoted, withHoles } from "../literals.ts";
import { relativeModule } from "../names.ts";
import {
  childOfType,
  each,
  field,
  outsideFunctions,
  type Reader,
  readComment,
  readLambda,
  type Syntax,
} from "../syntax.ts";

const MIXINS = new Set(["include", "extend", "prepend"]);
const CLASS_BUILDER = /^(?:Struct\.new|Class\.new|Module\.new|Data\.define)\b/;

const withoutHoles = (node: Node, found: Findings) => withHoles(node, found.source, (type) => type === "interpolation");

const readString: Reader = (node, found) => {
  const text = withoutHoles(node, found);
  found.literal(node, text.startsWith("%") ? unescaped(text.replace(/^%[qQ]?./s, "").slice(0, -1)) : unquoted(text));
};

/** The calls that act as declarations. */
function readDeclaration(node: Node, name: string, found: Findings): void {
  const values = () => field(node, "arguments")?.namedChildren ?? [];
  if (MIXINS.has(name)) {
    for (const base of found.lastNames(values())) if (base !== "self") found.note("bases", node.startIndex, base);
  } else if (name === "require" || name === "require_relative" || name === "autoload") {
    const value = values().at(-1);
    const path = unquoted(found.text(value));
    found.notLiterals.add(value?.startIndex ?? -1);
    if (path) found.import(name === "require_relative" ? relativeModule(path) : path);
  } else if (name === "define_method" && field(node, "block") && !found.insideFunction(node)) {
    found.define(node, { kind: "function", name: /^[:"'](\w+[?!=]?)["']?$/.exec(found.text(values()[0]))?.[1] ?? "" });
  }
}

const readCall: Reader = (node, found) => {
  const method = field(node, "method");
  if (!method) return;
  const name = found.text(method);
  const suffix = /[?!]$/.test(name) ? name.slice(-1) : "";
  found.call(node.startIndex, method.endIndex - suffix.length, suffix);
  if (method.startIndex === node.startIndex) readDeclaration(node, name, found);
};

export const ruby: Syntax = {
  joiner: /^ *(?:(?:\\\r?\n|\+)\s*)?$/,
  readers: {
    comment: readComment,
    string: readString,
    heredoc_body: (node, found) => found.literal(node, withoutHoles(node, found).replace(/\n[^\n]*$/, "")),
    lambda: readLambda,
    call: readCall,
    ...each(
      "method singleton_method",
      outsideFunctions((node, found) =>
        found.define(node, { kind: "function", name: found.text(field(node, "name")) }),
      ),
    ),
    class: outsideFunctions((node, found) => {
      const parent = field(node, "superclass")?.firstNamedChild;
      const bases = found.lastNames([parent?.type === "call" ? field(parent, "receiver") : parent]);
      found.define(node, { kind: "class", name: found.path(field(node, "name")).at(-1) ?? "", bases });
    }),
    // A module is a namespace for classes, and a type only where it has members of its own.
    module: outsideFunctions((node, found) => {
      const hasMembers = childOfType(
        field(node, "body"),
        "method",
        "singleton_method",
        "singleton_class",
        "call",
        "if",
      );
      const name = found.path(field(node, "name")).at(-1) ?? "";
      found.define(node, { kind: hasMembers ? "class" : "scope", name, namespace: true });
    }),
    assignment: outsideFunctions((node, found) => {
      const value = field(node, "right");
      if (field(value, "block") && CLASS_BUILDER.test(found.text(value))) {
        found.define(node, { kind: "class", name: found.path(field(node, "left")).at(-1) ?? "" });
      }
    }),
  },
};
