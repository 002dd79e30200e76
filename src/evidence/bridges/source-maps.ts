// A frame in a bundle becomes a frame in the source, if the repository holds the bundle's source map.
import { posix } from "node:path";
import { quietly } from "../../base/errors.ts";
import { groupBy } from "../../base/memo.ts";
import { isWanted } from "../../code/roles.ts";
import { symbolsOf } from "../../graph/symbols.ts";
import type { Corpus } from "../../index/corpus.ts";
import { keyOf } from "../../index/keys.ts";
import type { ResourceFiles, Resources } from "../../index/resources.ts";
import { cleanPath } from "../../report/names.ts";
import type { Frame, Report } from "../../report/report.ts";
import type { SourceFile } from "../../repository/snapshot.ts";
import { folderOf, lastName, sharedEnding } from "../../text/names.ts";
import { wholeTerm } from "../../text/terms.ts";
import { locatePath } from "../locate-path.ts";
import { somePhrase } from "../phrase-keys.ts";

const SCRIPT = /\.(?:[cm]?js|(?:js)?bundle)$/;
const MAP_COMMENT = "sourceMappingURL";
const INLINE_MAP = /^data:[^,]*;base64,/;
const INSTALLED_PACKAGE = /.*(?:^|\/)node_modules\/((?:@[^/]+\/)?[^/]+)\//;
/** A trace goes through few bundles, and a large map takes a good part of a second to decode. */
const MAX_BUNDLES = 4;
/** Minifiers give names of up to this many letters. */
const MINIFIED_NAME = 3;

type Mapping = (frame: Frame) => Frame | undefined;

/** Bundles and maps are unwanted by their names, so only the folder is asked about. */
const isInstalled = (path: string) => !isWanted(posix.join(folderOf(path), "file"));

/** False for a dependency's file, and for one that the repository holds as plain source. */
function mayBeBundle(corpus: Corpus, path: string, ownPackages: ReadonlySet<string | undefined>): boolean {
  const installedAs = INSTALLED_PACKAGE.exec(path)?.[1];
  if (!SCRIPT.test(path) || path.startsWith("node:") || (installedAs && !ownPackages.has(installedAs))) return false;
  const { files, certainty } = locatePath(corpus, path);
  const file = files.find((other) => path.endsWith(corpus.files[other]!.path));
  if (file === undefined || certainty < 1) return true;
  const naming = corpus.postings(keyOf("body", wholeTerm(MAP_COMMENT))).documents;
  return naming.some((unit) => corpus.fileOf[unit] === file);
}

/** The one bundle, or map without its bundle, whose path ends most like the printed one. */
function bundleMeant(printed: string, files: readonly SourceFile[]): string | undefined {
  const bundles = [...new Set(files.map(({ path }) => path.replace(/\.map$/, "")))];
  const folder = INSTALLED_PACKAGE.test(printed) ? undefined : folderOf(printed);
  const shared = bundles.map((path) => sharedEnding(path.split("/"), printed.split("/")));
  const most = Math.max(1, ...shared);
  const [best, ...others] = bundles.filter((_, i) => shared[i] === most);
  // Every project has an `index.js`, so that name alone proves nothing.
  const isCommon = most === 1 && /(?:^|\/)index\.\w+$/.test(printed) && folder !== "" && best?.includes("/");
  return others.length > 0 || isCommon ? undefined : best;
}

/** A bundle's map: the file beside it, or what its last comment names or holds. */
async function mapOf(bundle: string, found: ResourceFiles): Promise<{ json: string; folder: string } | undefined> {
  const read = async (path: string) => (await found.texts(found.files.filter((file) => file.path === path)))[0];
  const beside = await read(`${bundle}.map`);
  if (beside) return { json: beside, folder: folderOf(bundle) };
  const code = (await read(bundle)) ?? "";
  const address = /^\w+=(\S+)/.exec(code.slice(Math.max(0, code.lastIndexOf(`${MAP_COMMENT}=`))))?.[1] ?? "";
  if (INLINE_MAP.test(address)) {
    return { json: Buffer.from(address.replace(INLINE_MAP, ""), "base64").toString(), folder: folderOf(bundle) };
  }
  // An address on a server is never fetched, but the repository may hold the file that was sent there.
  const name = posix.basename(cleanPath(address));
  const namesakes = found.files.map(({ path }) => path).filter((path) => posix.basename(path) === name);
  const path = namesakes.length === 1 ? namesakes[0]! : posix.join(folderOf(bundle), cleanPath(address));
  const json = address ? await read(path) : undefined;
  return json ? { json, folder: folderOf(path) } : undefined;
}

async function mappingOf(json: string, folder: string): Promise<Mapping> {
  const { AnyMap, originalPositionFor, sourceContentFor } = await import("@jridgewell/trace-mapping");
  const map = quietly(() => new AnyMap(json, `${folder}/`));
  return ({ start, end, line = 0, column = 0 }) => {
    // A map counts columns from 0.
    const original = map && quietly(() => originalPositionFor(map, { line, column: column - 1 }));
    if (!map || !original?.source) return undefined;
    // The source may have changed since the bundle was built, and then the line's words still find it.
    const code = sourceContentFor(map, original.source)?.split("\n", original.line)[original.line - 1]?.trim() ?? "";
    const source = somePhrase(code, () => true) ? code : undefined;
    return { start, end, path: cleanPath(original.source), line: original.line, source, through: "a source map" };
  };
}

/** A map of another version leads astray. That shows where the bundle has kept a name that the mapped file lacks. */
function isContradicted(corpus: Corpus, printed: Frame, mapped: Frame): boolean {
  const name = lastName(printed.name ?? "");
  const definitions = name.length > MINIFIED_NAME ? symbolsOf(corpus).definitions(name) : [];
  const { files } = locatePath(corpus, mapped.path!);
  return definitions.length > 0 && !definitions.some((unit) => files.includes(corpus.fileOf[unit]!));
}

/** The report with the frames of bundles put back into their sources. */
export async function throughSourceMaps(report: Report, corpus: Corpus, resources: Resources): Promise<Report> {
  const positioned = report.traces.flatMap(({ frames }) => frames.filter(({ path, column }) => path && column));
  if (positioned.length === 0) return report;
  const ownPackages = new Set((await resources.summaries()).map(({ packageName }) => packageName));
  const byBundle = [...groupBy(positioned, ({ path }) => path!)].filter(([path]) =>
    mayBeBundle(corpus, path, ownPackages),
  );
  if (byBundle.length === 0) return report;

  const names = new Set(byBundle.map(([path]) => posix.basename(path)));
  const found = await resources.find(
    (path) => (names.has(posix.basename(path)) || path.endsWith(".map")) && !isInstalled(path),
  );
  const held = byBundle.map(([printed, frames]) => ({ bundle: bundleMeant(printed, found.files), frames }));
  const mapped = new Map<Frame, Frame>();
  for (const { bundle, frames } of held.filter(({ bundle }) => bundle).slice(0, MAX_BUNDLES)) {
    const map = await mapOf(bundle!, found);
    if (!map) continue;
    const mapping = await mappingOf(map.json, map.folder);
    for (const frame of frames) {
      const original = mapping(frame);
      if (original && !isContradicted(corpus, frame, original)) mapped.set(frame, original);
    }
  }
  const traces = report.traces.map((trace) => ({
    ...trace,
    frames: trace.frames.map((frame) => mapped.get(frame) ?? frame),
  }));
  return { ...report, traces };
}
