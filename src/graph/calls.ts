// The imports, bases and calls between units, resolved by name when they are asked for.
import { memoized, oncePer, remember } from "../base/memo.ts";
import type { Corpus } from "../index/corpus.ts";
import { lastName, ownerName } from "../text/names.ts";
import { type Hierarchy, hierarchyOf } from "./hierarchy.ts";
import { type Modules, modulesOf } from "./modules.ts";
import { type Symbols, symbolsOf } from "./symbols.ts";

/** A unit at the other end of a call, and how sure that is, from 0 to 1. */
export interface Edge {
  readonly unit: number;
  readonly certainty: number;
}

/** One of a unit's calls, with where it leads once that was asked. */
interface Site {
  readonly call: string;
  readonly name: string;
  edges: readonly Edge[] | undefined;
}

/** A name called from more places than this is a utility, and its callers have nothing in common. */
const MAX_CALLERS = 30;
/** A method called on an object of unknown type is matched by name alone, if at most this many bear it. */
const MAX_NAMESAKES = 6;
/** The other languages, such as Java and Ruby, leave out the receiver in a call of the object's own methods. */
const EXPLICIT_SELF = /^(?:[pc]ython|notebook|(?:java|type)script|tsx|vue|svelte|astro|go|rust|php|lua)$/;

function shared(units: readonly number[], certainty = 1): Edge[] {
  return units.map((unit) => ({ unit, certainty: certainty / units.length }));
}

/** Calls resolved on demand, through receivers, base classes and imports. */
class Calls {
  private readonly corpus: Corpus;
  private readonly symbols: Symbols;
  private readonly hierarchy: Hierarchy;
  private readonly modules: Modules;
  /** By the class or file that a call stands in. */
  private readonly resolved = new Map<number, Map<string, readonly Edge[]>>();
  private readonly sitesIn = memoized((unit: number) =>
    this.corpus.unit(unit).calls.map((call): Site => ({ call, name: lastName(call), edges: undefined })),
  );

  constructor(corpus: Corpus) {
    this.corpus = corpus;
    this.symbols = symbolsOf(corpus);
    this.hierarchy = hierarchyOf(corpus);
    this.modules = modulesOf(corpus);
  }

  /** With `names`, only the calls of those are resolved. */
  callees(unit: number, names?: ReadonlySet<string | undefined>): Edge[] {
    const edges: Edge[] = [];
    const sites = this.sitesIn(unit);
    for (let i = 0; i < sites.length; i++) {
      const site = sites[i]!;
      if (names && !names.has(site.name)) continue;
      site.edges ??= this.targets(unit, site.call).filter((edge) => edge.unit !== unit);
      for (let j = 0; j < site.edges.length; j++) edges.push(site.edges[j]!);
    }
    return edges;
  }

  callers(unit: number): Edge[] {
    const name = this.symbols.nameOf(unit);
    const calling = this.corpus.find("calls", name);
    if (calling.length > MAX_CALLERS) return [];
    return calling.flatMap((caller) => {
      const calls = this.corpus.unit(caller).calls.filter((call) => lastName(call) === name);
      const edge = calls.flatMap((call) => this.targets(caller, call)).find((one) => one.unit === unit);
      return edge && caller !== unit ? [{ unit: caller, certainty: edge.certainty }] : [];
    });
  }

  /** What one of `unit`'s calls runs or reads. Calling a class runs its constructor. */
  targets(unit: number, call: string): readonly Edge[] {
    const closures = this.closuresNamed(unit, call);
    if (closures.length > 0) return shared(closures);
    const { groupOf, fileOf } = this.corpus;
    const scope = groupOf[unit]! >= 0 ? groupOf[unit]! : this.corpus.firstUnit(fileOf[unit]!);
    const known = remember(this.resolved, scope, () => new Map());
    return remember(known, call, () => {
      const edges: Edge[] = [];
      for (const edge of this.resolve(unit, ownerName(call), lastName(call))) {
        if (this.corpus.kindOf(edge.unit) !== "class") edges.push(edge);
        else edges.push(...shared(this.hierarchy.constructorsOf(edge.unit), edge.certainty));
      }
      return edges;
    });
  }

