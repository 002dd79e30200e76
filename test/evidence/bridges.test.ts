import { readFileSync } from "node:fs";
import { join } from "node:path";
import { rolldown } from "rolldown";
import { beforeAll, describe, expect, it } from "vitest";
import { locatedFrames } from "../../src/evidence/locate-frames.ts";
import { locatedNames } from "../../src/evidence/locate-names.ts";
import { packages } from "../../src/evidence/signals/packages.ts";
import { localize } from "../../src/library.ts";
import { placeOf, queryOf } from "../support/queries.ts";
import { createRepository, freshCache, temporaryFolder, writeFiles } from "../support/repositories.ts";

beforeAll(freshCache);

async function framesOf(root, report, settings = {}) {
  const query = await queryOf(root, report, settings);
  return locatedFrames(query).map(({ unit }) => placeOf(query.corpus, unit));
}

describe("a label leads to the code that uses its key", () => {
  const inScript = (call) => ({
    "src/menu.js": `export function pin() {\n  return 1;\n}\nexport function clone() {\n  return ${call};\n}\n`,
  });
  const usesOf = async (files, report, settings = {}) => {
    const { corpus, labels } = await queryOf(temporaryFolder(files), report, settings);
    return labels.map(({ unit, line }) => `${corpus.pathOf(unit)}:${line}`);
  };
  const GERMAN = 'Nothing happens on "Kopie erstellen"';
  const ENGLISH = "Nothing happens when I click Make a copy";

  it.each([
    ["locales/en.json", '{ "menu": { "dupe": "Make a copy" } }', 't("menu.dupe")', ENGLISH],
    ["locales/de/menu.json", '{ "dupe": "Kopie erstellen" }', 't("menu:dupe")', GERMAN],
    ["_locales/en/messages.json", '{ "menuDupe": { "message": "Make a copy…" } }', 'getMessage("menuDupe")', ENGLISH],
    [
      "config/locales/de.yml",
      "de:\n  menu:\n    pin: Anheften\n    dupe: >-\n      Kopie\n      erstellen\n",
      't(".dupe")',
      GERMAN,
    ],
    [
      "locale/de/LC_MESSAGES/app.po",
      'msgid "Make a copy"\nmsgstr ""\n"Kopie "\n"erstellen"\n',
      '_("Make a copy")',
      GERMAN,
    ],
    [
      "res/Messages_ru.properties",
      "menu.dupe = \\u041a\\u043e\\u043f\\u0438\\u044f",
      'get("menu.dupe")',
      "«Копия» не работает",
    ],
    [
      "Strings.de.resx",
      '<root><data name="MenuDupe"><value>&amp;Kopie erstellen</value></data></root>',
      "Strings.MenuDupe",
      GERMAN,
    ],
    ["de.lproj/Localizable.strings", '/* Menu */\n"menu.dupe" = "Kopie erstellen";', "L10n.Menu.dupe", GERMAN],
    [
      "res/values/strings.xml",
      '<resources><string name="menu_dupe">Make a <b>copy</b></string></resources>',
      "R.string.menu_dupe",
      ENGLISH,
    ],
    [
      "l10n/app_ja.arb",
      '{ "menuDupe": "コピーを作成", "@menuDupe": {} }',
      "l10n.menuDupe",
      "コピーを作成を押しても何も起きない",
    ],
    ["locales/en-US/main.ftl", "menu-dupe = Make a copy of { $title }", 'format("menu-dupe")', `${ENGLISH} of Notes`],
    ["i18n/de.json", '[{ "id": "menu.dupe", "translation": "Kopie erstellen" }]', 'T("menu.dupe")', GERMAN],
    ["Locales/deDE.lua", 'L["MENU_DUPE"] = "Kopie erstellen"', 'L["MENU_DUPE"]', GERMAN],
    ["Languages/de-DE.xaml", '<R><s:String x:Key="MenuDupe">Kopie erstellen</s:String></R>', 'get("MenuDupe")', GERMAN],
    ["conf/messages.de", "menu.dupe=Kopie erstellen", 'Messages("menu.dupe")', GERMAN],
    ["lang/de_DE.lang", "menu.dupe=Kopie erstellen", 'format("menu.dupe")', GERMAN],
    ["language/german/menu.php", "<?php\n$lang['menu_dupe'] = 'Kopie erstellen';", 'line("menu_dupe")', GERMAN],
    ["lang/de/menu.php", "<?php\nreturn [\n  'dupe' => 'Kopie erstellen',\n];", '__("menu.dupe")', GERMAN],
    [
      "i18n/app_de.ts",
      "<TS><message><source>Make a copy</source><translation>Kopie erstellen</translation></message></TS>",
      'tr("Make a copy")',
      GERMAN,
    ],
    [
      "i18n/en.json",
      '{ "dupe_other": "Could not copy {{count}} notes to {{to}}" }',
      't("dupe", { count })',
      "Error: Could not copy 3 notes to Work",
    ],
    [
      "i18n/en.json",
      '{ "menu.dupe": "{n, plural, one {Copied one note} other {Copied # notes today}}" }',
      't("menu.dupe")',
      "It says Copied 3 notes today",
    ],
    ["i18n/en.json", '{ "menu.dupe": "Duplicate" }', 't("menu.dupe")', "Nothing happens on Edit > Duplicate"],
  ])("in %s: %j", async (path, catalogue, call, report) => {
    expect(await usesOf({ ...inScript(call), [path]: catalogue }, report)).toEqual(["src/menu.js:5"]);
  });

  const files = { ...inScript('t("menu.dupe")'), "locales/de.json": '{ "menu.dupe": "Kopie erstellen" }' };

  it.each([
    ["res/values-de/strings.xml", '<resources><string name="menu_dupe">Kopie erstellen</string></resources>'],
    ["lib/l10n/app_de.arb", '{ "menu_dupe": "Kopie erstellen" }'],
    ["src/locales/de.json", '{ "menu_dupe": "Kopie erstellen" }'],
    ["src/locales/de-DE.ts", 'export default {\n  menu_dupe: "Kopie erstellen",\n  pin: "Anheften",\n};'],
  ])("which leads in place of %s, unless the report names that", async (path, catalogue) => {
    const repo = temporaryFolder({ ...inScript('t("menu_dupe")'), [path]: catalogue });
    expect((await localize({ repo, report: GERMAN })).places[0].name).toBe("clone");
    expect((await localize({ repo, report: `A typo in ${path}` })).places[0].path).toBe(path);
  });

  it("which also leads an English catalogue that is ranked", async () => {
    const catalogue = "menu.dupe=The note has been copied before\nmenu.pin=Pin\n";
    const repo = temporaryFolder({ ...inScript('fail("menu.dupe")'), "res/messages.properties": catalogue });
    const { places } = await localize({ repo, report: 'Error "The note has been copied before" for a new note' });
    expect(places.slice(0, 2).map(({ path }) => path)).toEqual(["src/menu.js", "res/messages.properties"]);
    expect(places[1].focus).toEqual([1]);
  });

  it("or to the template", async () => {
    const template = {
      ...files,
      ...inScript("2"),
      "views/menu.twig": "<ul>\n<li>{{ 'menu.dupe'|trans }}</li>\n</ul>\n",
    };
    expect(await usesOf(template, GERMAN)).toEqual(["views/menu.twig:2"]);
  });

  it("or to its English text, where the key is made up", async () => {
    const extracted = {
      ...inScript('format({ defaultMessage: "Make a copy" })'),
      "lang/en.json": '{ "x9Fq2": "Make a copy" }',
      "lang/de.json": '{ "x9Fq2": "Kopie erstellen" }',
    };
    expect(await usesOf(extracted, GERMAN)).toEqual(["src/menu.js:5"]);
  });

  it("but not when its words are only the report's prose", async () => {
    const common = { ...inScript('t("menu.dupe")'), "locales/en.json": '{ "menu.dupe": "Not supported" }' };
    expect(await usesOf(common, "Tabs are not supported")).toEqual([]);
  });

  it("but not through a catalogue that is excluded or ignored", async () => {
    expect(await usesOf(files, GERMAN, { exclude: ["locales"] })).toEqual([]);
    const { root } = createRepository({ ...files, ".gitignore": "locales/\n" });
    expect((await queryOf(root, GERMAN)).labels).toEqual([]);
  });

  it("as the catalogue is now, and ranks that code first", async () => {
    const repo = temporaryFolder({ ...files, "locales/en.json": '{ "menu.dupe": "Duplicate this" }' });
    expect((await queryOf(repo, ENGLISH)).labels).toEqual([]);
    writeFiles(repo, { "locales/en.json": '{ "menu.dupe": "Make a copy" }' });
    const [first] = (await localize({ repo, report: 'Nothing happens on "Make a copy"' })).functions;
    expect(first.name).toBe("clone");
    expect(first.evidence).toContainEqual(
      expect.objectContaining({ reason: expect.stringContaining("menu.dupe"), lines: [5] }),
    );
  });
});

