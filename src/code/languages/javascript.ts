import type { Node } from "web-tree-sitter";
import type { Findings } from "../findings.ts";
import { JAVASCRIPT } from "../lexicons.ts";
import { PLUS, readString, readTemplate, unquoted } from "../literals.ts";
import { skipSpaceBack } from "../names.ts";
import {
  childOfType,
  each,
  field,
  outsideFunctions,
  type Reader,
  readAttribute,
  readCallBefore,
  readComment,
  readFunction,
  type Syntax,
  unlessShortLocal,
} from "../syntax.ts";
import { readImport, readReexport, readRequire } from "./javascript-imports.ts";

const FUNCTIONS = new Set(["arrow_function", "function_expression", "generator_function"]);
const CASTS = new Set(["parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"]);
/** Owners that only say how a name is published. */
const HOLDERS = new Set(["module", "exports", "prototype", "this", "window", "global", "globalThis"]);
/** Calls that run the function they are given. Any other, such as `memo`, is taken to return it wrapped. */
const RUNNERS =
  /^(?:define|require|map|flatMap|filter|reduce|forEach|find|findIndex|some|every|sort|then|catch|call|apply|setTimeout|setInterval)$/;
const MAX_WRAPPERS = 5;

function takesCallback(call: Node, found: Findings): boolean {
  const callee = found.path(field(call, "function")).at(-1);
  return callee !== undefined && !RUNNERS.test(callee);
}

/** The function, class or object inside casts and wrappers such as `memo(forwardRef(...))`. */
function unwrap(value: Node | null | undefined, found: Findings): Node | undefined {
  let node = value;
  for (let depth = 0; node && depth < MAX_WRAPPERS; depth++) {
    const { type } = node;
    if (CASTS.has(type)) node = node.firstNamedChild;
    else if (type === "assignment_expression") node = field(node, "right");
    else if (type !== "call_expression") return node;
    else if (!takesCallback(node, found)) return undefined;
    else {
      const values = field(node, "arguments")?.namedChildren ?? [];
      node = values.find((argument) => FUNCTIONS.has(argument.type)) ?? values.find((argument) => !argument.isExtra);
    }
  }
  return undefined;
}

function basesOf(node: Node, found: Findings): string[] {
  const heritage = childOfType(node, "class_heritage", "extends_type_clause")?.namedChildren ?? [];
  return found.lastNames(heritage.flatMap((part) => (part.type.endsWith("_clause") ? part.namedChildren : part)));
}

/** Names a value after what holds it. `fallback` serves a function or class that has no name at all. */
function bind(holder: Node, path: readonly string[], value: Node | undefined, found: Findings, fallback = ""): void {
  const inner = unwrap(value, found);
  if (!inner) return;
  const { type } = inner;
  const owners = path.slice(-2, -1);
  if (type === "object") {
    if (path.length > 0) found.define(holder, { kind: "scope", name: path.at(-1)! });
  } else if (type === "class" || FUNCTIONS.has(type)) {
    const name = path.at(-1) ?? (found.text(field(inner, "name")) || fallback);
    if (type !== "class") found.define(holder, { kind: "function", name, owners });
    else if (found.definitions.at(-1)?.end !== holder.endIndex) {
      found.define(holder, { kind: "class", name, bases: basesOf(inner, found) });
    }
  }
}

function keyName(key: Node | undefined, found: Findings): string {
  const text = found.text(key);
  return text.startsWith("[") ? (found.path(key?.firstNamedChild).at(-1) ?? "computed") : unquoted(text) || text;
}

const readMember = (keyField: string) =>
  unlessShortLocal((node, found) => {
    const value = field(node, "value");
    // Most members of large tables are plain data.
    if (!value || /["'\d[]/.test(found.source[value.startIndex]!)) return;
    bind(node, [keyName(field(node, keyField), found)], value, found);
  });

const readAssignment = (targetField: string, valueField: string) =>
  unlessShortLocal((node, found) => {
    const target = field(node, targetField);
    const value = field(node, valueField);
    if (!target || !value) return;
    if (found.source.startsWith("require(", value.startIndex)) return readRequire(target, value, found);
    const key = unquoted(found.text(field(target, "index")));
    const path = key ? [...found.path(field(target, "object")), key] : found.path(target);
    const own = path.filter((name) => !HOLDERS.has(name));
    if (path.length > 0) bind(node, own, value, found, "exports");
  });

/** A callback is a unit only when it has a name of its own, and is not a wrapper that is run at once. */
const readNamedCallback = unlessShortLocal((node, found) => {
  const call = field(node, "name") && node.parent?.parent;
  if (call?.type === "call_expression" && takesCallback(call, found)) readFunction(node, found);
});

const readElement: Reader = (node, found) => {
  const name = field(node, "name");
  if (name && /[A-Z.]/.test(found.text(name))) found.call(name.startIndex, name.endIndex);
};

/** JavaScript, TypeScript and their JSX forms: the grammars share their node types. */
export const javascript: Syntax = {
  lexicon: JAVASCRIPT,
  receivers: { this: "self" },
  joiner: PLUS,
  readers: {
    comment: readComment,
    decorator: readAttribute,
    string: readString,
    template_string: readTemplate("template_substitution"),
    import_statement: readImport,
    ...each("call_expression new_expression", readCallBefore("arguments")),
    ...each("jsx_opening_element jsx_self_closing_element", readElement),
    ...each("function_declaration generator_function_declaration", readFunction),
    function_expression: readNamedCallback,
    ...each(
      "class_declaration abstract_class_declaration interface_declaration enum_declaration",
      outsideFunctions((node, found) =>
        found.define(node, { kind: "class", name: found.text(field(node, "name")), bases: basesOf(node, found) }),
      ),
    ),
    method_definition: unlessShortLocal((node, found) =>
      found.define(node, { kind: "function", name: keyName(field(node, "name"), found) }),
    ),
    pair: readMember("key"),
    field_definition: readMember("property"),
    public_field_definition: readMember("name"),
    variable_declarator: readAssignment("name", "value"),
    assignment_expression: readAssignment("left", "right"),
    export_statement(node, found) {
      const declaration = field(node, "declaration");
      if (declaration) return found.attribute(node, skipSpaceBack(found.source, declaration.startIndex));
      readReexport(node, found);
      if (!found.insideFunction(node)) bind(node, [], field(node, "value"), found, "default");
    },
  },
};
