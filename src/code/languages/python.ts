import type { Node } from "web-tree-sitter";
import type { Findings } from "../findings.ts";
import { levelsUp } from "../names.ts";
import { field, outsideFunctions, readAttribute, readClass, type Syntax } from "../syntax.ts";
import { pythonSkeleton } from "./python-skeleton.ts";

const readType = readClass((node) =>
  (field(node, "superclasses")?.namedChildren ?? []).filter((base) => base.type !== "keyword_argument"),
);

function importedNames(node: Node, found: Findings): { name: string; alias: string }[] {
  return node.childrenForFieldName("name").map((item) => ({
    name: found.text(field(item, "name") ?? item),
    alias: found.text(field(item, "alias")),
  }));
}

/** The grammar takes quadratic time over a run of comments, so a long one is handed to it as a single line. */
const joinLongComments = (source: string) =>
  source.replace(/^[ \t]*#.*(?:\r?\n[ \t]*#.*)+/gm, (run) => (run.length > 2000 ? run.replace(/[\r\n]/g, " ") : run));

export const python: Syntax = {
  skeleton: pythonSkeleton,
  prepare: joinLongComments,
  receivers: { self: "self", cls: "self" },
  joiner: /^[\s\\]*(?:\+[\s\\]*(?:([\w.()[\]]+)\s*\+\s*)?)?$/,
  readers: {
    decorator: readAttribute,
    function_definition: outsideFunctions((node, found) =>
      found.define(node, { kind: "function", name: found.text(field(node, "name")) }),
    ),
    class_definition: readType,
    import_statement(node, found) {
      for (const { name, alias } of importedNames(node, found)) {
        // Calls keep the last name of their receiver, so `import a.b` is used as `b`.
        found.import(name.replaceAll(".", "/"), "*", alias || name.split(".").at(-1));
      }
    },
    import_from_statement(node, found) {
      const module = found.text(field(node, "module_name"));
      const steps = module.replace(/^\.+/, "");
      const dots = module.length - steps.length;
      const from = (dots ? levelsUp(dots - 1) : "") + steps.replaceAll(".", "/");
      const names = importedNames(node, found);
      for (const { name, alias } of names) found.import(from, name, alias || name);
      if (names.length === 0) found.import(from);
    },
  },
};
