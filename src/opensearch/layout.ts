import { gunzipSync, gzipSync } from "node:zlib";
import * as z from "zod/mini";
import type { Role } from "../code/classification.ts";
import type { LanguageName } from "../code/languages.ts";
import type { Outline } from "../code/outline.ts";
import { type SearchServer, SearchServerError } from "./server.ts";

/** What a revision consists of. Documents are shared between revisions, and only this says which are live. */
export interface Manifest {
  /** By path. */
  readonly files: readonly ListedFile[];
  /** Runs of commits, newest first. */
  readonly history: readonly { readonly key: string; readonly commits: number }[];
}

export interface ListedFile {
  readonly key: string;
  readonly path: string;
  readonly role: Role;
  /** Set if it was parsed. */
  readonly language?: LanguageName;
  readonly characters: number;
  readonly lines: number;
  readonly units: number;
}

export interface StoredFile {
  readonly text: string;
  /** `null` if it was indexed as a whole. */
  readonly outline: Outline | null;
  /** The `EXTRACTOR_VERSION` that made the outline, absent in the oldest. Under any other, the text is read again. */
  readonly extractor?: number;
}

/** The searchable part of a file's document. The texts hold our own terms, between spaces. */
export interface FileFields {
  readonly role: Role;
  readonly body: string;
  readonly names: string;
  readonly path: string;
  /** The exact names that it defines. */
  readonly defines: string;
}

const terms = { type: "text", analyzer: "whitespace", index_options: "freqs" };

const DOCUMENTS = {
  dynamic: "strict",
  _source: { includes: ["content"] },
  properties: {
    key: { type: "keyword" },
    repository: { type: "keyword" },
    generation: { type: "long" },
    upload: { type: "keyword", doc_values: false },
    content: { type: "binary" },
    role: { type: "keyword" },
    about: { ...terms, similarity: "about" },
    body: terms,
    names: terms,
    path: { ...terms, norms: false },
    defines: { ...terms, norms: false, index_options: "docs" },
  },
};

/** A description repeats its topics far more than a file does, so counts saturate later. */
const SETTINGS = { similarity: { about: { type: "BM25", k1: 4 } } };

const HEADS = { dynamic: false, properties: { name: { type: "keyword" } } };

/** Names all that is sent for one generation of a repository. */
export const uploadOf = (name: string, generation: number) => `${generation} ${name}`;

export const pack = (content: unknown) => gzipSync(JSON.stringify(content)).toString("base64");
export const unpack = <T>(packed: string) => JSON.parse(gunzipSync(Buffer.from(packed, "base64")).toString()) as T;

/** Shards and replicas are left to the cluster's templates. */
export async function createIndices(server: SearchServer, signal?: AbortSignal): Promise<void> {
  for (const [index, mappings] of [[server.documents, DOCUMENTS] as const, [server.heads, HEADS] as const]) {
    const answer = z.object({ acknowledged: z.boolean() });
    await server.request("PUT", index, { body: { settings: SETTINGS, mappings }, answer, signal }).catch((error) => {
      if (!(error instanceof SearchServerError && error.type === "resource_already_exists_exception")) throw error;
    });
  }
}
