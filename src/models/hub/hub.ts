import { join } from "node:path";
import * as z from "zod/mini";
import { WherefixError } from "../../base/errors.ts";
import type { RunControl } from "../../base/progress.ts";
import { loadCacheFile, saveCacheFile } from "../../cache/file.ts";
import { cachePath } from "../../cache/layout.ts";
import { type Download, download, isIntact, isSha256 } from "./download.ts";
import { askHub, hubAddress } from "./request.ts";

/** `owner/name`, or `owner/name@revision`. */
export const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w./-]*))?$/;

const commitId = z.string().check(z.regex(/^[0-9a-f]{40}$/));
const checksum = z.string().check(z.regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/));
const listing = z.object({ sha: commitId, siblings: z.array(z.object({ rfilename: z.string() })) });
const MAX_REDIRECTS = 5;

interface Manifest {
  readonly commit: string;
  readonly names: readonly string[];
  readonly checksums: Record<string, string>;
}

/** A model on the Hugging Face hub, held at the commit first seen. Once its files are here, no socket is opened. */
export class HubModel {
  private readonly repository: string;
  private readonly folder: string;
  private readonly manifest: Manifest;

  private constructor(repository: string, folder: string, known: Manifest) {
    this.repository = repository;
    this.folder = folder;
    this.manifest = known;
  }

  static async open(name: string, control: RunControl): Promise<HubModel> {
    const [, repository = "", revision = "main"] = HUB_NAME.exec(name) ?? [];
    const folder = cachePath("model", `${repository}@${revision}`);
    const saved = loadCacheFile(join(folder, "manifest"));
    return new HubModel(
      repository,
      folder,
      saved ? JSON.parse(saved.toString()) : await list(repository, revision, control),
    );
  }

  get names(): readonly string[] {
    return this.manifest.names;
  }

  /** Where a file of the model lies, after fetching it if it is missing or damaged. */
  async path(name: string, control: RunControl): Promise<string> {
    const path = join(this.folder, this.manifest.commit, name);
    const source = await this.sourceOf(name, control);
    if (!(await isIntact(path, source.checksum))) await download(source, path, control);
    return path;
  }

  /** The hub knows this of a large file only. */
  async sha256(name: string, control: RunControl): Promise<string | undefined> {
    const { checksum } = await this.sourceOf(name, control);
    return isSha256(checksum) ? checksum : undefined;
  }

  private async sourceOf(name: string, control: RunControl): Promise<Download> {
    const { commit, checksums } = this.manifest;
    const url = `${hubAddress()}/${this.repository}/resolve/${commit}/${name.split("/").map(encodeURIComponent).join("/")}`;
    const label = `${name} of ${this.repository}`;
    if (!checksums[name]) {
      checksums[name] = await checksumAt(url, label, control);
      await saveCacheFile(join(this.folder, "manifest"), Buffer.from(JSON.stringify(this.manifest)));
    }
    return { url, label, checksum: checksums[name] };
  }
}

async function list(repository: string, revision: string, { signal }: RunControl): Promise<Manifest> {
  const url = `${hubAddress()}/api/models/${repository}/revision/${encodeURIComponent(revision)}`;
  const response = await askHub(url, { signal });
  if ([401, 403, 404].includes(response.status)) {
    throw new WherefixError(
      "invalid-option",
      `${repository} is no folder, and the hub does not offer it (${response.status}). Check the name, or set HF_TOKEN for a private model.`,
    );
  }
  const { data } = listing.safeParse(await response.json().catch(() => undefined));
  if (!data) {
    const message = `The hub did not list ${repository} (${response.status}). Try again later, or check HF_ENDPOINT.`;
    throw new WherefixError("network-failed", message);
  }
  const names = data.siblings.map(({ rfilename }) => rfilename).filter((name) => !name.split(/[\\/]/).includes(".."));
  return { commit: data.sha, names, checksums: {} };
}

/** A renamed model redirects within the hub. A large file's checksum is on the redirect to its storage, whose own tag differs. */
async function checksumAt(address: string, label: string, { signal }: RunControl): Promise<string> {
  let url = new URL(address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const { headers, ok } = await askHub(url, { method: "HEAD", redirect: "manual", signal });
    const tag = headers.get("x-linked-etag") ?? (ok ? headers.get("etag") : null);
    const { data } = checksum.safeParse(tag?.replace(/^W\/|"/g, ""));
    if (data) return data;
    const location = headers.get("location");
    if (!location) break;
    url = new URL(location, url);
  }
  throw new WherefixError("network-failed", `The hub gave no checksum for ${label}. A gated model needs HF_TOKEN.`);
}
