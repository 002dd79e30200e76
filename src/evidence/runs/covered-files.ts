// Coverage names files as another machine or a package sees them.
import { append, groupBy, oncePer } from "../../base/memo.ts";
import type { FileCoverage } from "../../coverage/coverage.ts";
import type { Corpus } from "../../index/corpus.ts";
import { cleanPath } from "../../report/names.ts";
import { folderOf, sharedEnding } from "../../text/names.ts";

/** After one of these comes a package's own path, which must then match in full. */
const INSTALLED = /^.*\/(?:site-packages|dist-packages|node_modules|gems|pkg\/mod|registry\/src)\//;

const ending = (path: string, steps: number) => path.split("/").slice(-steps).join("/");

const byEnding = oncePer((corpus: Corpus) => {
  const files = new Map<string, number[]>();
  for (const [file, { path }] of corpus.files.entries()) {
    const slash = path.lastIndexOf("/");
    append(files, path.slice(slash + 1), file);
    if (slash >= 0) append(files, path.slice(path.lastIndexOf("/", slash - 1) + 1), file);
  }
  return files;
});

interface Match {
  readonly file: number;
  readonly shared: number;
  /** What the two paths have before their shared ending. The files of one run mostly agree in it. */
  readonly roots: string;
}

function matchesOf(corpus: Corpus, path: string): Match[] {
  const own = path.replace(INSTALLED, "");
  const steps = path.split("/");
  const needed = own === path ? 1 : own.split("/").length;
  const found = (byEnding(corpus).get(ending(path, 2)) ?? byEnding(corpus).get(ending(path, 1)) ?? []).flatMap(
    (file) => {
      const theirs = corpus.files[file]!.path.split("/");
      const shared = sharedEnding(theirs, steps);
      const isWhole = shared === Math.min(theirs.length, steps.length);
      const roots = `${steps.slice(0, -shared)} ${theirs.slice(0, -shared)}`;
      return shared >= needed && (isWhole || shared > 1) ? { file, shared, roots } : [];
    },
  );
  const most = Math.max(...found.map(({ shared }) => shared));
  return found.filter(({ shared }) => shared === most);
}

/** The coverage of each of the corpus's files that has some. */
export function coveredFiles(corpus: Corpus, measured: readonly FileCoverage[]): Map<number, FileCoverage> {
  const candidates = measured.map((coverage) => {
    const path = cleanPath(coverage.path);
    return { coverage, folder: folderOf(path), matches: matchesOf(corpus, path) };
  });
  const votes = groupBy(
    candidates.flatMap(({ matches }) => matches),
    ({ roots }) => roots,
  );
  const support = ({ roots }: Match) => votes.get(roots)!.length;
  const neighbours = groupBy(candidates, ({ folder }) => folder);
  const chosen = candidates.flatMap(({ coverage, folder, matches }) => {
    const [best, second] = matches.toSorted((a, b) => support(b) - support(a));
    if (!best || (second && support(second) === support(best))) return [];
    // Any project may have a `utils.py`, so a name alone counts only where most files beside it match too.
    const isChance = best.shared === 1 && 2 * support(best) < neighbours.get(folder)!.length;
    return isChance ? [] : { ...best, coverage };
  });
  // Of several that claim one file, the last one stays.
  chosen.sort((a, b) => a.shared - b.shared || support(a) - support(b));
  return new Map(chosen.map(({ file, coverage }) => [file, coverage]));
}
