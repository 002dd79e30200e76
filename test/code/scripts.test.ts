import { expect, test } from "vitest";
import { commentPatternOf, commentsIn } from "../../src/code/comments.ts";
import { languageOf } from "../../src/code/languages.ts";
import { readOutline } from "../../src/code/read-outline.ts";
import { load } from "../support/queries.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";

test.each([
  ["#!/usr/bin/python3.11", "python"],
  ["#! /usr/bin/env python\r", "python"],
  ["#!/usr/bin/env -S PYTHONPATH=lib python3 -u", "python"],
  ["#!/usr/bin/env -S uv run --script", "python"],
  ["#!/usr/bin/env -S deno run --allow-read", "typescript"],
  ["#!/bin/busybox sh", "shell"],
  ["#!/usr/bin/env lua5.4", "lua"],
  ["#!C:/Ruby32/bin/ruby.exe -w", "ruby"],
  ["#!/usr/bin/make -f", undefined],
  ["# python", undefined],
])("%j names %s", (line, language) => {
  expect(languageOf("bin/tool", `${line}\nnode\n`)).toBe(language);
});

test("an extension outranks the first line", () => {
  expect(["a.rb", "a.txt"].map((path) => languageOf(path, "#!/bin/sh\n"))).toEqual(["ruby", undefined]);
});

test("a script without an extension is source code", async () => {
  freshCache();
  const { corpus } = await load(
    temporaryFolder({
      ".bashrc": "greet() { :; }\n",
      ".macos": "#!/bin/zsh\n",
      "bin/report": "#!/usr/bin/perl -w\n",
      "bin/sweep": "\uFEFF#!/usr/bin/env python3\r\ndef oldest(): pass\r\n",
      "bin/todo": "#!/usr/bin/env node\n",
      "debian/rules": "#!/usr/bin/make -f\n",
      "examples/demo": "#!/bin/sh\n",
      gradlew: "#!/bin/sh\n",
    }),
  );
  expect(corpus.files.map(({ path, role, language }) => `${path} ${role} ${language}`)).toEqual([
    ".bashrc source shell",
    ".macos source shell",
    "bin/report source undefined",
    "bin/sweep source python",
    "bin/todo source javascript",
    "debian/rules other undefined",
    "examples/demo example shell",
    "gradlew other undefined",
  ]);
  expect(corpus.find("defines", "oldest").map((unit) => corpus.pathOf(unit))).toEqual(["bin/sweep"]);
});

test.each([
  ["MATLAB", "area.m", "function area(x)\n  disp(x)\nend\n"],
  ["a Perl script", "bin/plot", "#!/usr/bin/perl\nsub area {\n  1;\n}\n"],
])("%s is read line by line", async (_, path, source) => {
  const { units } = await readOutline(source, path, languageOf(path, source));
  expect(units).toContainEqual(expect.objectContaining({ kind: "function", name: "area" }));
});

test("the #! line is no comment of the first function", () => {
  const script = "#!/usr/bin/perl\n# Adds up.\nsub sum {}\n";
  const comments = commentsIn(script, commentPatternOf("bin/sum"), { start: 0, end: script.length });
  expect(comments.map(({ start, end }) => script.slice(start, end))).toEqual(["# Adds up."]);
});
