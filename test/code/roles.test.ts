import { expect, test } from "vitest";
import { contentRule } from "../../src/code/content.ts";
import { classifyFiles, classifyPaths, isWanted } from "../../src/code/roles.ts";

const LISTING = {
  source: `shop/__init__.py shop/test/client.py shop/testing/asserts.py shop/examples/loader.py shop/build/steps.py
    src/_pytest/main.py latest/api.py contest/entry.go lib/dist/normal.js build/compile.js gen/types.go
    pkg/external/client.go core/src/main/java/org/example/test/LoadTest.java addon-test/src/main/java/vendor/A.java
    lib/shop/test_helpers.rb src/spec/parser.ts speed.pyx App.vue scripts/release.sh src/locale/de.js src/target/arm.rs
    app/lab_tests/models.py src/it/page.tsx src/stories/feed.ts spec-tools/spec/schema.go src/ray/task_spec.cc
    src/pod_spec.go shop/test_utils/asserts.py shop/brain_unittest.py
    src/components/Pods/List.jsx app/fixtures/league.rb`,
  test: `tests/test_cart.py tests/pages/index.html shop/tests/helpers.py shop/test_cart.py conftest.py queue_test.go
    web/cart.spec.tsx web/__tests__/cart.js core/src/test/java/A.java io/src/jvmTest/kotlin/A.kt spec/cart_spec.rb
    Src/Shop.Tests/Cart.cs Src/Shop.Tests/CartTests.cs Tests/CartTest.php src/queue/tests.rs testing/python/collect.py
    src/CoreTests/Setup.cs src/Shop.Tests.Web/Host.cs src/Shop.TestUtilities/Clock.cs src/CoreTests/Core.csproj src/Shop.Tests.Web/Web.csproj
    src/host/UnitTests_Core/main.cpp
    internal/testutil/server.go store/mock_store.go web/src/mocks/handlers.ts web/src/setupTests.ts src/test_utils.rs
    crates/test-utils/src/lib.rs weaver/testsrc/org/A.java cdk_integration_tests/run.py app/src/androidTest/java/A.kt`,
  example: `examples/basic.py docs/conf.py benches/parse.rs crates/a/examples/b.rs web/src/Cart.stories.tsx
    web/src/sort.bench.ts src/Shop.Benchmarks/Program.cs shop-samples/src/main/java/A.java`,
  docs: "README.md CHANGELOG docs/guide.rst LICENSE-MIT",
  other: `package.json Cargo.toml CMakeLists.txt requirements-dev.txt Dockerfile shop/templates/cart.html web/a.scss
    webpack.config.js build.gradle.kts src/Shop.Benchmarks/Benchmarks.csproj res/values/strings.xml
    tsconfig.es.json res/de/shop/messages.properties`,
  excluded: `node_modules/a/index.js vendor/a/b.go shop/_vendor/six.py third_party/z/z.c deps/uv/loop.c dist/index.js
    target/debug/out.rs web/app.min.js api/cart_pb2.py api/cart.pb.go package-lock.json Cargo.lock logo.PNG
    locale/de/shop.po web/i18n/de.json tests/fixtures/big.json web/a.test.js.snap rows.csv .env web/.env.local
    keys/id_rsa tls/server.pem .npmrc env/pyvenv.cfg env/bin/activate.py ios/Pods/A/A.m
    Carthage/Checkouts/A/A.swift .terraform/modules/a/main.tf .svelte-kit/a.js coverage/lcov-report/sorter.js
    res/values-ru/strings.xml Forms/Main.de.resx`,
};
const cases = Object.entries(LISTING).flatMap(([role, paths]) => paths.split(/\s+/).map((path) => ({ path, role })));
const roles = classifyPaths(cases.map(({ path }) => path));

test("gives each path of a mixed tree its role", () => {
  expect(cases.map(({ path }, index) => ({ path, role: roles[index].role }))).toEqual(cases);
});

test("a package's test folder holds its tests when there are no others", () => {
  expect(classifyPaths(["shop/test/cart.py", "shop/__init__.py"])[0].role).toBe("test");
});

test("names the rule", () => {
  expect(classifyPaths(["a/node_modules/b/test/c.js"])[0].rule).toBe("installed: inside node_modules/");
});

test.each([
  ["Javadoc", "index.html package-list"],
  ["Javadoc", "index.html element-list"],
  ["Doxygen", "index.html doxygen.css"],
  ["rustdoc", "settings.html crates.js"],
  ["Sphinx", "index.html searchindex.js"],
  ["Jazzy", "index.html js/jazzy.js"],
])("documentation that %s built is left out unread, by %s", async (tool, marks) => {
  const built = [...marks.split(" "), "shop/Cart.html", "script.js"].map((path) => `docs/api/${path}`);
  const files = ["docs/index.html", "docs/theme/doxygen.css", ...built].map((path) => ({ path, id: "" }));
  const [page, style, ...rest] = await classifyFiles(files, () => expect.unreachable());
  expect([page.role, style.role]).toEqual(["other", "other"]);
  expect(rest.map(({ role }) => role)).toEqual(built.map(() => "excluded"));
  expect(rest.at(-1).rule).toBe(`generated: documentation by ${tool}, inside api/`);
});

