import { append, groupBy, oncePer } from "../base/memo.ts";
import { hierarchyOf } from "../graph/hierarchy.ts";
import { modulesOf } from "../graph/modules.ts";
import { symbolsOf } from "../graph/symbols.ts";
import type { Corpus } from "../index/corpus.ts";
import type { Mention } from "../report/report.ts";
import { lastName } from "../text/names.ts";
import { fold } from "../text/terms.ts";
import { inNamedPackage } from "./in-packages.ts";
import type { Query } from "./query.ts";

/** A name with more definitions than this, and nothing to choose by, points nowhere. */
const MAX_DEFINITIONS = 40;
const MAX_NAMES = 400;

/** A definition that the report names. */
export interface Named {
  readonly unit: number;
  /** Every mention of the name. */
  readonly mentions: readonly Mention[];
  /** 1 over the number of definitions that fit as well. */
  readonly share: number;
  /** Whether the class or module before the name agrees too. */
  readonly qualified: boolean;
}

/** The definitions that step `at` of a dotted name can mean. */
function resolveStep(
  corpus: Corpus,
  steps: readonly string[],
  at: number,
): { units: readonly number[]; qualified: boolean } {
  const symbols = symbolsOf(corpus);
  const name = steps[at]!;
  const all = symbols.definitions(name);
  const before = steps[at - 1];
  if (before === undefined || all.length === 0) return { units: all, qualified: false };

  let units = symbols.member(before, name);
  if (units.length === 0) units = symbols.classes(before).flatMap((owner) => hierarchyOf(corpus).lookUp(owner, name));
  const agreement = (unit: number) => {
    const module = modulesOf(corpus).stepsOf(corpus.fileOf[unit]!).map(fold);
    return steps.slice(0, at).filter((step) => module.includes(fold(step))).length;
  };
  const pool = units.length > 0 ? units : all.slice(0, 10 * MAX_DEFINITIONS);
  const agreements = pool.map(agreement);
  const most = Math.max(...agreements);
  return { units: pool.filter((_, i) => agreements[i] === most), qualified: units.length > 0 || most > 0 };
}

/** The report's distinct names, each with its mentions. */
export const mentionsByName = oncePer(({ report, corpus }: Query) => {
  const byName = new Map<string, Mention[]>();
  for (const mention of report.mentions) {
    if (mention.kind !== "name") continue;
    // Only the code can tell Ruby's `empty?` from a question about `empty`.
    const marked = mention.text + (/^[?!]/.exec(report.text.charAt(mention.end))?.[0] ?? "");
    const text =
      marked !== mention.text && symbolsOf(corpus).definitions(lastName(marked)).length > 0 ? marked : mention.text;
    if (byName.size < MAX_NAMES || byName.has(text)) append(byName, text, mention);
  }
  return byName;
});

function resolveName(corpus: Corpus, text: string, mentions: readonly Mention[]): Named[] {
  const steps = text.split(".");
  const defined = steps.flatMap((_, at) => {
    const { units, qualified } = resolveStep(corpus, steps, at);
    // Before the last step stand packages and variables, which only happen to share a function's name.
    const meant = at === steps.length - 1 ? units : units.filter((unit) => corpus.kindOf(unit) === "class");
    if (meant.length > MAX_DEFINITIONS) return [];
    return meant.map((unit) => ({ unit, mentions, share: 1 / meant.length, qualified }));
  });
  // A name that fits a function with its class or module does not also mean some field.
  const isSettled = defined.some(({ unit, qualified }) => qualified && corpus.isFunction(unit));
  return isSettled ? defined : [...defined, ...declaring(corpus, steps, mentions)];
}

/** The stretches that declare a name. They are counted apart from functions, so as to take nothing from those. */
function declaring(corpus: Corpus, steps: readonly string[], mentions: readonly Mention[]): Named[] {
  const symbols = symbolsOf(corpus);
  const members = steps.length > 1 ? symbols.declarations(steps.at(-1)!, steps.at(-2)) : [];
  const units = members.length > 0 ? members : symbols.declarations(steps.at(-1)!);
  if (units.length > MAX_DEFINITIONS) return [];
  return units.map((unit) => ({ unit, mentions, share: 1 / units.length, qualified: members.length > 0 }));
}

/** The functions, classes, constants, fields and keys that the report names. */
export const locatedNames = oncePer((query: Query): Named[] =>
  [...mentionsByName(query)].flatMap(([text, mentions]) =>
    favouringPackages(query, resolveName(query.corpus, text, mentions)),
  ),
);

/** In a monorepo, the definition in the package that the report names has no rivals in the others. */
function favouringPackages(query: Query, named: Named[]): Named[] {
  if (!query.packages?.length) return named;
  const { corpus } = query;
  return [...groupBy(named, ({ unit }) => lastName(corpus.unit(unit).name)).values()].flatMap((namesakes) => {
    const favoured = inNamedPackage(query, namesakes, ({ unit }) => corpus.fileOf[unit]!);
    const gain = namesakes.length / favoured.length;
    return namesakes.map((one) => (favoured.includes(one) ? { ...one, share: Math.min(1, one.share * gain) } : one));
  });
}

const PART_WEIGHTS = { title: 1, prose: 0.7, code: 0.5, log: 0.3, noise: 0 };

/** How much it tells that the report gives this name where it does. */
export function prominence(mentions: readonly Mention[]): number {
  return mentions.reduce((most, { part }) => Math.max(most, PART_WEIGHTS[part]), 0);
}
