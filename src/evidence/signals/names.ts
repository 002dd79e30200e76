import { symbolsOf } from "../../graph/symbols.ts";
import { lastName } from "../../text/names.ts";
import { wholeTerm } from "../../text/terms.ts";
import { linesNaming, SHOWN_SPANS } from "../lines-with.ts";
import { locatedNames, mentionsByName, type Named, prominence } from "../locate-names.ts";
import type { Query } from "../query.ts";
import { isShort } from "../query-terms.ts";
import { blankFeatures, type Pointer, type Signal, saturate } from "../signal.ts";
import { wordWeights } from "../word-weights.ts";

/** A name with more callers than this is a utility. */
const MAX_CALLERS = 50;
const MARGIN = 4;
/** The repeats of a name, and the characters before it, that count as half of the most. */
const HALF_REPEATS = 3;
const HALF_OFFSET = 300;
const OWNER_FEATURES = { title: "ownerTitle", prose: "ownerProse", code: "ownerCode", log: "ownerCode" } as const;

/** The one function that a short report's title gives with its class or module, or else the only one that it writes as a call. */
function subjectOf({ corpus, report }: Query, located: readonly Named[]): Pointer | undefined {
  const functions = located.filter(({ unit }) => corpus.isFunction(unit));
  const inTitle = functions.filter(({ qualified, mentions }) => qualified && mentions[0]!.part === "title");
  const isCalled = ({ mentions }: Named) => mentions.some(({ called, part }) => called && part !== "code");
  const units = (inTitle.length > 0 ? inTitle : functions.every(isCalled) ? functions : []).map(({ unit }) => unit);
  const places = new Set(units.map((unit) => `${corpus.fileOf[unit]} ${corpus.unit(unit).name}`));
  // Of overloads, the longest does the work.
  const [unit] = units.sort((a, b) => corpus.lineCount(b) - corpus.lineCount(a) || a - b);
  return places.size === 1 && isShort(report) ? { unit: unit!, margin: MARGIN } : undefined;
}

/** Functions and classes that the report names, the members of those classes, and the code that calls them. */
export const names: Signal = {
  name: "mention",
  absent: "the report does not name it",
  measure(query) {
    const { corpus, report } = query;
    const { values, features } = blankFeatures("unit", [
      "title",
      "prose",
      "code",
      "log",
      "qualified",
      "called",
      "repeated",
      "early",
      "lastCall",
      "ownerTitle",
      "ownerProse",
      "ownerCode",
      "calls",
      "likely",
      "likelyOwner",
    ]);
    const strongest = new Map<number, Named>();
    const owners = new Map<number, Named>();
    const keep = (map: Map<number, Named>, unit: number, named: Named) => {
      const old = map.get(unit);
      if (!old || named.share * prominence(named.mentions) > old.share * prominence(old.mentions)) map.set(unit, named);
    };

    const located = locatedNames(query);
    for (const named of located) {
      const { mentions, qualified } = named;
      const unit = corpus.placeOf(named.unit);
      const share = Math.sqrt(named.share);
      const members = corpus.kindOf(named.unit) === "class" ? symbolsOf(corpus).group(unit) : [];
      keep(strongest, unit, named);
      for (const member of members) keep(owners, member, named);
      for (const part of new Set(mentions.map((mention) => mention.part))) {
        if (part === "noise") continue;
        values[part].raise(unit, share);
        for (const member of members) values[OWNER_FEATURES[part]].raise(member, share);
      }
      const { asName = 0, asPlace = 0 } = wordWeights(query).get(wholeTerm(lastName(mentions[0]!.text))) ?? {};
      values.likely.raise(unit, share * Math.sqrt(asName));
      for (const member of members) values.likelyOwner.raise(member, share * Math.sqrt(asPlace));
      if (qualified) values.qualified.raise(unit, share);
      if (mentions.some(({ called }) => called)) values.called.raise(unit, share);
      values.repeated.raise(unit, share * saturate(mentions.length - 1, HALF_REPEATS));
      values.early.raise(unit, share * (1 - saturate(mentions[0]!.start, HALF_OFFSET)));
    }
    // An example tends to end with the call that fails.
    const lastStart = ({ mentions }: Named) =>
      mentions.findLast(({ part, called }) => part === "code" && called)?.start ?? -1;
    const last = Math.max(0, ...located.map(lastStart));
    for (const named of located)
      if (lastStart(named) === last) values.lastCall.raise(corpus.placeOf(named.unit), Math.sqrt(named.share));

    const calling = new Map<number, string>();
    for (const [text, mentions] of mentionsByName(query)) {
      const callers = corpus.find("calls", lastName(text));
      if (callers.length > MAX_CALLERS) continue;
      for (const unit of callers) {
        const weight = prominence(mentions) / Math.sqrt(callers.length);
        if (weight > values.calls.get(unit)) calling.set(unit, text);
        values.calls.raise(unit, weight);
      }
    }
    return {
      features,
      pointer: subjectOf(query, located),
      explain(target) {
        const named = strongest.get(target.unit) ?? owners.get(target.unit);
        if (named) {
          const { start, end, part, text } = named.mentions[0]!;
          const spans = named.mentions.slice(0, SHOWN_SPANS);
          const names = `the report's ${part === "prose" ? "text" : part} names`;
          if (corpus.isStretch(named.unit)) {
            const name = lastName(text);
            return { reason: `${names} ${name}, which it declares`, spans, lines: linesNaming(corpus, target, name) };
          }
          const definition = { ...target, unit: corpus.placeOf(named.unit) };
          const isHere = corpus.fileOf[named.unit] === target.file;
          const lines = isHere ? linesNaming(corpus, definition, corpus.unit(named.unit).name).slice(0, 1) : [];
          const what = named.unit === target.unit && !target.isFile ? "it" : corpus.unit(named.unit).name;
          return { reason: `${names} ${what}, as "${report.text.slice(start, end)}"`, spans, lines };
        }
        const callee = calling.get(target.unit);
        if (!callee) return undefined;
        return {
          reason: `calls ${lastName(callee)}, which the report names`,
          spans: mentionsByName(query).get(callee)!.slice(0, SHOWN_SPANS),
          lines: linesNaming(corpus, target, callee),
        };
      },
    };
  },
};
