import type { Node } from "web-tree-sitter";
import type { Findings } from "../findings.ts";
import { readString, unescaped, unquoted, withHoles } from "../literals.ts";
import { relativeModule } from "../names.ts";
import {
  childOfType,
  each,
  field,
  outsideFunctions,
  type Reader,
  readClass,
  readComment,
  readFunction,
  readLambda,
  type Syntax,
} from "../syntax.ts";

const withoutHoles = (node: Node, found: Findings) =>
  withHoles(node, found.source, (type) => type !== "string_content" && type !== "escape_sequence").replaceAll(
    "{{}}",
    "{}",
  );

const basesOf = (node: Node) =>
  ["base_clause", "class_interface_clause"].flatMap((type) => childOfType(node, type)?.namedChildren ?? []);

const readCall: Reader = (node, found) =>
  found.call(
    node.startIndex,
    (field(node, "arguments") ?? childOfType(node, "arguments"))?.startIndex ?? node.endIndex,
  );

const readUse: Reader = (node, found) => {
  const group = field(node, "body");
  const prefix = group ? found.path(childOfType(node, "namespace_name")) : [];
  for (const clause of (group ?? node).namedChildren) {
    if (clause.type !== "namespace_use_clause") continue;
    const steps = [...prefix, ...found.path(clause.firstNamedChild)];
    found.import(steps.join("/"), steps.at(-1), found.text(field(clause, "alias")) || steps.at(-1));
  }
};

export const php: Syntax = {
  receivers: { $this: "self", static: "self", parent: "super" },
  joiner: /^\s*\.\s*(?:([\w$>()[\]:-]+)\s*\.\s*)?$/,
  readers: {
    comment: readComment,
    string: readString,
    encapsed_string: (node, found) => found.literal(node, unquoted(withoutHoles(node, found))),
    heredoc_body: (node, found) => found.literal(node, unescaped(withoutHoles(node, found))),
    nowdoc_body: (node, found) => found.literal(node, found.text(node)),
    ...each(
      "function_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression",
      readCall,
    ),
    anonymous_function: readLambda,
    object_creation_expression: readCall,
    ...each("function_definition method_declaration", readFunction),
    ...each("class_declaration interface_declaration trait_declaration enum_declaration", readClass(basesOf)),
    assignment_expression: outsideFunctions((node, found) => {
      if (!field(node, "right")?.type.endsWith("_function")) return;
      found.define(node, { kind: "function", name: found.path(field(node, "left")).at(-1)?.replace("$", "") ?? "" });
    }),
    use_declaration(node, found) {
      for (const trait of found.lastNames(node.namedChildren)) found.note("bases", node.startIndex, trait);
    },
    namespace_use_declaration: readUse,
    ...each("require_expression require_once_expression include_expression include_once_expression", (node, found) => {
      const path = /["']\/?([\w./-]{1,200})["']\)?$/.exec(found.text(node))?.[1];
      if (path) found.import(relativeModule(path));
    }),
  },
};
