import { hierarchyOf } from "../../graph/hierarchy.ts";
import { symbolsOf } from "../../graph/symbols.ts";
import { definitionLine } from "../lines-with.ts";
import { locatedNames, prominence } from "../locate-names.ts";
import { blankFeatures, type Finding, type Signal } from "../signal.ts";

const MAX_NAMED = 20;
/** What a base keeps of the weight of the class below it. */
const PER_GENERATION = 0.8;

/** What a named class inherits or passes on: its constructor, its bases' members, its subclasses, and overrides. */
export const inheritance: Signal = {
  name: "inheritance",
  absent: "is unrelated to the classes that the report names",
  measure(query) {
    const { corpus } = query;
    const hierarchy = hierarchyOf(corpus);
    const symbols = symbolsOf(corpus);
    const { values, features } = blankFeatures("unit", ["builds", "inherited", "subclass", "override"]);
    const findings = new Map<number, Finding & { weight: number }>();
    const named = locatedNames(query)
      .filter(({ unit }) => !corpus.isStretch(unit))
      .map((one) => ({ ...one, weight: Math.sqrt(one.share) * prominence(one.mentions) }))
      .sort((a, b) => b.weight - a.weight || a.unit - b.unit);

    for (const { unit, weight, mentions } of named.slice(0, MAX_NAMED)) {
      const owner = hierarchy.classOf(unit);
      if (owner === undefined) continue;
      const note = (feature: keyof typeof values, units: readonly number[], share: number, relation: string) => {
        const reason = `${relation} ${corpus.unit(unit).name}, which the report names`;
        for (const other of units) {
          values[feature].raise(other, weight * share);
          if (weight * share >= (findings.get(other)?.weight ?? 0)) {
            findings.set(other, { weight: weight * share, reason, spans: mentions.slice(0, 1) });
          }
        }
      };
      const ancestors = hierarchy.lineage(owner).slice(1);
      const subclasses = hierarchy.subclasses(owner);
      if (owner === unit) {
        note("builds", hierarchy.constructorsOf(unit), 1, "constructs");
        for (const [i, base] of ancestors.entries())
          note("inherited", symbols.group(base), PER_GENERATION ** i, "is inherited by");
        for (const child of subclasses)
          note("subclass", symbols.group(child), subclasses.length ** -0.5, "is in a subclass of");
      } else {
        const overrides = [...ancestors, ...subclasses].flatMap((other) =>
          hierarchy.ownMember(other, symbols.nameOf(unit)),
        );
        note("override", overrides, overrides.length ** -0.5, "overrides or is overridden by");
      }
    }
    return {
      features,
      explain(target) {
        const finding = findings.get(target.unit);
        return finding && { reason: finding.reason, spans: finding.spans, lines: definitionLine(corpus, target) };
      },
    };
  },
};
