import { groupBy } from "../../base/memo.ts";
import type { RunControl } from "../../base/progress.ts";
import { readText } from "../../base/read-file.ts";
import { fingerprint } from "../../cache/file.ts";
import type { Settings } from "../../options/options.ts";
import { repositoryName } from "../../repository/name.ts";
import { locateClones } from "../dataset/clones.ts";
import { commitCases } from "./commit-cases.ts";
import { datasetCases, readGivenRows } from "./dataset-cases.ts";
import { readJiraExport } from "./jira-export.ts";
import { jiraRows } from "./jira-rows.ts";
import { readNames } from "./names.ts";
import { openOutput } from "./output.ts";
import { patchRows } from "./patch-rows.ts";
import { pullCases } from "./pull-cases.ts";
import { type RankingPlan, rankedExamples } from "./ranked-examples.ts";
import type { MiningRequest } from "./run.ts";
import type { Site } from "./site.ts";

/** What the user asked for; `docs/research/mining.md` describes each. */
export interface MiningOptions extends Omit<RankingPlan, "settings"> {
  readonly out: string;
  readonly repo?: string;
  readonly name?: string;
  readonly list?: string;
  readonly from?: readonly string[];
  readonly github?: boolean;
  readonly patches?: boolean;
  readonly jira?: readonly string[];
  readonly repos?: string;
  readonly clone?: boolean;
  readonly excludeRepos?: readonly string[];
  readonly limit?: number;
}

/** Reads every input before the output is touched. */
export async function planMining(
  options: MiningOptions,
  settings: Settings,
  control: RunControl,
): Promise<MiningRequest> {
  const { repo, list, github, patches, limit, filter, negatives, randomNegatives, share } = options;
  const given = options.from && (await readGivenRows(options.from));
  const issues = options.jira && (await readJiraExport(...options.jira));
  const rowsIn = groupBy(given ?? [], (row) => row.repo);
  const many = list ? await readNames(list) : given && [...rowsIn.keys()];
  const clones = many && (await locateClones(options.repos, { ...control, clone: options.clone }));
  const names = many ?? [options.name ?? (await repositoryName(repo ?? ".", control.signal))];
  const excluded = (await Promise.all((options.excludeRepos ?? []).map(readNames))).flat();

  const selection = { filter, negatives, randomNegatives, share };
  async function* rowsOf(site: Site) {
    if (issues) return yield* jiraRows(site, issues);
    if (patches) return yield* patchRows(site);
    const cases = given ? datasetCases(site, rowsIn.get(site.name)!) : github ? pullCases(site) : commitCases(site);
    yield* rankedExamples(site, await cases, { settings, ...selection });
  }
  const setup = {
    ...settings,
    ...selection,
    ranker: settings.ranker && fingerprint(await readText(settings.ranker)),
    limit,
    github,
    patches,
    input: (given ?? issues)?.reduce((print, row) => fingerprint(print + JSON.stringify(row)), ""),
  };
  return {
    ...control,
    names,
    excluded,
    locate: clones ? clones.find : async () => repo ?? ".",
    rev: settings.rev,
    limit,
    rowsOf,
    output: await openOutput(options.out, setup),
  };
}
