import { oncePer, REMEMBERED_NAMES, remembering } from "../base/memo.ts";
import { type Import, namePartsOf } from "../code/outline.ts";
import type { Corpus } from "../index/corpus.ts";
import { type Field, memberKey } from "../index/keys.ts";
import { type Modules, modulesOf } from "./modules.ts";

/** Finds definitions by name, and narrows them to those that a file can see. */
export class Symbols {
  private readonly corpus: Corpus;
  private readonly modules: Modules;
  private readonly defined = remembering(REMEMBERED_NAMES, (name) => this.definitionsIn("defines", name));
  private readonly members = remembering(REMEMBERED_NAMES, (key) => this.definitionsIn("member", key));
  private readonly names: (string | undefined)[];
  private readonly owners: (string | undefined)[];

  constructor(corpus: Corpus) {
    this.corpus = corpus;
    this.modules = modulesOf(corpus);
    this.names = new Array(corpus.unitCount);
    this.owners = new Array(corpus.unitCount);
  }

  /** The functions, closures and classes whose last name is `name`. */
  definitions(name: string): readonly number[] {
    return this.defined(name);
  }

  /** The stretches that declare a constant, a field, a key or the like by that name, and with `owner` in that. */
  declarations(name: string, owner?: string): number[] {
    const units = owner ? this.corpus.find("member", memberKey(owner, name)) : this.corpus.find("defines", name);
    return units.filter((unit) => this.corpus.isStretch(unit));
  }

  classes(name: string): number[] {
    return this.definitions(name).filter((unit) => this.corpus.kindOf(unit) === "class");
  }

  /** `owner.name`, where `owner` may be spelt as a variable: `rate_table.band` finds `RateTable.band`. */
  member(owner: string, name: string): readonly number[] {
    return this.members(memberKey(owner, name));
  }

  /** The units of `unit`'s class in its file, the class itself included. */
  group(unit: number): number[] {
    const { groupOf, fileOf } = this.corpus;
    const group = groupOf[unit]!;
    const units: number[] = [];
    if (group < 0) return units;
    for (let other = group; fileOf[other] === fileOf[unit]; other++) if (groupOf[other] === group) units.push(other);
    return units;
  }

  /** The import that binds a name in `file`. */
  importOf(file: number, name: string): Import | undefined {
    const imports = this.corpus.importsOf(file);
    for (let i = 0; i < imports.length; i++) if (imports[i]!.local === name) return imports[i];
    return undefined;
  }

  /** The name in the module that defines it, for a name that `file` imports under another. */
  originalName(file: number, name: string): string {
    const original = this.importOf(file, name)?.original;
    return original && original !== "*" && original !== "default" ? original : name;
  }

  /** Those of `units` closest to `file`: in it, else in what it imports, else beside it. Empty if none is. */
  near(file: number, units: readonly number[]): number[] {
    const { fileOf } = this.corpus;
    const own = units.filter((unit) => fileOf[unit] === file);
    if (own.length > 0 || units.length === 0) return own;
    const imports = this.modules.importsOf(file);
    const imported = units.filter((unit) => imports.has(fileOf[unit]!));
    if (imported.length > 0) return imported;
    const folder = this.modules.folderOf(file);
    return units.filter((unit) => this.modules.folderOf(fileOf[unit]!) === folder);
  }

  /** `near`, or all of `units` if none is near and they are few. */
  visible(file: number, units: readonly number[], few = 3): readonly number[] {
    if (units.length <= 1) return units;
    const near = this.near(file, units);
    if (near.length > 0) return near;
    return units.length <= few ? units : [];
  }

  /** `add` of `Invoice.Totals.add`. */
  nameOf(unit: number): string {
    this.names[unit] ??= namePartsOf(this.corpus.unit(unit)).own;
    return this.names[unit];
  }

  /** `Totals` of `Invoice.Totals.add`. */
  ownerOf(unit: number): string {
    this.owners[unit] ??= namePartsOf(this.corpus.unit(unit)).owner;
    return this.owners[unit];
  }

  private definitionsIn(field: Field, text: string): number[] {
    return this.corpus.find(field, text).filter((unit) => !this.corpus.isStretch(unit));
  }
}

export const symbolsOf = oncePer((corpus: Corpus) => new Symbols(corpus));
