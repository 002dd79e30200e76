import type { Node } from "web-tree-sitter";
import { GO } from "../lexicons.ts";
import { PLUS, readString, unquoted } from "../literals.ts";
import {
  each,
  field,
  outsideFunctions,
  readCallBefore,
  readComment,
  readFunction,
  readLambda,
  type Syntax,
} from "../syntax.ts";

function embeddedTypes(type: Node | undefined): (Node | undefined)[] {
  if (type?.type === "interface_type") return type.namedChildren.filter((member) => member.type === "type_elem");
  const members = type?.type === "struct_type" ? type.firstNamedChild?.namedChildren : undefined;
  return (members ?? []).filter((member) => !field(member, "name")).map((member) => field(member, "type"));
}

/** By convention the last step of the path, without a major version or a `go-` prefix. */
function packageName(path: string): string | undefined {
  return path
    .replace(/[/.]v\d+$/, "")
    .split("/")
    .at(-1)
    ?.replace(/^go-/, "");
}

export const go: Syntax = {
  lexicon: GO,
  joiner: PLUS,
  declaration: /^(?:(?:const|var|type) )?(?!(?:const|var|type) )(\w+)(?:,| +[^\s:])/,
  readers: {
    comment: readComment,
    interpreted_string_literal: readString,
    raw_string_literal(node, found) {
      const text = found.text(node).slice(1, -1);
      if (!/^\w+:"/.test(text)) found.literal(node, text);
    },
    call_expression: readCallBefore("arguments"),
    composite_literal(node, found) {
      const type = field(node, "type");
      if (type && /^(?!map\[)\w/.test(found.text(type))) {
        found.call(type.startIndex, (field(type, "type") ?? type).endIndex);
      }
    },
    func_literal: readLambda,
    function_declaration: readFunction,
    method_declaration(node, found) {
      const receiver = field(node, "receiver")?.firstNamedChild;
      found.define(node, {
        kind: "function",
        name: found.text(field(node, "name")),
        owners: found.lastNames([field(receiver, "type")]),
        self: found.text(field(receiver, "name")),
      });
    },
    type_spec: outsideFunctions((node, found) => {
      const bases = found.lastNames(embeddedTypes(field(node, "type")));
      found.define(node, { kind: "class", name: found.text(field(node, "name")), bases });
    }),
    // Functions in package-level values: `var run = func() {}`, `var cmd = &Command{Run: func() {}}`.
    ...each(
      "var_spec keyed_element",
      outsideFunctions((node, found) => {
        const isFunction = field(node, "value")?.firstNamedChild?.type === "func_literal";
        if (!isFunction && node.type !== "var_spec") return;
        const key = found.text(node.firstNamedChild);
        found.define(node, { kind: isFunction ? "function" : "scope", name: unquoted(key) || key.split(".").at(-1)! });
      }),
    ),
    import_spec(node, found) {
      const path = field(node, "path");
      const from = unquoted(found.text(path));
      const name = found.text(field(node, "name")) || packageName(from);
      found.notLiterals.add(path?.startIndex ?? -1);
      found.import(from, "*", name === "." ? "*" : name);
    },
  },
};
