import { WherefixError } from "../../base/errors.ts";
import { groupBy } from "../../base/memo.ts";
import { fingerprint } from "../../cache/file.ts";
import type { Instance } from "../dataset/instance.ts";

/** IQLoc's 70:10:20: where each part starts and ends, in tenths. */
const BOUNDS = { train: [0, 7], validation: [7, 8], test: [8, 10] } as const;

export interface SplitOptions {
  readonly split?: "random" | "time";
  readonly part?: keyof typeof BOUNDS;
  /** How many issues to draw, after any split. */
  readonly sample?: number;
  readonly seed?: number;
}

/** The chosen issues, in the data set's order. Which they are does not depend on that order. */
export function selectIssues(all: readonly Instance[], { split, part, sample, seed = 1 }: SplitOptions): Instance[] {
  if (part && !split) throw new WherefixError("invalid-option", "--part needs --split. Give both.");
  const shuffled = (issues: readonly Instance[], purpose: string) =>
    sortedBy(issues, ({ instance_id }) => fingerprint(`${purpose} ${seed} ${instance_id}`));
  const partOf = (issues: readonly Instance[]) => {
    const mixed = shuffled(issues, "split");
    const [from, to] = BOUNDS[part ?? "test"].map((tenths) => Math.round((tenths * issues.length) / 10));
    return (split === "time" ? sortedBy(mixed, timeOf) : mixed).slice(from, to);
  };
  const inPart = split ? [...groupBy(all, ({ repo }) => repo).values()].flatMap(partOf) : all;
  if (inPart.length === 0) {
    throw new WherefixError("invalid-data", "No repository has enough issues for that part. Leave out --split.");
  }
  const chosen = new Set(sample === undefined ? inPart : shuffled(inPart, "sample").slice(0, sample));
  return all.filter((instance) => chosen.has(instance));
}

function sortedBy<T>(items: readonly T[], keyOf: (item: T) => string | number): T[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ item }) => item);
}

function timeOf({ instance_id, created_at }: Instance): number {
  const time = typeof created_at === "number" ? created_at : Date.parse(String(created_at));
  if (!Number.isNaN(time)) return time;
  const message = `${instance_id} has no date in created_at. Give one like 2024-05-31T12:00:00Z, or use --split random.`;
  throw new WherefixError("invalid-data", message);
}
