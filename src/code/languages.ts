/** Part of every cache key: raise it whenever a file's outline, or what counts as a secret in it, can change. */
export const EXTRACTOR_VERSION = 14;

const EXTENSIONS = {
  python: "py pyi pyw",
  javascript: "js jsx mjs cjs",
  typescript: "ts mts cts",
  tsx: "tsx",
  java: "java",
  go: "go",
  rust: "rs",
  c: "c",
  cpp: "h cc cpp cxx c++ hh hpp hxx h++ inl ipp tpp tcc cu cuh",
  csharp: "cs",
  ruby: "rb rake gemspec ru",
  php: "php",
  kotlin: "kt kts",
  swift: "swift",
  dart: "dart",
  scala: "scala sc",
  elixir: "ex exs",
  lua: "lua",
  shell: "sh bash zsh ksh bats command zsh-theme",
  haskell: "hs",
  julia: "jl",
  objc: "m mm",
  ocaml: "ml",
  powershell: "ps1 psm1",
  r: "r",
  zig: "zig",
  cython: "pyx pxd pxi",
  vue: "vue",
  svelte: "svelte",
  astro: "astro",
  notebook: "ipynb",
} as const;

/** The languages whose files are split into units. */
export type LanguageName = keyof typeof EXTENSIONS;

export const LANGUAGE_NAMES = Object.keys(EXTENSIONS) as readonly LanguageName[];

type WordLists = Partial<Record<LanguageName, string>>;

const byWord = (lists: WordLists) =>
  new Map(LANGUAGE_NAMES.flatMap((language) => lists[language]?.split(" ").map((word) => [word, language]) ?? []));

const BY_EXTENSION = byWord(EXTENSIONS);

const BY_NAME = byWord({
  ruby: "Rakefile",
  shell:
    ".bashrc .bash_profile .bash_aliases .bash_login .bash_logout .profile .kshrc .zshrc .zshenv .zprofile .zlogin .zlogout bashrc zshrc",
});

const BY_INTERPRETER = byWord({
  python: "python pythonw pypy uv",
  javascript: "node nodejs zx",
  typescript: "deno bun tsx ts-node",
  java: "java jbang",
  rust: "rust-script",
  ruby: "ruby jruby",
  php: "php php-cgi",
  kotlin: "kotlin",
  swift: "swift",
  dart: "dart",
  scala: "scala scala-cli amm",
  elixir: "elixir",
  lua: "lua luajit texlua resty",
  shell: "sh bash dash ash zsh ksh mksh bats",
  haskell: "runghc runhaskell stack cabal",
  julia: "julia",
  ocaml: "ocaml",
  powershell: "pwsh powershell",
  r: "Rscript",
});

/** These run programs too, though in languages without a grammar. */
const OTHER_INTERPRETERS =
  /^(?:perl|raku|fish|t?csh|[gmn]?awk|tclsh|wish|expect|groovy|escript|guile|racket|sbcl|bb|nu)$/;

/** In lower case and without its dot; empty when the file's name has none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? path.slice(dot + 1).toLowerCase() : "";
}

/** The language of a file, or `undefined` when no grammar reads it. With its `text`, a script is known by `#!`. */
export function languageOf(path: string, text?: string): LanguageName | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  // A template, with only scraps of PHP.
  if (name.endsWith(".blade.php")) return undefined;
  const named = BY_EXTENSION.get(extensionOf(name)) ?? BY_NAME.get(name);
  return named ?? (text !== undefined && mayBeScript(name) ? scriptOf(text)?.language : undefined);
}

/** Whether a file's name leaves its language open. */
export function mayBeScript(name: string): boolean {
  return /^\.?[^.]+$|\.f?cgi$/.test(name);
}

/** What the `#!` line of a program says; nothing for other text. */
export function scriptOf(text: string): { readonly language: LanguageName | undefined } | undefined {
  const words = /^#!(.{0,250})/.exec(text)?.[1]?.split(/[\s"']+/) ?? [];
  // `/usr/bin/env -S PYTHONPATH=. python3.11 -u` has a launcher, its options and a version.
  const programs = words.map((word) => word.slice(word.lastIndexOf("/") + 1).replace(/-?[\d.]*(?:\.exe)?$/, ""));
  const interpreter = programs.find((program) => BY_INTERPRETER.has(program) || OTHER_INTERPRETERS.test(program));
  return interpreter === undefined ? undefined : { language: BY_INTERPRETER.get(interpreter) };
}
