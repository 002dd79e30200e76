import { groupBy, oncePer } from "../base/memo.ts";
import type { NamedPackage } from "./bridges/packages.ts";
import type { Query } from "./query.ts";

/** How much it tells that a package is named in each kind of part. */
const PART_WEIGHTS = { title: 1, prose: 0.7, code: 0.5, log: 0.4, noise: 0.3 };

export interface WeighedPackage extends NamedPackage {
  /** 1 over the number of packages that this kind of part names. */
  readonly share: number;
  readonly weight: number;
}

const weighedPackages = oncePer(({ packages = [] }: Query): WeighedPackage[] =>
  [...groupBy(packages, ({ part }) => part).values()]
    .flatMap((named) =>
      named.map((one) => ({ ...one, share: 1 / named.length, weight: PART_WEIGHTS[one.part] / named.length })),
    )
    .sort((a, b) => b.weight - a.weight),
);

/** The places where the report names a package that holds a file, the most telling first. */
export function packagesAround(query: Query, file: number): WeighedPackage[] {
  return weighedPackages(query).filter(({ folder }) => query.corpus.files[file]!.path.startsWith(folder));
}

/** Of some namesakes, those in the package that the report names most plainly; all of them if none is in one. */
export function inNamedPackage<T>(query: Query, namesakes: readonly T[], fileOf: (one: T) => number): readonly T[] {
  if (namesakes.length < 2 || !query.packages?.length) return namesakes;
  const weights = namesakes.map((one) => packagesAround(query, fileOf(one))[0]?.weight ?? 0);
  const most = weights.reduce((a, b) => Math.max(a, b));
  return namesakes.filter((_, i) => weights[i] === most);
}
