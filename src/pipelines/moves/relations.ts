import { headingOf, numbered } from "../../context/listing.ts";
import { callsOf } from "../../graph/calls.ts";
import { hierarchyOf } from "../../graph/hierarchy.ts";
import { symbolsOf } from "../../graph/symbols.ts";
import type { Corpus } from "../../index/corpus.ts";
import { sourceLines } from "../../index/source-lines.ts";
import { lastName } from "../../text/names.ts";
import type { MoveOutput } from "./answer.ts";
import { unitsAt } from "./targets.ts";

/** More than any answer has room for. Resolving a call, or a class's bases, takes time. */
const MAX_RELATED = 300;
const SITES_PER_CALLER = 3;
const BY_NAME = " (by name only)";

const orNone = (lines: readonly string[]): MoveOutput => ({ lines: lines.length > 0 ? lines : ["None in the index."] });

/** The places that call a target, each with its lines that do. Where a receiver's type is unknown, the name alone counts. */
export async function callers(corpus: Corpus, target: string): Promise<MoveOutput> {
  const [calls, hierarchy] = [callsOf(corpus), hierarchyOf(corpus)];
  const units = unitsAt(corpus, target);
  const name = symbolsOf(corpus).nameOf(units[0]!);
  const run = new Set(units.flatMap((unit) => (corpus.isPlace(unit) ? unit : hierarchy.constructorsOf(unit))));
  const found = corpus
    .find("calls", name)
    .slice(0, MAX_RELATED)
    .map((unit) => {
      const sites = corpus.unit(unit).calls.filter((call) => lastName(call) === name);
      const ends = sites.map((call) => calls.targets(unit, call));
      const isSure = ends.flat().some((edge) => run.has(edge.unit));
      return { unit, isSure, isOpen: ends.some((edges) => edges.length === 0) };
    })
    .filter(({ isSure, isOpen }) => isSure || isOpen)
    .sort((a, b) => Number(b.isSure) - Number(a.isSure));
  const linesOf = await sourceLines(
    corpus,
    found.map(({ unit }) => corpus.fileOf[unit]!),
  );
  return orNone(
    found.flatMap(({ unit, isSure }) => {
      const { startLine, endLine } = corpus.unit(unit);
      const code = linesOf.get(corpus.fileOf[unit]!)!.slice(startLine - 1, endLine);
      const rows = [...code.keys()].filter((row) => code[row]!.split(/[^\w$]+/).includes(name));
      const sites = rows.slice(0, SITES_PER_CALLER).map((row) => numbered(startLine + row, code[row]!.trim()));
      return [headingOf(corpus, unit) + (isSure ? "" : BY_NAME), ...sites];
    }),
  );
}

/** The places that a target calls or reads. */
export function callees(corpus: Corpus, target: string): MoveOutput {
  const edges = unitsAt(corpus, target).flatMap((unit) => callsOf(corpus).callees(unit));
  const sure = new Set(edges.filter(({ certainty }) => certainty > 0.5).map(({ unit }) => unit));
  const units = new Set([...sure, ...edges.map(({ unit }) => unit)]);
  return orNone(Array.from(units, (unit) => headingOf(corpus, unit) + (sure.has(unit) ? "" : BY_NAME)));
}

/** For a class, its bases and subclasses. For a method, its namesakes: first those of classes that share a base. */
export function overrides(corpus: Corpus, target: string): MoveOutput {
  const [hierarchy, symbols] = [hierarchyOf(corpus), symbolsOf(corpus)];
  const unit = unitsAt(corpus, target)[0]!;
  const lineageOf = (member: number) => {
    const owner = hierarchy.classOf(member);
    return owner === undefined ? [] : hierarchy.lineage(owner);
  };
  const [owner, ...bases] = lineageOf(unit);
  const relationOf = (other: number) => {
    const lineage = lineageOf(other);
    if (lineage[0] === owner) return "the same class";
    if (bases.includes(lineage[0]!)) return "a base";
    if (lineage.includes(owner!)) return "a subclass";
    return lineage.some((base) => bases.includes(base)) ? "a sibling" : undefined;
  };
  const isClass = owner !== undefined && !corpus.isFunction(unit);
  const others = isClass ? [...bases, ...descendantsOf(corpus, owner)] : symbols.definitions(symbols.nameOf(unit));
  const related = others
    .filter((other) => other !== unit)
    .slice(0, MAX_RELATED)
    .map((other) => ({ other, relation: owner === undefined ? undefined : relationOf(other) }))
    .sort((a, b) => Number(!a.relation) - Number(!b.relation));
  return orNone(
    related.map(({ other, relation }) => headingOf(corpus, other) + (relation ? ` (${relation})` : BY_NAME)),
  );
}

/** By their bases' names, nearest first. */
function descendantsOf(corpus: Corpus, owner: number): number[] {
  const found = new Set([owner]);
  for (const unit of found) {
    if (found.size > MAX_RELATED) break;
    for (const child of corpus.find("base", symbolsOf(corpus).nameOf(unit))) found.add(child);
  }
  return [...found].slice(1);
}