describe("a frame of a minified bundle", () => {
  const SOURCES = {
    "package.json": '{ "name": "notes" }',
    "src/group.js":
      "export function group(pulls) {\n  for (const pull of pulls) console.log(pull.labels[0].name);\n}\n",
    "src/main.js":
      'import { group } from "./group.js";\nexport function notes(pulls) {\n  group(pulls);\n  group(pulls.slice(1));\n}\n',
  };
  let code = "";
  let map = "";
  let traceAt = (_: string) => "";
  beforeAll(async () => {
    const root = temporaryFolder(SOURCES);
    const file = join(root, "dist/index.js");
    await (await rolldown({ input: join(root, "src/main.js") })).write({ file, minify: true, sourcemap: "hidden" });
    [code, map] = [readFileSync(file, "utf8"), readFileSync(`${file}.map`, "utf8")];
    traceAt = (path) =>
      `TypeError: x\n    at e (${path}:1:${code.indexOf("labels") + 1})\n    at t (${path}:1:${code.indexOf("slice") + 1})`;
  });
  const MAPPED = ["src/group.js:group", "src/main.js:notes"];
  const inline = () => `data:application/json;base64,${Buffer.from(map).toString("base64")}`;

  it.each([
    ["beside it", () => ({ "dist/index.js": code, "dist/index.js.map": map })],
    ["without the bundle", () => ({ "dist/index.js.map": map })],
    [
      "that it names",
      () => ({ "dist/index.js": `${code}\n//# sourceMappingURL=../maps/all.map`, "maps/all.map": map }),
    ],
    ["inside it", () => ({ "dist/index.js": `${code}\n//# sourceMappingURL=${inline()}\n` })],
    ["larger than any source", () => ({ "dist/index.js.map": map + " ".repeat(3_000_000) })],
    [
      "older than the source",
      () => ({ "dist/index.js.map": map, "src/group.js": `function a() {\n  b();\n}\n${SOURCES["src/group.js"]}` }),
    ],
  ])("goes through a map %s", async (_, built) => {
    const { root } = createRepository({ ...SOURCES, ...built() });
    const trace = traceAt("/app/node_modules/notes/dist/index.js");
    expect(await framesOf(root, trace)).toEqual(MAPPED);
    expect(await framesOf(root, trace, { rev: "HEAD" })).toEqual(MAPPED);
  });

  it("goes through no map that is another package's, excluded or damaged", async () => {
    const root = temporaryFolder({ ...SOURCES, "dist/index.js.map": map });
    const trace = traceAt("https://example.com/dist/index.js");
    expect(await framesOf(root, trace)).toEqual(MAPPED);
    expect(await framesOf(root, traceAt("/app/node_modules/other/dist/index.js"))).toEqual([]);
    expect(await framesOf(root, trace, { exclude: ["*.map"] })).toEqual([]);
    writeFiles(root, { "dist/index.js.map": map.slice(0, 100) });
    expect(await framesOf(root, trace)).toEqual([]);
  });
});

