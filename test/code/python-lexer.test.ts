import { readFileSync } from "node:fs";
import fc from "fast-check";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { byGrammar, byLexer } from "./python-reference.ts";

function expectAgreement(found, reference) {
  expect(found).toEqual({
    definitions: reference.definitions,
    imports: reference.imports,
    // Constants that are read count as calls too, and the reference leaves out joined literals.
    calls: expect.arrayContaining(reference.calls),
    literals: expect.arrayContaining(reference.literals),
  });
}

const name = fc.constantFrom("load", "define", "classes", "imports", "größe", "_x", "if_", "f", "rb");
/** Text that looks like code, to a lexer that has lost its place. */
const DECOYS = [
  String.raw`"a \" def x(): ("`,
  String.raw`'ends in \\'`,
  String.raw`r'\' # ('`,
  `"# no comment ["`,
  `f"{fake(1)} {{"`,
  `'''\ndef fake():\n  "\nclass Fake: )'''`,
  `"""a ""\\"\nimport fake\n"""`,
  `"goes \\\non"`,
  `""`,
];

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("1", "x[1:]", '"plain words"', "'more words'", ...DECOYS),
    fc.tuple(name, tie("expression")).map(([callee, value]) => `${callee}(${value})`),
    fc.tuple(name, tie("expression")).map(([callee, value]) => `a.b().${callee}(  # fake(\n${value},\n)`),
    fc.tuple(tie("expression"), tie("expression")).map(([key, value]) => `{\n${key}:\n [${value}]}`),
    fc.tuple(tie("expression"), tie("expression")).map(([left, right]) => `(${left}) \\\n or not(${right})`),
    tie("expression").map((value) => `(lambda x: ${value})`),
  ),
}));

const simple = fc.oneof(
  fc.tuple(name, expression).map(([target, value]) => `${target} = ${value}`),
  fc.tuple(name, expression).map(([callee, value]) => `x = 1; ${callee}(${value})  # def fake():`),
  name.map((module) => `from .pkg import (\n${module} as other,\n)`),
  name.map((module) => `import pkg.${module}`),
  name.map((module) => `import os; from .. import ${module}  # import fake`),
  name.map((module) => `if x: import ${module} \\\n as other`),
  name.map((own) => `def ${own}(): pass`),
);

const head = fc.oneof(
  fc.tuple(name, expression).map(([own, value]) => [`def ${own}(a,\nb=${value}) -> "T":`]),
  fc
    .tuple(name, name, expression)
    .map(([own, mark, value]) => [`@${mark}(${value})`, "", "# note", `async def ${own}():`]),
  fc.tuple(name, name).map(([own, base]) => [`class ${own}(${base}(1)):  # note`]),
  expression.map((value) => [`if ${value}:`]),
  name.map((callee) => [`with ${callee}() as y:`]),
);

/** Logical lines, each with the indentation of its first physical line. */
const { block } = fc.letrec((tie) => ({
  statement: fc.oneof(
    { maxDepth: 3 },
    simple.map((line) => [line]),
    fc
      .tuple(head, fc.constantFrom("  ", "\t"), tie("block"))
      .map(([lines, indent, body]) => [...lines, ...body.map((line) => indent + line)]),
  ),
  block: fc.array(tie("statement"), { minLength: 1, maxLength: 3 }).map((statements) => statements.flat()),
}));

test("the lexer agrees with the full grammar on generated code", async () => {
  const property = fc.asyncProperty(block, fc.constantFrom("\n", "\r\n"), async (lines, lineEnd) => {
    const source = `${lines.join("\n")}\n`.replaceAll("\n", lineEnd);
    const [found, reference] = [await byLexer(source), await byGrammar(source)];
    // The grammar refuses some lines in brackets that are indented less than their block.
    fc.pre(reference !== undefined);
    expectAgreement(found, reference);
    expect(found.calls).toEqual(reference.calls);
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
});

test.each(globSync("{training,examples,test}/**/*.py"))(
  "the lexer agrees with the full grammar on %s",
  async (path) => {
    const source = readFileSync(path, "utf8");
    expectAgreement(await byLexer(source), await byGrammar(source));
  },
);
