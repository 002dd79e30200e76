import { join } from "node:path/posix";
import { oncePer, REMEMBERED_NAMES, remember, remembering } from "../base/memo.ts";
import type { LanguageName } from "../code/languages.ts";
import { FOLDER_FILES, moduleSteps } from "../code/module-steps.ts";
import type { Import } from "../code/outline.ts";
import type { Corpus } from "../index/corpus.ts";
import { folderOf, sharedEnding } from "../text/names.ts";

export interface ModuleMatch {
  readonly files: readonly number[];
  /** How many steps match, counted from the end. */
  readonly shared: number;
  /** Whether the shorter of the two paths matches in full. */
  readonly whole: boolean;
}

/** These languages import only themselves, and no other imports them. The rest mix, as Python does with C. */
const SELF_CONTAINED = new Set<LanguageName | undefined>(["go", "dart", "elixir", "lua", "shell"]);

const familyOf = (language: LanguageName | undefined) => (SELF_CONTAINED.has(language) ? language : "mixed");

const canBeImported = (language: LanguageName | undefined, by: ReturnType<typeof familyOf>) =>
  language !== undefined && language !== "notebook" && familyOf(language) === by;

/** Finds the files that an import, a dotted name or a path from another machine means. */
export class Modules {
  private readonly corpus: Corpus;
  private readonly endingIn = remembering(REMEMBERED_NAMES, (step): readonly number[] => this.listed("defines", step));
  private readonly steps: (string[] | undefined)[];
  private readonly folders: (string | undefined)[];
  private readonly resolved = new Map<string, readonly number[]>();
  private readonly imported = new Map<number, ReadonlySet<number>>();

  constructor(corpus: Corpus) {
    this.corpus = corpus;
    this.steps = new Array(corpus.files.length);
    this.folders = new Array(corpus.files.length);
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
    for (const file of this.endingIn(steps.at(-1) ?? "")) {
      if (!accept(file)) continue;
      const own = this.stepsOf(file);
      const shared = sharedEnding(own, steps);
      if (shared === 0) continue;
      const whole = shared === Math.min(own.length, steps.length);
      const lead = shared - match.shared || Number(whole) - Number(match.whole);
      if (lead > 0) match = { files: [file], shared, whole };
      else if (lead === 0) match.files.push(file);
    }
    return match;
  }

  /** The parsed files behind `from`, as imported in `file`. */
  resolve(file: number, from: string): readonly number[] {
    const { language } = this.corpus.files[file]!;
    const target = from.startsWith(".") ? join(this.folderOf(file), from) : from;
    const family = familyOf(language);
    return remember(this.resolved, `${family} ${target}`, () => {
      if (language === "go") return this.goPackage(target);
      const isKin = (other: number) => canBeImported(this.corpus.files[other]!.language, family);
      const { files, whole } = this.match(moduleSteps(target), isKin);
      return whole && files.length <= 3 ? files : [];
    });
  }

  /** The files behind an imported name, if it is a module of its own. */
  submodule(file: number, { from, original }: Import): readonly number[] {
    // Most imported names are classes and functions, which no file is named after.
    const isUnknown = this.endingIn(original).length === 0 && !FOLDER_FILES.has(original) && /^\w+$/.test(original);
    const isGo = this.corpus.files[file]!.language === "go";
    return original === "*" || (isUnknown && !isGo) ? [] : this.resolve(file, `${from}/${original}`);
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

  /** The index knows only hashes, so a stray file may be among these. */
  private listed(field: "defines" | "member", text: string): number[] {
    return this.corpus.pathPostings(field, text).documents.filter((file) => this.corpus.listOf(file));
  }

  /** A Go import names a folder, after the module's address. */
  private goPackage(target: string): readonly number[] {
    const steps = target.split("/");
    for (let start = 1; start < steps.length; start++) {
      const folder = steps.slice(start).join("/");
      const files = this.listed("member", folder).filter((file) => this.folderOf(file) === folder);
      if (files.length > 0) return files;
    }
    return [];
  }
}

export const modulesOf = oncePer((corpus: Corpus) => new Modules(corpus));
