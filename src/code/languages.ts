/** Part of every cache key: raise it whenever a file's outline can change. */
export const EXTRACTOR_VERSION = 6;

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
} as const;

/** The languages whose files are split into units. */
export type LanguageName = keyof typeof EXTENSIONS;

export const LANGUAGE_NAMES = Object.keys(EXTENSIONS) as readonly LanguageName[];

const BY_EXTENSION = new Map(
  LANGUAGE_NAMES.flatMap((language) => EXTENSIONS[language].split(" ").map((extension) => [extension, language])),
);

/** In lower case and without its dot; empty when the file's name has none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? path.slice(dot + 1).toLowerCase() : "";
}

/** The grammar for a file, or `undefined` when it is ranked as a whole. */
export function languageOf(path: string): LanguageName | undefined {
  return path === "Rakefile" || path.endsWith("/Rakefile") ? "ruby" : BY_EXTENSION.get(extensionOf(path));
}
