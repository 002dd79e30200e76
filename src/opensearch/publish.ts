import { WherefixError } from "../base/errors.ts";
import type { RunControl } from "../base/progress.ts";
import type { IndexSettings, RepositoryIndex } from "../index/repository-index.ts";
import { type IndexSummary, summaryOf } from "../index/summary.ts";
import { describe } from "./about.ts";
import { refresh } from "./bulk.ts";
import { type RepositoryHead, readHead, replaceHead } from "./heads.ts";
import { createIndices, type Manifest } from "./layout.ts";
import { digestOf, listFiles, listHistory } from "./listing.ts";
import { anyOf, countDocuments, isMissing, MissingDocument, readContents } from "./reading.ts";
import { retrying } from "./retry.ts";
import type { SearchServer } from "./server.ts";
import { sweep } from "./sweep.ts";
import { digestOfKey, Upload } from "./upload.ts";

/** A writer loses a race only to one that has finished. */
const MAX_RACES = 20;
const NOTHING: Manifest = { files: [], history: [] };

export interface Publication extends IndexSummary {
  readonly name: string;
  /** What the server lacked. */
  readonly sent: { readonly files: number; readonly bytes: number };
}

/** Of a listing and of all that it lists. */
function keysOf(own: string, { files, history }: Manifest): string[] {
  return [own, ...[...files, ...history].map(({ key }) => key)];
}

async function isFound(server: SearchServer, keys: readonly string[], signal?: AbortSignal): Promise<boolean> {
  return (await countDocuments(server, anyOf("key", keys), signal)) === keys.length;
}

/** The head's listing, if the server still has all of it. Otherwise everything is sent again, which repairs it. */
async function reusable(server: SearchServer, { revision }: RepositoryHead, signal?: AbortSignal): Promise<Manifest> {
  if (!revision) return NOTHING;
  try {
    const [listing] = await readContents<Manifest>(server, [revision.listing], signal);
    return (await isFound(server, keysOf(revision.listing, listing!), signal)) ? listing! : NOTHING;
  } catch (error) {
    if (isMissing(error)) return NOTHING;
    throw error;
  }
}

/**
 * Waits until searches find a new listing whole, since a cluster can lose what it has confirmed along with a node.
 * False if another writer has replaced the head, whose sweep explains what is missing.
 */
function arrived(server: SearchServer, head: RepositoryHead, keys: readonly string[], signal?: AbortSignal) {
  async function attempt(): Promise<boolean> {
    if (await isFound(server, keys, signal)) return true;
    const { generation } = (await readHead(server, head.name, signal)).head;
    if (generation !== head.generation) return false;
    throw new MissingDocument(server);
  }
  return retrying(attempt, { mayPass: isMissing, signal });
}

/** Runs `attempt` on the current head until it returns something, which it does once it has won the race. */
async function race<T>(
  server: SearchServer,
  name: string,
  signal: AbortSignal | undefined,
  attempt: (head: RepositoryHead, condition: string) => Promise<T | undefined>,
): Promise<T> {
  for (let races = 0; races < MAX_RACES; races++) {
    const { head, condition } = await readHead(server, name, signal);
    const outcome = await attempt(head, condition);
    if (outcome !== undefined) return outcome;
  }
  throw new WherefixError("network-failed", `Others keep replacing ${name} on ${server.host}. Try again later.`);
}

/** Makes a snapshot the revision that the server has under `name`. It takes no lock, and may be stopped at any time. */
export async function publish(
  server: SearchServer,
  name: string,
  index: RepositoryIndex,
  settings: IndexSettings,
  control: RunControl,
): Promise<Publication> {
  const { signal } = control;
  await createIndices(server, signal);
  const indexed = await index.load({ ...settings, history: false }, control);
  const ids = indexed.commit && settings.history ? await index.repository.ancestors(indexed.commit, signal) : [];
  const about = await describe(index.repository, ids, settings, indexed.leftOut, signal);

  return race(server, name, signal, async (head, condition) => {
    const generation = head.generation + 1;
    const upload = new Upload(server, name, generation, signal);
    const drafting = { name, before: await reusable(server, head, signal), upload, ...control };
    const { files, sent } = await listFiles(indexed.corpus, drafting);
    const listing = { files, history: await listHistory(index.repository, ids.length > 1 ? ids : [], drafting) };
    const commits = listing.history.reduce((sum, run) => sum + run.commits, 0);
    const summary = { ...summaryOf(indexed), commits };

    const { commit, functions } = summary;
    const digest = digestOf(name, commit, listing, about);
    let current = head;
    if (!head.revision || digestOfKey(head.revision.listing) !== digest) {
      const key = await upload.add("the list of files", digest, listing, { about });
      await upload.finish();
      if (!(await arrived(server, head, keysOf(key, listing), signal))) return undefined;
      const indexedAt = new Date().toISOString();
      current = {
        name,
        generation,
        revision: { listing: key, commit, indexedAt, files: files.length, functions, commits },
      };
    }
    // An unchanged head is written too: it may have come from a replica that is behind, and only the primary can tell.
    if (!(await replaceHead(server, current, condition, signal))) return undefined;
    await sweep(server, current, keysOf(current.revision!.listing, listing), signal).catch((error) => {
      if (!(error instanceof WherefixError)) throw error;
      summary.warnings.push(`The revision is live, but old documents stay until the next run. ${error.message}`);
    });
    return { name, ...summary, sent: { files: sent, bytes: upload.sentBytes } };
  });
}

/** Removes a repository, or what an interrupted run left of it. False if there was nothing. */
export async function withdraw(server: SearchServer, name: string, signal?: AbortSignal): Promise<boolean> {
  await createIndices(server, signal);
  await refresh(server, signal);
  return race(server, name, signal, async (head, condition) => {
    if (!head.revision && (await countDocuments(server, { term: { repository: name } }, signal)) === 0) return false;
    const next = { name, generation: head.generation + 1 };
    if (!(await replaceHead(server, next, condition, signal))) return undefined;
    await sweep(server, next, [], signal);
    return true;
  });
}