describe("a package's name", () => {
  const FIELD = "export function useField() {}\n";

  it.each([
    ["package.json", '{ "name": "@shop/vue-form" }', "Broken in `@shop/vue-form@1.2.0`"],
    [
      "Cargo.toml",
      '[package]\nversion = "1.0.0"\nname = "shop-macros"\n',
      "Broken\n\n```rust\nuse shop_macros::field;\n```",
    ],
    [
      "pom.xml",
      "<project><parent><artifactId>shop</artifactId></parent><artifactId>shop-jms</artifactId></project>",
      "Broken in org.shop:shop-jms:1.2",
    ],
    ["pyproject.toml", '[project]\r\nname = "shop_cli"\r\n', "shop-cli is broken"],
    ["go.mod", "module example.com/shop/otel\n", "Broken in example.com/shop/otel/trace"],
    ["Shop.Web.csproj", "<Project />", "Shop.Web is broken"],
    ["deno.json", '{ "name": "@shop/edge" }', "Broken in @shop/edge"],
    ["build.gradle.kts", 'base { archivesName.set("shop-jms") }', "Broken in org.shop:shop-jms:1.2"],
    ["Package.swift", 'let package = Package(\n  name: "ShopKit")', "`ShopKit` is broken"],
    ["Project.toml", 'name = "ShopCore"\n', "[ShopCore] Broken"],
    ["pubspec.yaml", "name: camera\n", "[camera] Broken"],
  ])("is read from %s", async (manifest, text, report) => {
    const root = temporaryFolder({ [`one/${manifest}`]: text, "one/field.js": FIELD, "two/field.js": FIELD });
    expect((await queryOf(root, report)).packages).toMatchObject([{ folder: "one/" }]);
  });

  it("is read from its folder, and settles which of some namesakes is meant", async () => {
    const root = temporaryFolder({ "packages/react-form/field.js": FIELD, "packages/vue-form/field.js": FIELD });
    const report = "`useField` of @shop/vue-form fails";
    const query = await queryOf(root, report);
    expect(locatedNames(query).map(({ share }) => share)).toEqual([0.5, 1]);
    expect(packages.measure(query).features[0].values.entries).toEqual(new Map([[1, 1]]));
    expect((await localize({ repo: root, report })).functions[0].path).toBe("packages/vue-form/field.js");
  });

  it("is not seen in a common word", async () => {
    const root = temporaryFolder({ "packages/form/package.json": '{ "name": "form" }', "packages/form/a.js": FIELD });
    expect((await queryOf(root, "The form is broken")).packages).toEqual([]);
  });
});

