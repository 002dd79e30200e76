// Says so when a trace ends in code that is not ranked. The hits can then only be the code that leads there.
import { isInSource, locatedFrames } from "../evidence/locate-frames.ts";
import { isOfRuntime } from "../evidence/locate-path.ts";
import type { Query } from "../evidence/query.ts";
import { filesMeant, ruleAgainst } from "../index/overrule.ts";
import type { Indexed } from "../index/repository-index.ts";
import type { Frame, Trace } from "../report/report.ts";
import { excerpt } from "../text/lines.ts";
import { folderOf } from "../text/names.ts";

/** A frame that is located less surely may have been taken for a namesake. */
const SURE = 0.8;
const MAX_PATH = 200;

/** Where package managers install, and the package's name after that. The last such place in a path counts. */
const INSTALLED = [
  /.*(?:^|\/)(?:node_modules\/((?:@[^/]+\/)?[^/]+)|(?:site|dist)-packages\/([^/.]+))/,
  /.*\/(?:gems|registry\/src\/[^/]+)\/([^/]+)-\d[^/]*\//,
  /\/pkg\/mod\/([^@]+)@/,
  /(?:^|\/)vendor\/((?:[^/]+\.[a-z]+\/)?[^/]+\/[^/]+)\/./,
];

function dependencyOf(path: string, { format }: Trace): string | undefined {
  const installed = INSTALLED.flatMap((place) => place.exec(path)?.slice(1) ?? []).find(Boolean);
  // The JVM prints no place of installation, only the package.
  const isLibrary = format === "jvm" && !isOfRuntime(path) && !/^(?:javax|kotlin|scala|android)\//.test(path);
  return installed ?? (isLibrary ? folderOf(path).replaceAll("/", ".") || undefined : undefined);
}

/** A warning if the most telling trace ends in a submodule, a file that is left out or a dependency. */
export function outsideWarnings(query: Query, indexed: Pick<Indexed, "corpus" | "leftOut" | "submodules">): string[] {
  const [trace] = query.report.traces;
  if (trace?.role !== "cause") return [];
  const located = locatedFrames(query).filter((found) => found.trace === trace);
  const firstOwn = located.find(({ certainty }) => certainty >= SURE);
  // What a failed test calls last is its library of assertions.
  if (firstOwn && query.report.failures.length > 0 && !isInSource(query.corpus, firstOwn)) return [];
  const inner = trace.frames.slice(0, firstOwn?.position).filter(({ path }) => path && path.length <= MAX_PATH);
  const meant = filesMeant(
    indexed,
    inner.map(({ path }) => path!),
  );

  function whereIs(frame: Frame): string | undefined {
    const path = frame.path!;
    const submodule = indexed.submodules?.find((folder) => `/${path}`.includes(`/${folder}/`));
    if (submodule) return `the submodule ${submodule}, which is not ranked. Point --repo at it to search it`;
    if (located.some((found) => found.frame === frame && found.certainty >= 0.5)) return undefined;
    const own = meant.get(path);
    const rule = own && ruleAgainst(indexed, own);
    if (rule) return `${own}, which is not ranked (${rule})`;
    const dependency = dependencyOf(path, trace!);
    return dependency && `the dependency ${excerpt(dependency)}, which is not ranked. The fault may lie there`;
  }

  for (const frame of inner) {
    const place = whereIs(frame);
    if (place) return [`The ${trace.format === "diagnostic" ? "error is" : "trace ends"} in ${place}.`];
  }
  return [];
}
