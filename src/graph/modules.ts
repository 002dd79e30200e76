import { join } from "node:path/posix";
import type { Import } from "../code/outline.ts";
import type { Corpus } from "../index/corpus.ts";
import { append, oncePer, remember } from "../text/memo.ts";
import { folderOf, sharedEnding, stemOfPath } from "../text/names.ts";

/** Files that stand for their folder. */
const FOLDER_FILES = new Set(["__init__", "index", "mod"]);
/** Steps that building or packaging adds to a path or takes from it. */
const LAYOUT_STEPS = new Set(
  ". .. src source dist build out lib libs esm cjs es umd main java kotlin crate".split(" "),
);

/** A path's steps without its extension and without those that say nothing about which module it is. */
export function moduleSteps(path: string): string[] {
  const steps = folderOf(path)
    .split("/")
    .filter((step) => step !== "" && !LAYOUT_STEPS.has(step));
  const stem = stemOfPath(path);
  return FOLDER_FILES.has(stem) && steps.length > 0 ? steps : [...steps, stem];
}

export interface ModuleMatch {
  readonly files: readonly number[];
  /** How many steps match, counted from the end. */
  readonly shared: number;
  /** Whether the shorter of the two paths matches in full. */
  readonly whole: boolean;
}

/** Finds the files that an import, a dotted name or a path from another machine means. */
export class Modules {
  private readonly corpus: Corpus;
  private readonly byLastStep = new Map<string, number[]>();
  private readonly byFolder = new Map<string, number[]>();
  private readonly steps: (string[] | undefined)[];
  private readonly folders: (string | undefined)[];
  private readonly resolved = new Map<string, readonly number[]>();
  private readonly imported = new Map<number, ReadonlySet<number>>();

  constructor(corpus: Corpus) {
    this.corpus = corpus;
    this.steps = new Array(corpus.files.length);
    this.folders = new Array(corpus.files.length);
    for (let file = 0; file < corpus.files.length; file++) {
      if (!corpus.listOf(file)) continue;
      const { path } = corpus.files[file]!;
      const stem = stemOfPath(path);
      append(this.byLastStep, FOLDER_FILES.has(stem) ? this.stepsOf(file).at(-1)! : stem, file);
      if (path.endsWith(".go")) append(this.byFolder, folderOf(path), file);
    }
  }

  stepsOf(file: number): string[] {
    this.steps[file] ??= moduleSteps(this.corpus.files[file]!.path);
    return this.steps[file];
  }

  folderOf(file: number): string {
    this.folders[file] ??= folderOf(this.corpus.files[file]!.path);
    return this.folders[file];
  }

  /** The files whose module steps share the longest ending with `steps`. */
  match(steps: readonly string[], accept: (file: number) => boolean = () => true): ModuleMatch {
    let match = { files: [] as number[], shared: 0, whole: false };
    for (const file of this.byLastStep.get(steps.at(-1) ?? "") ?? []) {
      if (!accept(file)) continue;
      const own = this.stepsOf(file);
      const shared = sharedEnding(own, steps);
      const whole = shared === Math.min(own.length, steps.length);
      const lead = shared - match.shared || Number(whole) - Number(match.whole);
      if (lead > 0) match = { files: [file], shared, whole };
      else if (lead === 0) match.files.push(file);
    }
    return match;
  }

  /** The parsed files behind `from`, as imported in `file`. */
  resolve(file: number, from: string): readonly number[] {
    const { path } = this.corpus.files[file]!;
    const target = from.startsWith(".") ? join(this.folderOf(file), from) : from;
    const isGo = path.endsWith(".go");
    return remember(this.resolved, isGo ? `go ${target}` : target, () => {
      if (isGo) return this.goPackage(target);
      const { files, whole } = this.match(moduleSteps(target), (other) => !!this.corpus.files[other]!.language);
      return whole && files.length <= 3 ? files : [];
    });
  }

  /** The files behind an imported name, if it is a module of its own. */
  submodule(file: number, { from, original }: Import): readonly number[] {
    // Most imported names are classes and functions, which no file is named after.
    const isUnknown = !this.byLastStep.has(original) && !FOLDER_FILES.has(original) && /^\w+$/.test(original);
    return original === "*" || (isUnknown && this.byFolder.size === 0) ? [] : this.resolve(file, `${from}/${original}`);
  }

  /** All files that `file` imports. */
  importsOf(file: number): ReadonlySet<number> {
    return remember(this.imported, file, () => {
      const files = new Set<number>();
      for (const one of this.corpus.importsOf(file)) {
        const asModule = this.submodule(file, one);
        for (const other of asModule.length > 0 ? asModule : this.resolve(file, one.from)) files.add(other);
      }
      return files;
    });
  }

  /** A Go import names a folder, after the module's address. */
  private goPackage(target: string): readonly number[] {
    const steps = target.split("/");
    for (let start = 1; start < steps.length; start++) {
      const files = this.byFolder.get(steps.slice(start).join("/"));
      if (files) return files;
    }
    return [];
  }
}

export const modulesOf = oncePer((corpus: Corpus) => new Modules(corpus));
