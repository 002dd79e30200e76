import { requireObject, WherefixError } from "../base/errors.ts";
import type { RunControl } from "../base/progress.ts";
import { type LocalizeRequest, type Localizer, open as openEmbedded } from "./localizer.ts";
import type { Result } from "./result.ts";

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

/** Opens a repository on this machine, or one or all of those on a search server. */
export async function open(source: Source & RunControl = {}): Promise<Localizer> {
  const { repo, searchUrl, name, ...control } = requireObject(source, '{ repo: "path" }');
  requireServer({ searchUrl, name });
  if (searchUrl === undefined) return openEmbedded({ repo, ...control });
  return (await import("./served/operations.ts")).openServed({ repo, searchUrl, name, ...control });
}

/** Ranks the files, classes and functions that `report` asks to change. For many reports, use `open`. */
export async function localize(given: LocalizeRequest & Source): Promise<Result> {
  const { repo, searchUrl, name, ...request } = requireObject(given, '{ report: "text" }');
  const localizer = await open({ repo, searchUrl, name, signal: request.signal, onProgress: request.onProgress });
  return localizer.localize(request);
}
