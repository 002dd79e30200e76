// What the full grammar finds in Python, beside what the product finds with its lexer.
import { grammarOf } from "../../src/code/grammars.ts";
import { isFunction } from "../../src/code/outline.ts";
import { outlineOf } from "../../src/code/parse.ts";
import { lastName } from "../../src/text/names.ts";

const sorted = (values) => [...new Set(values)].sort();

function around(node, type) {
  const found = [];
  for (let outer = node.parent; outer; outer = outer.parent) if (outer.type === type) found.unshift(outer);
  return found;
}

function definition(node) {
  const name = [...around(node, "class_definition"), node].map((one) => one.childForFieldName("name").text).join(".");
  const first = node.parent.type === "decorated_definition" ? node.parent : node;
  return `${name} ${first.startPosition.row + 1}-${node.endPosition.row + 1}`;
}

function calledName(call) {
  let callee = call.childForFieldName("function");
  // It reads `*f(x)` as a call of `*f`.
  if (callee.type === "list_splat") callee = callee.firstNamedChild;
  if (callee.type === "attribute") return callee.childForFieldName("attribute").text;
  return callee.type === "identifier" ? callee.text : [];
}

/** A literal that is kept as it is written: no docstring, and not joined to another. */
function plainValue(string) {
  const { parent } = string;
  const isStatement = parent.type === "module" || parent.type === "block" || parent.type === "expression_statement";
  if (isStatement || parent.type === "concatenated_string" || parent.type === "binary_operator") return [];
  return /^["'](\w[\w ]{1,99}\w)["']$/.exec(string.text)?.[1] ?? [];
}

/** Nothing for code that the grammar does not accept. */
export async function byGrammar(source) {
  const tree = (await grammarOf("python")).parser.parse(source);
  const all = (...types) => tree.rootNode.descendantsOfType(types);
  // The lexer does not look into f-strings.
  const outsideStrings = (node) => around(node, "string").length === 0;
  const found = tree.rootNode.hasError
    ? undefined
    : {
        definitions: all("function_definition", "class_definition")
          .filter((node) => around(node, "function_definition").length === 0)
          .map(definition),
        calls: sorted(all("call").filter(outsideStrings).flatMap(calledName)),
        literals: sorted(all("string").filter(outsideStrings).flatMap(plainValue)),
        imports: sorted(
          all("import_statement", "import_from_statement").flatMap((node) =>
            node.childrenForFieldName("name").map((name) => lastName((name.childForFieldName("alias") ?? name).text)),
          ),
        ),
      };
  tree.delete();
  return found;
}

export async function byLexer(source) {
  const { units, imports } = await outlineOf(source, "python");
  return {
    definitions: units
      .filter((unit) => isFunction(unit) || unit.kind === "class")
      .map(({ name, startLine, endLine }) => `${name} ${startLine}-${endLine}`),
    calls: sorted(units.flatMap(({ calls }) => calls.map(lastName))),
    literals: sorted(units.flatMap(({ literals }) => literals)),
    imports: sorted(imports.flatMap(({ local }) => (local === "*" ? [] : local))),
  };
}
