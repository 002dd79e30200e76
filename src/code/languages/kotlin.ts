import type { Node } from "web-tree-sitter";
import { PLUS, unquoted, withHoles } from "../literals.ts";
import {
  childOfType,
  each,
  field,
  outsideFunctions,
  readClass,
  readComment,
  readLambda,
  type Syntax,
  unlessShortLocal,
} from "../syntax.ts";

/** The grammar ends a class at a line break before its primary constructor. */
const DETACHED_CONSTRUCTOR =
  /(?<=\bclass \w{1,99}(?:<[^\n]{1,99}>)?)\r?\n(?:[ \t]*\/\/.*\r?\n){0,9}(?=[ \t]*(?:@?\w{1,40}\s{1,40}){0,4}constructor\()/g;
/** It also takes this soft keyword for a modifier where it names a variable. */
const FINAL_AS_NAME = /\bfinal\b(?! +\w)/g;

/** And it loses the class at an annotated accessor. */
const ACCESSOR_ANNOTATION = /@\w{1,40}(?:\([^\n]{0,200}\))?(?=\s{1,40}[gs]et\()/g;

const spaces = (text: string) => " ".repeat(text.length);

const basesOf = (node: Node) =>
  (childOfType(node, "delegation_specifiers")?.namedChildren ?? []).map(
    (base) => childOfType(base, "user_type") ?? childOfType(base.firstNamedChild, "user_type"),
  );

const readBlock = (name: string) =>
  outsideFunctions((node, found) => {
    if (childOfType(node, "block")) found.define(node, { kind: "function", name });
  });

export const kotlin: Syntax = {
  receivers: { this: "self" },
  joiner: PLUS,
  prepare: (source) =>
    source.replace(DETACHED_CONSTRUCTOR, spaces).replace(ACCESSOR_ANNOTATION, spaces).replace(FINAL_AS_NAME, "fina_"),
  readers: {
    ...each("line_comment block_comment", readComment),
    ...each("string_literal multiline_string_literal", (node, found) => {
      const text = withHoles(node, found.source, (type) => type === "interpolation");
      found.literal(node, unquoted(text.replace(/(?<!\\)\$[a-z_]\w*/gi, "{}")));
    }),
    call_expression: (node, found) => found.call(node.startIndex, node.firstChild?.endIndex ?? 0),
    function_declaration: unlessShortLocal((node, found) => {
      const name = found.text(field(node, "name")).replaceAll("`", "");
      if (childOfType(node, "function_body")) found.define(node, { kind: "function", name });
    }),
    lambda_literal: readLambda,
    anonymous_initializer: readBlock("init"),
    secondary_constructor: readBlock("constructor"),
    ...each("class_declaration object_declaration", readClass(basesOf)),
    property_declaration: outsideFunctions((node, found) => {
      const name = found.text(childOfType(node, "variable_declaration")?.firstNamedChild);
      const hasCode = node.namedChildren.some(
        (child) =>
          child.type === "lambda_literal" || (/^[gs]etter$/.test(child.type) && childOfType(child, "function_body")),
      );
      found.define(node, { kind: hasCode ? "function" : "scope", name });
    }),
    enum_entry: outsideFunctions((node, found) =>
      found.define(node, { kind: "scope", name: found.text(childOfType(node, "identifier")) }),
    ),
    import(node, found) {
      const steps = found.path(childOfType(node, "qualified_identifier"));
      if (found.text(node).includes("*")) found.import(steps.join("/"));
      else found.import(steps.join("/"), steps.at(-1), found.text(childOfType(node, "identifier")) || steps.at(-1));
    },
  },
};
