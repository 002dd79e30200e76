// Comments in text that no grammar has read. Only those that start a line are found, so no string is taken for one.
import type { Span } from "../text/span.ts";
import { type Format, formatOf } from "./formats.ts";
import { extensionOf } from "./languages.ts";

const escaped = (mark: string) => mark.replace(/[*(){}|]/g, "\\$&");

/** Each mark comments out the rest of its line, or has the mark that ends it after a space. */
function marked(...marks: string[]): RegExp {
  const comments = marks.map((mark) => {
    const [opening, closing] = escaped(mark).split(" ");
    return closing ? String.raw`${opening}[\s\S]*?(?:${closing}|(?![\s\S]))` : `${opening}.*`;
  });
  // A script's `#!` line says nothing about the function below it.
  return new RegExp(`^(?!#! ?/)[ \\t]*(?:${comments.join("|")})`, "gm");
}

export const SLASH_COMMENTS = marked("//", "/* */");
export const MARKUP_COMMENTS = marked(
  ...["<!-- -->", "{# #}", "{{!-- --}}", "{{-- --}}", "{{/* */}}", "<%# %>", "<%-- --%>", "@* *@", "((= =))"],
);
const HASH_COMMENTS = marked("#");

const BY_EXTENSION = new Map(
  (
    [
      [HASH_COMMENTS, "py pyi pyw pyx pxd pxi ipynb mojo rb rake pl pm r jl ex exs nim cr coffee gd"],
      [HASH_COMMENTS, "sh bash zsh ksh bats fish tcl awk jq cmake bzl bazel build txt graphql"],
      [marked("#", "<# #>"), "ps1 psm1"],
      [marked("--", "{- -}"), "lua hs elm purs adb ads vhd vhdl"],
      [marked(";"), "lisp el scm rkt clj cljs cljc asm"],
      [marked("%", "//", "/* */"), "erl hrl m"],
      [marked("//", "(* *)"), "ml mli fs fsx fsi pas"],
      [marked('"', "#"), "vim"],
      [marked("'"), "vb"],
      [marked("!"), "f f77 f90 f95 f03 for"],
      [marked("::", "REM", "rem"), "bat cmd"],
    ] as const
  ).flatMap(([pattern, list]) => list.split(" ").map((extension) => [extension, pattern])),
);

const BY_FORMAT: Partial<Record<Format, RegExp>> = {
  markup: MARKUP_COMMENTS,
  xml: MARKUP_COMMENTS,
  nestedKeys: marked("#", "//"),
  flatKeys: marked("#", ";"),
  sql: marked("--", "/* */"),
  makefile: HASH_COMMENTS,
  text: HASH_COMMENTS,
};

export function commentPatternOf(path: string): RegExp {
  const extension = extensionOf(path);
  return BY_EXTENSION.get(extension) ?? BY_FORMAT[formatOf(path)] ?? (extension ? SLASH_COMMENTS : HASH_COMMENTS);
}

/** The comments within a span of `source`. */
export function commentsIn(source: string, pattern: RegExp, { start, end }: Span): Span[] {
  return Array.from(source.slice(start, end).matchAll(pattern), ({ index, 0: text }) => ({
    start: start + index,
    end: start + index + text.length,
  }));
}
