// The public interface that every front end calls: `open()`, `localize()`, `why()` and their result.
import { requireObject } from "../base/errors.ts";
import type { RunControl } from "../base/progress.ts";
import { type LocalizeRequest, type Localizer, open as openEmbedded, type WithSources } from "./localizer.ts";
import type { Result } from "./result.ts";
import { requireServer, type Source } from "./source.ts";

/** Opens a repository on this machine, or one or all of those on a search server. */
export async function open(source: Source & RunControl = {}): Promise<Localizer> {
  const { repo, searchUrl, name, ...control } = requireObject(source, '{ repo: "path" }');
  requireServer({ searchUrl, name });
  if (searchUrl === undefined) return openEmbedded({ repo, ...control });
  return (await import("./served/operations.ts")).openServed({ repo, searchUrl, name, ...control });
}

/** Ranks the files, classes and functions that `report` asks to change. For many reports, use `open`. */
export async function localize(given: LocalizeRequest & WithSources & Source): Promise<Result> {
  const { repo, searchUrl, name, ...request } = requireObject(given, '{ report: "text" }');
  const localizer = await open({ repo, searchUrl, name, signal: request.signal, onProgress: request.onProgress });
  return localizer.localize(request);
}
