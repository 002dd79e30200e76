import type { Node } from "web-tree-sitter";
import type { Findings } from "../findings.ts";
import { CSHARP } from "../lexicons.ts";
import { PLUS, readString, readTemplate } from "../literals.ts";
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
import { resolveConditionals } from "./conditionals.ts";

const hasCode = (node: Node) =>
  field(node, "body") !== undefined ||
  childOfType(node, "arrow_expression_clause") !== undefined ||
  (field(node, "accessors")?.namedChildren.some((accessor) => field(accessor, "body")) ?? false);

const readMember = (nameOf: (node: Node, found: Findings) => string) =>
  outsideFunctions((node, found) => {
    if (hasCode(node)) found.define(node, { kind: "function", name: nameOf(node, found) });
  });

export const csharp: Syntax = {
  lexicon: CSHARP,
  receivers: { this: "self", base: "super" },
  joiner: PLUS,
  prepare: resolveConditionals,
  readers: {
    comment: readComment,
    ...each("string_literal verbatim_string_literal raw_string_literal", readString),
    interpolated_string_expression: readTemplate("interpolation"),
    lambda_expression: readLambda,
    invocation_expression: readCallBefore("arguments"),
    object_creation_expression: (node, found) => found.call(node.startIndex, field(node, "type")?.endIndex ?? 0),
    ...each("method_declaration constructor_declaration local_function_statement", readFunction),
    ...each(
      "property_declaration event_declaration",
      readMember((node, found) => found.text(field(node, "name"))),
    ),
    indexer_declaration: readMember(() => "this[]"),
    destructor_declaration: readMember((node, found) => `~${found.text(field(node, "name"))}`),
    operator_declaration: readMember((node, found) => `operator${found.text(field(node, "operator"))}`),
    conversion_operator_declaration: readMember((node, found) => {
      const type = found.text(field(node, "type")).replace("?", "");
      return `operator ${type.split("<")[0]!.split(".").at(-1)}`;
    }),
    ...each(
      "class_declaration struct_declaration interface_declaration record_declaration enum_declaration",
      readClass((node) =>
        (childOfType(node, "base_list")?.namedChildren ?? []).map((base) => field(base, "type") ?? base),
      ),
    ),
    using_directive(node, found) {
      const steps = found.path(node.lastNamedChild);
      const alias = found.text(field(node, "name"));
      found.import(steps.join("/"), alias ? steps.at(-1) : "*", alias || "*");
    },
  },
};
