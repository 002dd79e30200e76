/**
 * `source` is code in any programming language, `example` is code that shows or measures it, and `other` is
 * templates, styles, configuration and build files.
 */
export type Role = "source" | "test" | "example" | "docs" | "other" | "excluded";

export interface Classification {
  readonly role: Role;
  /** A short phrase for the user, such as "vendored: inside node_modules/". */
  readonly rule: string;
}
