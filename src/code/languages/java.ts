import type { Node } from "web-tree-sitter";
import { JAVA } from "../lexicons.ts";
import { PLUS, readString } from "../literals.ts";
import {
  childOfType,
  each,
  field,
  outsideFunctions,
  readCallBefore,
  readClass,
  readComment,
  readFunction,
  readLambda,
  type Syntax,
} from "../syntax.ts";

function basesOf(node: Node): (Node | undefined)[] {
  const interfaces = childOfType(node, "super_interfaces", "extends_interfaces")?.firstNamedChild;
  return [field(node, "superclass"), ...(interfaces?.namedChildren ?? [])];
}

export const java: Syntax = {
  lexicon: JAVA,
  receivers: { this: "self" },
  joiner: PLUS,
  readers: {
    ...each("line_comment block_comment", readComment),
    string_literal: readString,
    ...each("method_invocation object_creation_expression", readCallBefore("arguments")),
    lambda_expression: readLambda,
    method_reference: (node, found) => found.call(node.startIndex, node.endIndex),
    ...each("method_declaration constructor_declaration compact_constructor_declaration", readFunction),
    ...each(
      "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration",
      readClass(basesOf),
    ),
    // The methods of an anonymous class are named after the field or constant that holds it.
    ...each(
      "variable_declarator enum_constant",
      outsideFunctions((node, found) => {
        const kind = field(node, "value")?.type === "lambda_expression" ? "function" : "scope";
        found.define(node, { kind, name: found.text(field(node, "name")) });
      }),
    ),
    import_declaration(node, found) {
      const steps = found.path(childOfType(node, "scoped_identifier"));
      if (childOfType(node, "asterisk")) return found.import(steps.join("/"));
      const isStatic = /^import\s+static\s/.test(found.text(node));
      found.import((isStatic ? steps.slice(0, -1) : steps).join("/"), steps.at(-1));
    },
  },
};