test("only excluded paths are unwanted, and secrets always are", () => {
  expect(cases.filter(({ path, role }) => !isWanted(path) && role !== "excluded")).toEqual([]);
  expect([".env", "a/.env.production", "a/id_ed25519", "a.key", "node_modules/a.js"].filter(isWanted)).toEqual([]);
});

/** The roles of a project's code files once their texts, and the banners in them, are read. */
async function rolesIn(project) {
  const files = Object.keys(project).map((path) => ({ path, id: "" }));
  const roles = await classifyFiles(files, async (some) =>
    some.map(({ path }) => ({ bytes: Buffer.from(project[path]) })),
  );
  const roleOf = ({ role, library, declaredOwn }, path) =>
    contentRule(project[path], { path, library, trusted: declaredOwn }) ? "excluded" : role;
  return Object.fromEntries(files.map(({ path }, i) => [path, roleOf(roles[i], path)]));
}

const OURS = "// Copyright 2024 The Parcel Authors\n";
const THEIRS = "// Copyright (c) 2011-2019 Daypick Ltd.\n";
const BANNER = "/*!\n * Daypick v3.4.1\n * Released under the MIT licence.\n */\nfunction Daypick() {}";

test.each([
  ["a feature called vendor", "shop/vendor/views.py", "def pay(): pass", { "shop/__init__.py": "" }],
  [
    "an app at the root that imports another",
    "vendor/pay.py",
    "from orders.models import Order",
    { "orders/models.py": "" },
  ],
  [
    "an app at the root like the others",
    "vendor/views.py",
    "",
    { "vendor/urls.py": "", "cart/views.py": "", "cart/urls.py": "" },
  ],
  ["a namespace called Vendor", "Api/Vendor/Pay.cs", "namespace Api.Vendor;", { "Api/Api.csproj": "" }],
  ["pages that import the app", "assets/js/vendor/list.js", 'import { api } from "../api.js";', {}],
  ["integrations with third parties", "app/third_party/pay.py", "from ..models import Order", {}],
  ["code under the project's own notice", "third_party/a/a.cc", OURS, { "src/main.cc": OURS }],
  ["the rules of a language", "src/locale/de.js", 'export default {\n  a: "b",\n  ordinal: (n) => n,\n};', {}],
  ["a module called dependencies", "dependencies/auth.py", "def user(): pass", {}],
  ["pods without a Podfile", "Models/Pods/Pod.swift", "", {}],
  ["a module for one version", "kafka-0.9/src/A.java", "", { "kafka-0.9/pom.xml": "", "kafka-0.9/LICENSE": THEIRS }],
  ["an upgrade to a version", "upgrades/to-2.1.0/run.py", "", {}],
  ["a package of a monorepo", "libs/core/a.py", "", { "libs/core/pyproject.toml": "", "libs/core/LICENSE": THEIRS }],
  ["the library that the project is", "js/daypick.js", BANNER, { "README.md": "# Daypick" }],
  ["a script that names the library it uses", "public/js/booking.js", BANNER, {}],
  [
    "scripts marked for GitHub's statistics",
    "static/a.js",
    "",
    { ".gitattributes": "*.js linguist-vendored\nstatic/* linguist-vendored" },
  ],
  [
    "what .gitattributes claims",
    "vendor/a/a.c",
    `// @generated\n${THEIRS}`,
    { ".gitattributes": "vendor/** -linguist-vendored\r\n" },
  ],
  ["a model called a test", "app/Models/LabTest.php", "<?php class LabTest extends Model {}", {}],
  ["a model called a spec", "Api/Models/PodSpec.cs", "class PodSpec {}", {}],
  ["a module called a test", "lib/ab_test.rb", "class AbTest; end", {}],
])("keeps %s", async (_, path, text, others) => {
  expect((await rolesIn({ [path]: text, ...others }))[path]).toBe("source");
});

test.each([
  ["Go's vendor folder", "tools/vendor/a/a.go", "", { "tools/go.mod": "" }],
  ["Composer's", "site/vendor/a/b/A.php", "", { "site/vendor/autoload.php": "" }],
  ["CocoaPods'", "App/Pods/A/A.m", "", { "App/Podfile": "" }],
  ["a vendor folder under another's notice", "src/vendor/a.c", THEIRS, { "src/main.c": OURS }],
  ["a vendor folder among assets", "static/js/vendor/a.js", "", {}],
  ["external code under another's notice", "src/external/a.c", THEIRS, { "src/main.c": OURS }],
  ["a library with its licence", "lib/daypick/a.php", "", { "lib/daypick/LICENSE": THEIRS, "index.php": OURS }],
  ["a served library with its licence", "public/editor/core/a.js", "", { "public/editor/LICENSE.md": "" }],
  ["a served release", "public/libs/editor-4.1/a.js", "", {}],
  ["a script with a banner", "app/assets/javascripts/jquery.daypick-3.4.1.js", BANNER, {}],
  ["what .gitattributes disowns", "src/diff/a.c", "", { ".gitattributes": "src/diff/** linguist-vendored=true" }],
  [
    "what a folder's .gitattributes calls generated",
    "api/a.gen.ts",
    "",
    { "api/.gitattributes": "*.gen.ts linguist-generated" },
  ],
])("leaves out %s", async (_, path, text, others) => {
  expect((await rolesIn({ [path]: text, ...others }))[path]).toBe("excluded");
});

