import { packagesAround } from "../in-packages.ts";
import { blankFeatures, featureOf, type Signal } from "../signal.ts";

const FEATURES = { title: "title", prose: "prose", code: "pasted", log: "pasted", noise: "pasted" } as const;

/** The files of the packages that the report names, in a repository of several. */
export const packages: Signal = {
  name: "package",
  absent: "is in no package that the report names",
  measure(query) {
    const { corpus, report, packages: named = [] } = query;
    const { values, features } = blankFeatures("file", ["title", "prose", "pasted"]);
    for (let file = 0; file < corpus.files.length && named.length > 0; file++) {
      for (const { part, share } of packagesAround(query, file)) values[FEATURES[part]].raise(file, share);
    }
    const isWritten = named.some(({ part }) => part === "title" || part === "prose");
    const isElsewhere = (file: number) => Number(isWritten && packagesAround(query, file).length === 0);
    return {
      features: [...features, featureOf("file", "elsewhere", isElsewhere)],
      explain({ file }) {
        const [own] = packagesAround(query, file);
        return (
          own && { reason: `the report names its package, as "${report.text.slice(own.start, own.end)}"`, spans: [own] }
        );
      },
    };
  },
};