  /** Those in the same function, which hide all else of their name. */
  private closuresNamed(unit: number, name: string): number[] {
    const closures: number[] = [];
    for (let inner = (this.corpus.functionOf(unit) ?? unit) + 1; this.corpus.kindOf(inner) === "closure"; inner++) {
      if (this.symbols.nameOf(inner) === name) closures.push(inner);
    }
    return closures;
  }

  /** The stretches that declare a constant of the file, or one that it imports. */
  private constants(file: number, written: string, name: string): Edge[] {
    const isImported = this.symbols.importOf(file, written) !== undefined;
    const near = this.symbols.near(file, this.symbols.declarations(name));
    return shared(near.filter((unit) => isImported || this.corpus.fileOf[unit] === file));
  }

  private resolve(unit: number, receiver: string, written: string): Edge[] {
    const file = this.corpus.fileOf[unit]!;
    const name = receiver ? written : this.symbols.originalName(file, written);
    const definitions = this.symbols.definitions(name);
    if (definitions.length === 0) return receiver ? [] : this.constants(file, written, name);
    if (receiver === "self" || receiver === "super") return this.onOwnClass(unit, name, receiver === "super");
    if (receiver === "") {
      const { language = "" } = this.corpus.files[file]!;
      // Elixir has functions only in modules, and an import brings them in by their bare names.
      const isBroughtIn = (other: number) =>
        language === "elixir" && this.modules.importsOf(file).has(this.corpus.fileOf[other]!);
      const free = definitions.filter(
        (other) => ["function", "class"].includes(this.corpus.kindOf(other)) || isBroughtIn(other),
      );
      const visible = this.symbols.visible(file, free, 2);
      const hasImplicitSelf = !EXPLICIT_SELF.test(language);
      const own = hasImplicitSelf ? this.onOwnClass(unit, name, false) : [];
      return own.length > 0 ? own : shared(visible);
    }
    return this.onObject(file, receiver, name, definitions);
  }

  private onOwnClass(unit: number, name: string, skipOwn: boolean): Edge[] {
    const owner = this.hierarchy.classOf(unit);
    if (owner === undefined) {
      const members = this.symbols.member(this.symbols.ownerOf(this.corpus.functionOf(unit) ?? unit), name);
      return shared(this.symbols.visible(this.corpus.fileOf[unit]!, members));
    }
    const found = shared(this.hierarchy.lookUp(owner, name, Number(skipOwn)));
    if (skipOwn || this.symbols.definitions(name).length <= found.length) return found;
    const overrides = this.hierarchy.subclasses(owner).flatMap((child) => this.hierarchy.ownMember(child, name));
    return [...found, ...shared(overrides, 0.7)];
  }

  private onObject(file: number, receiver: string, name: string, definitions: readonly number[]): Edge[] {
    const { fileOf } = this.corpus;
    const members = this.symbols.visible(file, this.symbols.member(receiver, name));
    if (members.length > 0) return shared(members);
    const imported = this.symbols.importOf(file, receiver);
    if (imported) {
      const { from, original } = imported;
      const files = original === "*" ? this.modules.resolve(file, from) : this.modules.submodule(file, imported);
      const inModule = definitions.filter((unit) => files.includes(fileOf[unit]!));
      if (inModule.length > 0) return shared(inModule);
      // A module from outside the repository.
      if (files.length === 0 && this.modules.resolve(file, from).length === 0) return [];
    }
    if (definitions.length > 5 * MAX_NAMESAKES) return [];
    if (definitions.length <= 2) return shared(definitions, 0.7);
    const visible = this.symbols.visible(file, definitions, MAX_NAMESAKES);
    return visible.length <= MAX_NAMESAKES ? shared(visible, 0.5) : [];
  }
}

export const callsOf = oncePer((corpus: Corpus) => new Calls(corpus));
