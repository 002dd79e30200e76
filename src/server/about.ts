import { basename } from "node:path";
import * as z from "zod/mini";
import type { Settings } from "../options/options.ts";
import { isLearned } from "../pipelines/pipelines.ts";
import { git } from "../repository/git.ts";
import { locate } from "../repository/locate.ts";

const optionalText = (description: string) => z.nullable(z.string()).check(z.describe(description));

/** What `GET /api/repository` returns. */
export const aboutSchema = z.object({
  name: z.string(),
  checkout: optionalText("The working tree's folder; null for a bare repository."),
  github: optionalText("The repository's web address, if its origin is on GitHub."),
  rev: optionalText("The revision read by default; null for the working tree."),
  tests: z.boolean(),
  history: z.boolean(),
  runs: z.boolean().check(z.describe("Whether the pipeline takes since and coverage.")),
});

export type About = z.output<typeof aboutSchema>;

export function describeSettings(settings: Settings) {
  const { rev = null, tests, history } = settings;
  return { rev, tests, history, runs: isLearned(settings) };
}

export async function describeRepository(root: string, settings: Settings): Promise<About> {
  const { place } = await locate(root);
  // Without git there is no origin, which costs only the links.
  const origin = place && (await git(place, ["config", "--get", "remote.origin.url"]).catch(() => undefined));
  const github = githubAddress(origin?.output.trim() ?? "", process.env.GITHUB_SERVER_URL);
  return {
    name: github ? new URL(github).pathname.slice(1) : basename(root),
    checkout: place?.bare ? null : root,
    github,
    ...describeSettings(settings),
  };
}

/** The web address behind a git remote, without the credentials that the remote may hold. */
export function githubAddress(remote: string, enterprise?: string): string | null {
  const url = remote.includes("://") ? remote : `ssh://${remote.replace(":", "/")}`;
  if (!URL.canParse(url)) return null;
  const { hostname, pathname } = new URL(url);
  const site = ["https://github.com", enterprise ?? ""]
    .filter((address) => /^https?:/i.test(address) && URL.canParse(address))
    .map((address) => new URL(address))
    .find((address) => address.hostname === hostname.toLowerCase());
  const project = /^\/([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(pathname)?.[1];
  return site && project ? `${site.origin}/${project}` : null;
}