test.each([
  ["app/CartTest.php", "<?php use PHPUnit\\Framework\\TestCase;"],
  ["Api/CartSpec.cs", "class CartSpec { [Fact] void Adds() {} }"],
  ["lib/cart_spec.rb", "describe 'a cart' do end"],
  ["shop/cart_test.py", "def test_adds(): pass"],
  ["src/cart_test.cc", "TEST_F(Cart, Adds) {}"],
])("%s beside the source is a test by what it holds", async (path, text) => {
  expect((await rolesIn({ [path]: text }))[path]).toBe("test");
});

test("reads only a few files of a large copy, and of many tests", async () => {
  const many = (name) => Array.from({ length: 500 }, (_, i) => ({ path: name(i), id: "" }));
  const read = [];
  const roles = await classifyFiles(
    [...many((i) => `third_party/${i}/a.c`), ...many((i) => `z/a${i}_test.py`)],
    async (some) => {
      read.push(...some);
      return some.map(() => ({ bytes: Buffer.from("import pytest") }));
    },
  );
  expect(roles.map(({ role }) => role)).toEqual([...Array(500).fill("excluded"), ...Array(500).fill("test")]);
  expect(read.length).toBeLessThan(50);
});

const KEY = `-----BEGIN RSA ${"PRIVATE"} KEY-----\n${"A".repeat(64)}\n`;

test.each([
  ["a.c", "\x7fELF\0\0\0", /binary/],
  ["a.xml", "<a\0>", /binary/],
  ["a.py", "version https://git-lfs.github.com/spec/v1\noid sha256:1\n", /LFS/],
  ["deploy", KEY, /secret/],
  ["a.py", KEY, /secret/],
  ["account.json", JSON.stringify({ key: KEY }), /secret/],
  ["a.go", "// Code generated by stringer. DO NOT EDIT.\r\npackage a", /generated/],
  ["a.go", `${"// Licence.\n".repeat(17)}\n// Code generated by mockgen. DO NOT EDIT.\npackage a`, /generated/],
  ["a.php", "<?php\n/*\n  Generated by the schema tool.\n  Do not edit.\n*/", /generated/],
  ["a.cs", "// <auto-generated>\nclass A {}", /generated/],
  ["a.py", "# This file was automatically generated.\n# Do not edit it.\n", /generated/],
  ["a.js", "var a=1;".repeat(1000), /minified/],
  ["a.js", `${"var a=1;".repeat(20)}\n//# sourceMappingURL=a.js.map`, /minified/],
  ["a.css", `${"a{top:0}".repeat(20)}\n/*# sourceMappingURL=a.css.map */\n`, /minified/],
  ["a.json", "1,\n".repeat(200_000), /bulk data/],
  ["app_de.ts", '<?xml version="1.0"?>\n<!DOCTYPE TS>\n<TS version="2.1" language="de">', /translation catalogue/],
])("leaves out %s by its content (%#)", (path, text, rule) => {
  expect(contentRule(text, { path })).toMatch(rule);
});

test.each([
  ["a.py", `SAMPLE = """${KEY}"""`],
  ["a.js", `${"var a = 1;\n".repeat(20)}//# sourceMappingURL=a.js.map`],
  ["a.js", `${"var a=1;".repeat(20)}\nwrite("//# sourceMappingURL=a.js.map");`],
  ["a.js", 'const separator = "\0";'],
  ["a.py", 'HEADER = "# Code generated by us. DO NOT EDIT."'],
  ["a.py", "# Checks that generated files say: do not edit.\n"],
  ["a.go", "package main\nconst header = `\n// Code generated by mkenum. DO NOT EDIT.\n`"],
  ["a.py", 'HEADER = """\n# Generated by make.py. Do not edit.\n"""'],
  ["a.sh", "#!/bin/sh\ncat > a.h <<END\n// Generated by a.sh. Do not edit.\nEND"],
  ["a.go.tmpl", "// Code generated by mkenum. DO NOT EDIT.\npackage {{.Name}}"],
  ["A.java", "/* Generated By:JJTree: Do not edit this line. A.java */"],
  ["a.md", "A paragraph on one line. ".repeat(500)],
])("keeps %s (%#)", (path, text) => {
  expect(contentRule(text, { path })).toBeUndefined();
});