it("places the frame of an anonymous class by its line, not by a namesake", async () => {
  const task = "    pool.submit(new Runnable() {\n      public void run() { work(); }\n    });\n";
  const root = temporaryFolder({
    "shop/Till.java": `class Till {\n  void run() {}\n  void open() {\n${task}  }\n  void close() {\n${task}  }\n}\n`,
  });
  const [place] = await framesOf(root, "java.lang.Error\n\tat shop.Till$2.run(Till.java:10)");
  expect(place).toMatch(/^shop\/Till.java:Till.close/);
});

it("places the frame of a compiled template at the block with the report's words", async () => {
  const block = (name, code) => `{block name="${name}"}\n${`<p>${code}</p>\n`.repeat(30)}{/block}\n`;
  const root = temporaryFolder({
    "views/cart.tpl": block("head", "{$title}") + block("rows", "{format_price($row)}") + block("foot", "{$year}"),
    "src/money.php": "<?php\nfunction format_price($amount, $currency) {}\n",
  });
  const query = await queryOf(
    root,
    `Error: no price\n#0 /app/cache/${"5b".repeat(20)}_0.file.cart.tpl.php(3): format_price()`,
  );
  const { unit } = locatedFrames(query).find(({ frame }) => frame.through);
  const { startLine, endLine } = query.corpus.unit(unit);
  expect(query.corpus.isPlace(unit) && startLine <= 40 && 40 <= endLine).toBe(true);
});

it.each([
  [
    "Sources/Store.swift",
    "struct Store {\n  func save() {}\n  func load(key: Int) {}\n}\n",
    "0  Shop  0x4a1c closure #1 in Store.load(key:) + 1 (Store.swift:1)",
  ],
  [
    "lib/store.dart",
    "class Store {\n  void save() {}\n  void load() {}\n}\n",
    "#0      Store.load (package:shop/store.dart:1:5)",
  ],
  [
    "lib/store.ex",
    "defmodule Shop.Store do\n  def save, do: 1\n  def load!(a), do: a\nend\n",
    "(shop 0.1.0) lib/store.ex:1: Shop.Store.load!/1",
  ],
  [
    "lua/store.lua",
    "local M = {}\nfunction M.save() end\nfunction M.load() end\n",
    "...re/lua/store.lua:1: in function 'load'",
  ],
  [
    "shop/store.pyx",
    "def save():\n    pass\ndef load():\n    pass\n",
    "#0  0x00007f3a in __pyx_pf_4shop_5store_2load (self=0x1) at shop/store.c:2931",
  ],
  [
    "lib/Store.pm",
    "package Store;\nsub save {\n}\nsub load {\n}\n",
    "no row at lib/Store.pm line 1.\n\tStore::load(3) called at /usr/bin/shop line 3",
  ],
  [
    "src/Store.hs",
    "module Store where\nsave x = x\nload x = error x\n",
    "error, called at src/Store.hs:1:5 in shop:Store\nload, called at app/Main.hs:3:8 in main:Main",
  ],
  [
    "R/store.R",
    "save_rows <- function() 1\nload_rows <- function() 2\n",
    "Error in load_rows() : no row\nCalls: main -> load_rows",
  ],
  [
    "src/store.jl",
    "save(x) = x\nfunction load!(x)\n  x\nend\n",
    " [1] load!(x::Int64)\n   @ Shop ~/shop/src/store.jl:1",
  ],
  ["Store.psm1", "function Save-Row {\n}\nfunction Get-loaded {\n}\n", "at Get-loaded, C:\\shop\\Store.psm1: line 1"],
  [
    "autoload/shop.vim",
    "function! shop#save()\n  return 1\nendfunction\nfunction! shop#load()\n  return 2\nendfunction\n",
    "Error detected while processing function shop#load:\nline    1:",
  ],
])("a frame with a stale line finds its function in %s", async (path, code, trace) => {
  const query = await queryOf(temporaryFolder({ [path]: code }), `It fails\n\n${trace}`);
  const { name, defines } = query.corpus.unit(locatedFrames(query)[0].unit);
  expect([name, ...defines].join()).toContain("load");
});
