// The public interface for repositories that a search server holds.
import type { RunControl } from "../../base/progress.ts";
import { RepositoryIndex } from "../../index/repository-index.ts";
import { liveHeads } from "../../opensearch/heads.ts";
import { checkName, defaultName, meantName } from "../../opensearch/names.ts";
import { type Publication, publish, withdraw } from "../../opensearch/publish.ts";
import { unknownRepository } from "../../opensearch/revision.ts";
import { SearchServer } from "../../opensearch/server.ts";
import type { QueryOptions } from "../../options/options.ts";
import { type Localizer, openAsked, readRequest } from "../localizer.ts";
import type { Source } from "../source.ts";
import { AllRepositories } from "./all-repositories.ts";
import { ServedRepository } from "./one-repository.ts";

type OnServer = { readonly searchUrl: string } & RunControl;

export type PublishRequest = OnServer &
  Source &
  Pick<QueryOptions, "rev" | "tests" | "history" | "include" | "exclude">;

/** A repository on a search server. */
export interface Published {
  readonly name: string;
  readonly commit: string | null;
  /** In ISO 8601. */
  readonly indexedAt: string;
  readonly files: number;
  readonly functions: number;
  readonly commits: number;
}

export async function openServed({ searchUrl, repo, name, signal }: OnServer & Source): Promise<Localizer> {
  const server = new SearchServer(searchUrl);
  const meant = await meantName(repo, name, signal);
  return meant === undefined ? new AllRepositories(server) : new ServedRepository(server, meant);
}

/** Adds a repository to a search server, or replaces its revision there. Only what the server lacks is sent. */
export async function publishRepository({ searchUrl, repo, name, ...request }: PublishRequest): Promise<Publication> {
  const server = new SearchServer(searchUrl);
  const { settings, control } = readRequest(request);
  const chosen = name === undefined ? await defaultName(repo, control.signal) : checkName(name);
  return publish(server, chosen, new RepositoryIndex(await openAsked(repo, control)), settings, control);
}

/** The repositories on a search server, by name. */
export async function listRepositories({ searchUrl, signal }: OnServer): Promise<Published[]> {
  const heads = await liveHeads(new SearchServer(searchUrl), signal);
  return heads.map(({ name, revision: { listing: _, ...revision } }) => ({ name, ...revision }));
}

/** Deletes a repository's code and history from a search server. */
export async function removeRepository({ searchUrl, name, signal }: OnServer & { readonly name: string }) {
  const server = new SearchServer(searchUrl);
  if (!(await withdraw(server, checkName(name), signal))) throw unknownRepository(server, name);
}
