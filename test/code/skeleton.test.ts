import { readFileSync } from "node:fs";
import fc from "fast-check";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { Findings } from "../../src/code/findings.ts";
import { csharp } from "../../src/code/languages/csharp.ts";
import { go } from "../../src/code/languages/go.ts";
import { java } from "../../src/code/languages/java.ts";
import { javascript } from "../../src/code/languages/javascript.ts";
import { rust } from "../../src/code/languages/rust.ts";
import { languageOf } from "../../src/code/languages.ts";
import { outlineOf } from "../../src/code/parse.ts";
import { findGaps } from "../../src/code/skeleton.ts";

const SYNTAXES = { csharp, go, java, javascript, typescript: javascript, rust };

async function expectAgreement(source, language) {
  const syntax = SYNTAXES[language];
  const { lexicon } = syntax;
  const spared = await outlineOf(source, language);
  syntax.lexicon = undefined;
  const whole = await outlineOf(source, language).finally(() => Object.assign(syntax, { lexicon }));
  expect(spared).toEqual(whole);
}

const lines = (text) => text.trim().split(/\n\s*/);
const LONG = "step();\n".repeat(20);
const COMMON = [
  String.raw`a.b.load(x, "some } words // here" + x + "and \" more");`,
  "first().second(third(), '{');",
  '/* fake(" { */ real();',
  "// It ends with a dot.\nreal();",
];

/** For each language: a function around a body, a block around one, and statements that could mislead a lexer. */
const LANGUAGES = {
  java: [
    (body, i) => `class A${i} {\n/** What it is for, at length. */\nvoid f() throws E {\n${body}\n}\n}`,
    (body) => `if (ok(x)) {\n${body}\n} else { other(argument, 2); }`,
    [
      ...lines(`
        var m = new HashMap<String, List<X>>(size());
        list.forEach(x -> print(x)); list.map(String::valueOf); List.<X>of(1);
        run(new Task() { public void go() { inner(); } });
        if (o instanceof Point(int x)) { this.draw(x); super.draw(A.class); }
        try (var r = open()) { return (a > (b)); } catch (E e) { throw new F("failed badly"); }`),
      'String s = """\n  a "block" of { text\n""";',
      `Runnable later = () -> {\n${LONG}};`,
    ],
  ],
  csharp: [
    (body, i) => `class A${i} {\n/// <summary>What it is for.</summary>\nint P { get {\n${body}\n} }\n}`,
    (body) => `foreach (var x in All()) {\n${body}\n}`,
    [
      ...lines(String.raw`
        var m = new Map<int, X> { Size = Count() }; var n = new int[Length()]; Foo f = new();
        Get<List<X>>(typeof(X), nameof(x)); base.Run(x?.Name());
        Log($"{Inner("a")} {{ words"); Log(@"a ""path"" \");
        var pairs = new Queue<(A, B)>();
        int Local(int x) => Twice(x);`),
      "#region Don't read this\n#endregion",
      `Action later = () => {\n${LONG}};`,
    ],
  ],
  go: [
    (body, i) => `// F is for this, at length.\n// And for that.\nfunc (s *S) F${i}() {\n${body}\n}`,
    (body) => `for _, x := range all() {\n${body}\n}`,
    [
      ...lines(`
        m := map[string]pkg.Item{"a key": pkg.Item{}}; b := []byte(s.name())
        items[0].Close(); Map[int](xs); done <- struct{}{}
        defer func() { recover() }(); use(\`raw { text\`)`),
      `later := func() {\n${LONG}}`,
    ],
  ],
  typescript: [
    (body, i) =>
      i === 0 ? `function f(): void {\n${body}\n}` : `/** It runs at once. */\n(function () {\n${body}\n})();`,
    (body) => `if (ok(x)) {\n${body}\n} else { other(argument, 2); }`,
    [
      ...lines(`
        x = a / b(c) / d; y = /["'{]\\/(/.test(z);
        use(...rest(), p.catch(e), typeof (x), f?.(1), g<T>(2), new Map, new a.Set(3));
        source = "a" + /Fake(x)/.source;
        table = { meta: { kind: "some words", made: make(1) }, list: [{ key: "more words" }] };
        log(\`a \${inner("b")} {\`); const fs = require("fs");
        const o = { run(a) { go(); }, "quoted key"(b) { go(); }, short: () => go() };`),
      `const later = () => {\n${LONG}};`,
    ],
  ],
  rust: [
    (body, i) => `/// What it is for, at length.\n///\n#[inline]\nfn f${i}<'a>(x: &'a T) -> U {\n${body}\n}`,
    (body) => `if let Some(x) = next() {\n${body}\n} else { other(argument, 2); }`,
    [
      ...lines(`
        let Pair(a, b) = split(Point { x: 1 }); Ok(Self::new(0..len()));
        assert!(check(x), "it {} failed", y); outer!(inner![1]); use_it(r#"raw " text"#, b'"');
        items.map(|Item(x)| x).collect::<Vec<_>>();
        while x == LIMIT { spin(); } for Entry(x) in all { spin(); }`),
      "match x {\n  Some(y) => Ok(y),\n  A(z)\n  | B(z) if fits(z) => Err(z),\n}",
      `let later = |x| {\n${LONG}};`,
    ],
  ],
};

test.each(Object.entries(LANGUAGES))("%s has the same outline without its plain blocks", async (language, sample) => {
  const [inFunction, inBlock, own] = sample;
  const plain = inFunction(COMMON[0], 0);
  expect(findGaps(plain, SYNTAXES[language].lexicon, new Findings(plain)).at(-1).tokens).toHaveLength(3);

  const statement = fc.constantFrom(...COMMON, ...own);
  const body = fc.array(fc.oneof(statement, statement.map(inBlock)), { minLength: 1, maxLength: 2 });
  const file = fc.array(body, { minLength: 1, maxLength: 2 });
  const property = fc.asyncProperty(file, fc.constantFrom("\n", "\r\n"), (bodies, lineEnd) => {
    const source = bodies.map((statements, i) => `${inFunction(statements.join("\n"), i)}\n`).join("");
    return expectAgreement(source.replaceAll("\n", lineEnd), language);
  });
  await fc.assert(property, { seed: 7, numRuns: 80 });
});

test("and so have the examples, and our own code", async () => {
  for (const path of globSync(["examples/**/*.{cs,go,java,js,rs,ts}", "src/index/*.ts"])) {
    await expectAgreement(readFileSync(path, "utf8"), languageOf(path));
  }
});
