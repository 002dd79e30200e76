import { modulesOf } from "../../graph/modules.ts";
import { symbolsOf } from "../../graph/symbols.ts";
import { remember, remembering } from "../../text/memo.ts";
import { partsOf, termsOf, wholeTerm } from "../../text/terms.ts";
import { bm25Features, sharedWords, tellingTerms } from "../lexical.ts";
import { searchersOf } from "../matches.ts";
import type { Query } from "../query.ts";
import { joinedTerms } from "../query-terms.ts";
import { type Feature, type Signal, saturate } from "../signal.ts";

const SHORTEST_PREFIX = 4;
const REMEMBERED_NAMES = 50_000;
const MEASURES = ["covered", "inTitle", "likely", "whole", "prefix", "complete"] as const;
type Coverage = Record<(typeof MEASURES)[number], number>;

const partsOfName = remembering(REMEMBERED_NAMES, partsOf);

/** How much of a name the report says: BM25 rewards a long name for one shared word as much as a short one. */
function coverage(query: Query): (name: string) => Coverage {
  const telling = tellingTerms(query);
  const { name: names } = searchersOf(query);
  const joined = new Set(joinedTerms(query.report).map(({ text }) => text));
  const central = [...telling.values()]
    .filter(({ term }) => term.counts.title + term.counts.opening > 0 && term.text.length >= SHORTEST_PREFIX)
    .map(({ term }) => term.text);
  const partOf = remembering(Infinity, (text) => {
    const found = telling.get(text);
    // Code abbreviates ("auth") and runs words together ("autodetector").
    const isPrefix =
      !found && text.length >= SHORTEST_PREFIX && central.some((word) => word.startsWith(text) || text.includes(word));
    return { found, isPrefix, idf: names.match(text).idf };
  });
  return remembering(Infinity, (name) => {
    const sums = { covered: 0, inTitle: 0, likely: 0, whole: 0, prefix: 0, complete: 0 };
    const parts = partsOfName(name).map(partOf);
    const total = parts.reduce((sum, { idf }) => sum + idf, 0);
    for (const { found, isPrefix, idf } of parts) {
      if (isPrefix) sums.prefix += idf / total;
      if (!found) continue;
      sums.covered += idf / total;
      sums.inTitle += found.term.counts.title > 0 ? idf / total : 0;
      sums.likely += (found.weight / found.idf) * (idf / total);
    }
    if (parts.length < 2) return sums;
    sums.whole = Number(telling.has(wholeTerm(name)) || joined.has(wholeTerm(name)));
    // Any one word is in some name; a name of several, all in the report, is no accident.
    sums.complete = saturate(total * sums.likely * sums.covered ** 2, 3);
    return sums;
  });
}

/** The report's words in the names of a unit, of its class and of its file. */
export const nameWords: Signal = {
  name: "name-words",
  absent: "its name and path share no words with the report",
  measure(query) {
    const { corpus } = query;
    const symbols = symbolsOf(corpus);
    const cover = coverage(query);
    const covering = (label: string, level: Feature["level"], nameOf: (id: number) => string) => {
      const known = new Map<number, Coverage>();
      const coverOf = (id: number) => cover(nameOf(id));
      return MEASURES.map((measure): Feature => {
        return {
          name: `${label}.${measure}`,
          level,
          values: (id) => remember(known, id, coverOf)[measure],
        };
      });
    };
    return {
      features: [
        ...bm25Features(query, "name", { asName: 0.8, chance: 0, title: 0.2, code: 0, joined: 0 }),
        ...bm25Features(query, "owner", { asPlace: 0.6, title: 0, code: 0 }),
        ...bm25Features(query, "path", { asPlace: 1.3, chance: 0, title: 0.3, lead: 0, code: 0, joined: 0 }),
        ...covering("name", "unit", (unit) => symbols.nameOf(unit)),
        ...covering("owner", "unit", (unit) =>
          corpus.kindOf(unit) === "class" ? symbols.nameOf(unit) : symbols.ownerOf(unit),
        ),
        ...covering("stem", "file", (file) => modulesOf(corpus).stepsOf(file).at(-1)!),
      ],
      explain({ file, unit, isFile }) {
        const { name } = corpus.unit(unit);
        const inName = sharedWords(query, termsOf(name));
        const inPath = sharedWords(query, termsOf(modulesOf(corpus).stepsOf(file).join(" ")));
        const clauses = [
          ...(inName ? [`${isFile ? `the name ${name}` : "its name"} has ${inName.reason}`] : []),
          ...(inPath ? [`its path has ${inPath.reason}`] : []),
        ];
        if (clauses.length === 0) return undefined;
        return {
          reason: `${clauses.join(", and ")} from the report`,
          spans: [...(inName?.spans ?? []), ...(inPath?.spans ?? [])],
        };
      },
    };
  },
};
