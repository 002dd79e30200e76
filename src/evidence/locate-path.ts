import { languageOf } from "../code/languages.ts";
import { moduleSteps } from "../code/module-steps.ts";
import { modulesOf } from "../graph/modules.ts";
import type { Corpus } from "../index/corpus.ts";
import { sharedEnding } from "../text/names.ts";

/** What follows one of these is a package's own path. */
const INSTALLED = /^.*\/(?:site|dist)-packages\/(?:[^/]+\.egg\/)?/;
/** What follows one of these starts with a package's name, which need not be a folder of its repository. */
const THIRD_PARTY = /(?:^|\/)(?:node_modules|gems|vendor|pkg\/mod|registry\/src)\//;
const RUNTIME =
  /(?:^|\/)(?:[Ll]ib\/python[\d.]*|[Pp]ython[\d.-]*\/[Ll]ib|rustc\/\w+|go\/src\/runtime|usr\/include)\/|^(?:node:|java\/|jdk\/|sun\/)/;

/** Whether a path is of a language's own library. */
export const isOfRuntime = (path: string) => RUNTIME.test(path);

/** The endings of a file that a build fills in, as `table.pyx.in` becomes `table.pyx`. */
const CONFIGURED = /(?<=\.\w+)\.(?:in|tp)$/;

/** By the number of steps in which two paths end alike. With more, the file is certain. */
const CERTAINTY_BY_STEPS = [0.5, 0.5, 0.8];
/** Just too little for a frame to be placed by its line alone. */
const THIRD_PARTY_NAMESAKE = 0.45;

export interface LocatedPath {
  readonly files: readonly number[];
  /** How sure it is that one of `files` is meant, from 0 to 1. */
  readonly certainty: number;
  /** Whether the path is of compiled output, whose line numbers are not the source's. */
  readonly compiled: boolean;
}

function extensionOf(path: string): string {
  return /\.(\w+)$/.exec(path.replace(CONFIGURED, ""))?.[1] ?? "";
}

/** Whether a file with the second extension can be the source of one with the first. */
function canBuild(printed: string, own: string): boolean {
  if (printed === own || printed === "") return true;
  return /^[cm]?js$/.test(printed) ? /^(?:[cm]?[jt]sx?|vue|svelte)$/.test(own) : printed === "pyc" && own === "py";
}

/** The files that a path from another machine, an installed package or a build folder can mean. */
export function locatePath(corpus: Corpus, printed: string): LocatedPath {
  const installed = INSTALLED.test(printed);
  const path = printed.replace(INSTALLED, "");
  const extension = extensionOf(path);
  const steps = moduleSteps(path);
  const match = modulesOf(corpus).match(steps, (file) => canBuild(extension, extensionOf(corpus.files[file]!.path)));

  const exactness = (file: number) => sharedEnding(corpus.files[file]!.path.split("/"), path.split("/"));
  const most = Math.max(0, ...match.files.map(exactness));
  const files = match.files.filter((file) => exactness(file) === most);
  const compiled = files.length > 0 && languageOf(path) !== undefined && most === 0;

  let certainty = match.whole ? 1 : (CERTAINTY_BY_STEPS[match.shared] ?? 1);
  if (installed) certainty = match.shared === steps.length ? 1 : 0;
  else if (RUNTIME.test(path)) certainty = match.whole && match.shared > 1 ? 1 : 0;
  else if (THIRD_PARTY.test(path) && match.shared === 1) certainty = THIRD_PARTY_NAMESAKE;
  return { files: certainty > 0 ? files : [], certainty, compiled };
}
