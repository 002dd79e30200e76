import type { Corpus } from "../src/index/corpus.ts";
import { formatLabel } from "../src/lab/dataset/instance.ts";
import type { Answer } from "./answer.ts";
import type { Issue } from "./inputs.ts";

const FILES = 5;
const FUNCTIONS = 10;

/** How many issues have a fixed file, or function, near the top. Only fixes of code that the corpus has can count. */
export function accuracyOf(
  corpus: Corpus,
  issues: readonly Issue[],
  answers: readonly Answer[],
): Record<string, string> {
  const placeOf = (unit: number) => formatLabel({ path: corpus.pathOf(unit), name: corpus.unit(unit).name });
  const placeAt = ([path, line]: Answer["functions"][number]) => {
    const file = corpus.fileAt(path);
    const unit = file === undefined ? undefined : corpus.unitAt(file, line);
    return unit === undefined ? [] : placeOf(corpus.functionOf(unit) ?? unit);
  };
  const tally = (kind: "files" | "functions", exists: (path: string) => string[], top: (one: Answer) => string[]) => {
    const hits = issues.flatMap(({ fixed }, i) => {
      const present = (fixed?.files ?? []).filter((path) => corpus.fileAt(path) !== undefined).flatMap(exists);
      const wanted = (fixed?.[kind] ?? []).filter((label) => present.includes(label));
      return wanted.length > 0 ? top(answers[i]!).some((found) => wanted.includes(found)) : [];
    });
    return hits.length > 0 ? `${hits.filter(Boolean).length} of ${hits.length}` : "";
  };
  return {
    [`File in top ${FILES}`]: tally(
      "files",
      (path) => [path],
      ({ files }) => files.slice(0, FILES),
    ),
    [`Function in top ${FUNCTIONS}`]: tally(
      "functions",
      (path) => corpus.unitsOf(corpus.fileAt(path)!).map(placeOf),
      ({ functions }) => functions.slice(0, FUNCTIONS).flatMap(placeAt),
    ),
  };
}
