import { groupBy } from "../../src/base/memo.ts";
import { type Clones, locateClones } from "../../src/lab/dataset/clones.ts";
import { type Instance, readDataset } from "../../src/lab/dataset/instance.ts";
import { labelsOf } from "../../src/lab/dataset/labels.ts";
import type { EditedPlace } from "../../src/lab/dataset/marks.ts";
import { type Labelled, labelInOrder } from "../../src/lab/evaluate/gold.ts";
import { selectIssues } from "../../src/lab/evaluate/split.ts";
import { wilson } from "../../src/lab/evaluate/statistics.ts";
import { openRepository } from "../../src/repository/open.ts";
import type { Repository } from "../../src/repository/snapshot.ts";

export interface Issue extends Labelled {
  /** The places that its patch changes, and those after which it adds code. */
  readonly edits: readonly Pick<EditedPlace, "path" | "startLine" | "lines">[];
}

export interface Selection {
  readonly data: string;
  readonly repos?: string;
  readonly sample?: number;
}

export async function readIssues({
  data,
  repos,
  sample,
}: Selection): Promise<{ instances: Instance[]; clones: Clones }> {
  const withPatch = (await readDataset(data)).filter(({ patch }) => patch);
  return { instances: selectIssues(withPatch, { sample }), clones: await locateClones(repos, { clone: false }) };
}

/** Each repository with its issues that can be run, in the order of their commits. The others are named. */
export async function* byRepository(
  instances: readonly Instance[],
  clones: Clones,
): AsyncGenerator<[Repository, Issue[]]> {
  const skip = ({ instance_id }: Instance, reason: string) => console.error(`Skipped ${instance_id}: ${reason}.`);
  for (const [repo, group] of groupBy(instances, ({ repo }) => repo)) {
    const location = await clones.find(repo);
    if (!location) {
      for (const instance of group) skip(instance, "the repository has no clone");
      continue;
    }
    const repository = await openRepository(location, {});
    const issues: Issue[] = [];
    for (const labelled of await labelInOrder(group, repository, {}, skip)) {
      const { places = [], followedByNewCode = [] } = await labelsOf(labelled.instance, repository, { rule: "patch" });
      const edits = [...places, ...followedByNewCode.map((place) => ({ ...place, lines: [place.endLine] }))];
      if (edits.length > 0) issues.push({ ...labelled, edits });
      else skip(labelled.instance, "the patch changes no ranked place");
    }
    yield [repository, issues];
  }
}

/** A share with its 95% interval. */
export function share(hits: readonly boolean[]): string {
  const { value, low, high } = wilson(hits.map(Number));
  return `${(100 * value).toFixed(1)}% [${Math.round(100 * low)}, ${Math.round(100 * high)}] of ${hits.length}`;
}
