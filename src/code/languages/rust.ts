import type { Node } from "web-tree-sitter";
import type { Definition, Findings } from "../findings.ts";
import { RUST } from "../lexicons.ts";
import { readString } from "../literals.ts";
import { levelsUp } from "../names.ts";
import {
  childOfType,
  each,
  field,
  readAttribute,
  readCallBefore,
  readComment,
  readLambda,
  type Syntax,
  unlessShortLocal,
} from "../syntax.ts";
import { readTokens } from "../tokens.ts";

const TEST_ATTRIBUTE =
  /#\[(?:(?:\w+::)?(?:test|bench|rstest|test_case)\b|cfg\((?:all\((?:[\w ="-]{1,40},\s?)?)?test\b)/;
const ITEM = /\b(?:fn|struct|enum|trait|impl|use|mod)\s/;
const MAX_USE_DEPTH = 8;

const readItem = (describe: (node: Node, found: Findings) => Definition) =>
  unlessShortLocal((node, found) =>
    found.define(node, { ...describe(node, found), test: TEST_ATTRIBUTE.test(found.attributesOf(node)) }),
  );

/** Paths from `crate` keep that step; `self` and `super` become relative to the current module. */
function modulePath(steps: readonly string[]): string {
  const own = steps.filter((step) => step !== "self" && step !== "super");
  const isRelative = steps[0] === "self" || steps[0] === "super";
  return (isRelative ? levelsUp(steps.filter((step) => step === "super").length) : "") + own.join("/");
}

function readUse(node: Node | undefined, prefix: readonly string[], found: Findings, depth = 0): void {
  if (!node || node.isExtra || depth > MAX_USE_DEPTH) return;
  if (node.type.endsWith("use_list")) {
    const steps = [...prefix, ...found.path(field(node, "path"))];
    for (const item of (field(node, "list") ?? node).namedChildren) readUse(item, steps, found, depth + 1);
  } else if (node.type === "use_wildcard") {
    found.import(modulePath([...prefix, ...found.path(node.firstNamedChild)]));
  } else {
    const steps = [...prefix, ...found.path(node.type === "use_as_clause" ? field(node, "path") : node)];
    const isModule = steps.at(-1) === "self" || steps.length === 1;
    const local = found.text(field(node, "alias")) || steps.findLast((step) => step !== "self");
    found.import(modulePath(isModule ? steps : steps.slice(0, -1)), isModule ? "*" : steps.at(-1), local);
  }
}

/** The grammar leaves a macro's arguments as tokens. They hold items at the top level, and calls in a function. */
function readMacro(node: Node, found: Findings): void {
  const tokens = childOfType(node, "token_tree");
  if (!tokens) return;
  found.call(node.startIndex, field(node, "macro")?.endIndex ?? node.startIndex);
  const text = found.text(tokens);
  if (!found.insideFunction(node) && ITEM.test(text)) {
    found.define(node, { kind: "scope", name: "", test: TEST_ATTRIBUTE.test(found.attributesOf(node)) });
    found.readAgain({ start: tokens.startIndex + 1, end: tokens.endIndex - 1 });
    // The strings have just been read, in their own units.
    for (const string of tokens.descendantsOfType(["string_literal", "raw_string_literal"])) {
      found.notLiterals.add(string.startIndex);
    }
    return;
  }
  readTokens(tokens.startIndex, tokens.endIndex, found, { strings: false });
}

function implementedType(node: Node, found: Findings): string {
  const type = field(node, "type");
  return found.path(type).at(-1) ?? /\w+/.exec(found.text(type))?.[0] ?? "";
}

export const rust: Syntax = {
  lexicon: RUST,
  receivers: { self: "self", Self: "self" },
  readers: {
    ...each("line_comment block_comment", readComment),
    ...each("string_literal raw_string_literal", readString),
    attribute_item: readAttribute,
    call_expression: readCallBefore("arguments"),
    struct_expression: readCallBefore("body"),
    closure_expression: readLambda,
    macro_invocation: readMacro,
    use_declaration: (node, found) => readUse(field(node, "argument"), [], found),
    ...each(
      "function_item macro_definition",
      readItem((node, found) => ({ kind: "function", name: found.text(field(node, "name")) })),
    ),
    ...each(
      "struct_item enum_item union_item trait_item",
      readItem((node, found) => ({
        kind: "class",
        name: found.text(field(node, "name")),
        bases: found.lastNames(field(node, "bounds")?.namedChildren.filter((bound) => bound.type !== "lifetime") ?? []),
      })),
    ),
    impl_item: readItem((node, found) => ({
      kind: "scope",
      name: implementedType(node, found),
      bases: found.lastNames([field(node, "trait")]),
    })),
    mod_item: readItem((node, found) => {
      const name = found.text(field(node, "name"));
      if (!field(node, "body")) found.import(`./${name}`, "*", name);
      return { kind: "scope", name: "" };
    }),
  },
};
