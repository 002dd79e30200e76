import { memoized, oncePer } from "../../base/memo.ts";
import { modulesOf } from "../../graph/modules.ts";
import { fold, termsOf } from "../../text/terms.ts";
import { type CodeName, codeNames } from "../code-names.ts";
import { bm25Features } from "../lexical.ts";
import { linesNaming } from "../lines-with.ts";
import { searchersOf } from "../matches.ts";
import type { Query } from "../query.ts";
import { joinedTerms, termsOfReport } from "../query-terms.ts";
import type { Searcher } from "../searcher.ts";
import { sharedWords, type Telling, tellingTerms } from "../shared-words.ts";
import { type Feature, featureOf, featuresOf, type Signal, saturate } from "../signal.ts";
import { topicFeature } from "../topic.ts";

const SHORTEST_PREFIX = 4;
const EXTENDED_IDENTIFIERS = 12;
const MEASURES = ["covered", "inTitle", "likely", "whole", "prefix", "complete"];

/** How rare a name's parts are among names: in all, and each one's share of that. */
const raritiesIn = oncePer((names: Searcher) =>
  memoized(({ parts }: CodeName) => {
    const idfs = parts.map((part) => names.match(part).idf);
    const total = idfs.reduce((sum, idf) => sum + idf, 0);
    return { total, shares: idfs.map((idf) => idf / total) };
  }),
);

/** Code abbreviates ("auth") and runs words together ("autodetector"). */
function resemblance(query: Query): (part: string) => boolean {
  const central = termsOfReport(query.report)
    .filter(({ counts, text }) => counts.title + counts.opening > 0 && text.length >= SHORTEST_PREFIX)
    .map(({ text }) => text);
  return memoized((part) => {
    for (let i = 0; i < central.length && part.length >= SHORTEST_PREFIX; i++) {
      const word = central[i]!;
      if (word.length > part.length ? word[0] === part[0] && word.startsWith(part) : part.includes(word)) return true;
    }
    return false;
  });
}

/** How much of a name the report says, as `MEASURES`. BM25 rewards one shared word alike in long and short names. */
function coverage(query: Query): (name: CodeName) => number[] {
  const telling = tellingTerms(query);
  const raritiesOf = raritiesIn(searchersOf(query).name);
  const joined = new Set(joinedTerms(query.report).map(({ text }) => text));
  const resembles = resemblance(query);
  return memoized((name) => {
    const { parts, whole } = name;
    let covered = 0;
    let inTitle = 0;
    let likely = 0;
    let prefix = 0;
    let rarities: ReturnType<typeof raritiesOf> | undefined;
    for (let i = 0; i < parts.length; i++) {
      const found = telling.get(parts[i]!);
      if (!found && !resembles(parts[i]!)) continue;
      rarities ??= raritiesOf(name);
      const share = rarities.shares[i]!;
      if (found) {
        covered += share;
        inTitle += found.term.counts.title > 0 ? share : 0;
        likely += (found.weight / found.idf) * share;
      } else prefix += share;
    }
    const isSaid = parts.length > 1 && (telling.has(whole) || joined.has(whole));
    // Any one word is in some name; a name of several, all in the report, is no accident.
    const complete = parts.length > 1 && rarities ? saturate(rarities.total * likely * covered ** 2, 3) : 0;
    return [covered, inTitle, likely, Number(isSaid), prefix, complete];
  });
}

/** How surely a name is a longer form of an identifier in the report, as `parse_date_impl` is of `parseDate`. */
function extending(query: Query): (name: CodeName) => number {
  const identifiers = [...tellingTerms(query).values()]
    .filter(({ term }) => term.compound)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, EXTENDED_IDENTIFIERS)
    .map(({ term, weight }) => ({ folded: fold(term.word), weight: saturate(weight, 1) }));
  return memoized(({ text }) => {
    const own = fold(text);
    return identifiers.find(({ folded }) => own !== folded && own.includes(folded))?.weight ?? 0;
  });
}

/** The report's words in the names of a unit, of its class and of its file. */
export const nameWords: Signal = {
  name: "name-words",
  absent: "its name and path share no words with the report",
  measure(query) {
    const { corpus } = query;
    const { ofUnit, ofOwner, ofFile } = codeNames(corpus);
    const cover = coverage(query);
    const extendsNamed = extending(query);
    const foldersAbove = (file: number) => corpus.files[file]!.path.split("/").slice(0, -1);
    const likelihoodOf = memoized((folder: string) => {
      const name = codeNames(corpus).of(folder.replace(/[-.]/g, "_"));
      const rarity = name.parts.reduce((sum, part) => sum + searchersOf(query).path.match(part).idf, 0);
      return cover(name)[MEASURES.indexOf("likely")]! * saturate(rarity, 2);
    });
    const covering = (label: string, level: Feature["level"], nameOf: (id: number) => CodeName) =>
      featuresOf(
        level,
        MEASURES.map((measure) => `${label}.${measure}`),
        (id) => cover(nameOf(id)),
      );
    return {
      features: [
        ...bm25Features(query, "name", { ranked: ["asName", "title"], shared: ["chance", "code", "joined"] }),
        ...bm25Features(query, "owner", { ranked: ["asPlace"], shared: ["title", "code"] }),
        ...bm25Features(query, "path", { ranked: ["asPlace", "title"], shared: ["chance", "lead", "code", "joined"] }),
        topicFeature(query, "title", ["name", "owner"]),
        topicFeature(query, "labels", ["name", "owner"]),
        ...covering("name", "unit", ofUnit),
        ...covering("owner", "unit", ofOwner),
        ...covering("stem", "file", ofFile),
        featureOf("unit", "name.extends", (unit) => extendsNamed(ofUnit(unit))),
        featureOf("file", "stem.extends", (file) => extendsNamed(ofFile(file))),
        featureOf("file", "folder.likely", (file) => Math.max(0, ...foldersAbove(file).map(likelihoodOf))),
      ],
      explain(target) {
        const { file, unit, isFile } = target;
        const { name, defines } = corpus.unit(unit);
        const inName = sharedWords(query, termsOf([name, ...defines].join(" ")));
        const inPath = sharedWords(query, termsOf(modulesOf(corpus).stepsOf(file).join(" ")));
        const clauses = [
          ...(inName
            ? [`${defines.length > 0 ? "a name in it" : isFile ? `the name ${name}` : "its name"} has ${inName.reason}`]
            : []),
          ...(inPath ? [`its path has ${inPath.reason}`] : []),
        ];
        if (clauses.length === 0) return undefined;
        const namesWith = ({ term }: Telling) => [name, ...defines].find((own) => termsOf(own).includes(term.text))!;
        const lines = inName?.shown.flatMap((word) => linesNaming(corpus, target, namesWith(word)).slice(0, 1));
        return {
          reason: `${clauses.join(", and ")} from the report`,
          spans: [...(inName?.spans ?? []), ...(inPath?.spans ?? [])],
          lines,
        };
      },
    };
  },
};
