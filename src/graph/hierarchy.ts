import { oncePer, remember } from "../base/memo.ts";
import type { LanguageName } from "../code/languages.ts";
import type { Corpus } from "../index/corpus.ts";
import { type Symbols, symbolsOf } from "./symbols.ts";

const MAX_ANCESTORS = 16;
/** A class with more subclasses than this says little about any one of them. */
const MAX_SUBCLASSES = 24;
const CONSTRUCTORS = ["__init__", "__new__", "constructor", "initialize", "__construct", "new"];
/** Ordinary names in other languages. */
const OWN_CONSTRUCTORS: Partial<Record<LanguageName, readonly string[]>> = {
  cython: ["__cinit__"],
  objc: ["init"],
  scala: ["apply", "this"],
  swift: ["init"],
  zig: ["init"],
};

/** The names that a constructor of this class can have. */
export function constructorNames(className: string, language: LanguageName | undefined): string[] {
  return [...CONSTRUCTORS, ...((language && OWN_CONSTRUCTORS[language]) ?? []), className];
}

/** Base classes and subclasses, resolved through imports. */
export class Hierarchy {
  private readonly corpus: Corpus;
  private readonly symbols: Symbols;
  private readonly lineages = new Map<number, readonly number[]>();
  private readonly children = new Map<number, readonly number[]>();
  private readonly constructors = new Map<number, readonly number[]>();

  constructor(corpus: Corpus) {
    this.corpus = corpus;
    this.symbols = symbolsOf(corpus);
  }

  /** The class that `unit` is, or is a member of. A Go, Rust or C++ method can stand apart from its class. */
  classOf(unit: number): number | undefined {
    const group = this.corpus.groupOf[unit]!;
    if (group < 0) return undefined;
    if (this.corpus.kindOf(group) === "class") return group;
    const classes = this.symbols.classes(this.symbols.ownerOf(group));
    return this.symbols.visible(this.corpus.fileOf[unit]!, classes, 1)[0];
  }

  /** A class, then its ancestors, nearest first. */
  lineage(start: number): readonly number[] {
    return remember(this.lineages, start, () => {
      const found = new Set([start]);
      for (const unit of found) for (const base of this.basesOf(unit)) if (found.size <= MAX_ANCESTORS) found.add(base);
      return [...found];
    });
  }

  subclasses(unit: number): readonly number[] {
    return remember(this.children, unit, () => {
      const named = this.corpus.find("base", this.symbols.nameOf(unit));
      return named.length > MAX_SUBCLASSES ? [] : named.filter((child) => this.basesOf(child).includes(unit));
    });
  }

  /** The members called `name` of a class, in its own file if it has any there. */
  ownMember(unit: number, name: string): readonly number[] {
    const members = this.symbols.member(this.symbols.nameOf(unit), name);
    const near = this.symbols.near(this.corpus.fileOf[unit]!, members);
    return near.length === 0 && this.symbols.classes(this.symbols.nameOf(unit)).length === 1 ? members : near;
  }

  /** What a call of `name` on an object of this class runs; with `skip` 1, what it runs on `super`. */
  lookUp(start: number, name: string, skip = 0): readonly number[] {
    for (const unit of this.lineage(start).slice(skip)) {
      const members = this.ownMember(unit, name);
      if (members.length > 0) return members;
    }
    return [];
  }

  constructorsOf(start: number): readonly number[] {
    return remember(this.constructors, start, () => {
      for (const unit of this.lineage(start)) {
        const { language } = this.corpus.files[this.corpus.fileOf[unit]!]!;
        const names = constructorNames(this.symbols.nameOf(unit), language).filter(
          (name) => this.symbols.definitions(name).length > 0,
        );
        const found = names.flatMap((name) => this.ownMember(unit, name));
        if (found.length > 0) return found;
      }
      return [];
    });
  }

  private basesOf(unit: number): number[] {
    const file = this.corpus.fileOf[unit]!;
    return this.corpus.unit(unit).bases.flatMap((base) => {
      const classes = this.symbols.classes(this.symbols.originalName(file, base)).filter((other) => other !== unit);
      return this.symbols.visible(file, classes, 2);
    });
  }
}

export const hierarchyOf = oncePer((corpus: Corpus) => new Hierarchy(corpus));
