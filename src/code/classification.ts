import type { LanguageName } from "./languages.ts";

/**
 * `source` is code in any programming language, `example` is code that shows or measures it, and `other` is
 * templates, styles, configuration and build files.
 */
export type Role = "source" | "test" | "example" | "docs" | "other" | "excluded";

export interface Classification {
  readonly role: Role;
  /** A short phrase for the user, such as "vendored: inside node_modules/". */
  readonly rule: string;
  /** Set if the role is a guess: the file's role once that is overruled. */
  readonly otherwise?: Role;
  /** `.gitattributes` says that it is neither vendored nor generated. */
  readonly declaredOwn?: boolean;
  /** For a script or stylesheet that may be a library's release: the library's name, if so. */
  readonly library?: string;
  /** Of a script that is known by its `#!` line. */
  readonly language?: LanguageName;
}

/** The texts of the few files that settle what names leave in doubt, by path. Any of them may be missing. */
export type Samples = ReadonlyMap<string, string>;
