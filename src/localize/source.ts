import { WherefixError } from "../base/errors.ts";

/** Where the code is. */
export interface Source {
  /** A checkout, a bare repository, a plain folder or a git URL; by default, the repository around this folder. */
  readonly repo?: string;
  /** An OpenSearch or Elasticsearch server to use as the index. A query then needs no clone. */
  readonly searchUrl?: string;
  /** A repository's name on that server. Without it or `repo`, a query searches all that are there. */
  readonly name?: string;
}

export function requireServer({ searchUrl, name }: Source): void {
  if (name === undefined || searchUrl !== undefined) return;
  throw new WherefixError("invalid-option", "--name needs --search-url. Give both.");
}
