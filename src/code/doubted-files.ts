import { groupBy } from "../base/memo.ts";
import { spread } from "../base/spread.ts";
import type { Samples } from "./classification.ts";
import { extensionOf } from "./languages.ts";

/** Per language. A project with more such files has a convention, which those that are read show. */
const FILES_READ = 32;

/** What a file's name suggests, and only its text can confirm. */
export interface Doubt {
  confirms(text: string): boolean;
  /** The verdict if the files that were read do not decide. */
  readonly isPresumed: boolean;
}

/** The files of one listing that raise the same doubt. */
export class DoubtedFiles {
  private readonly byLanguage: readonly string[][];
  private readonly doubt: Doubt;

  constructor(paths: readonly string[], doubt: Doubt) {
    this.byLanguage = [...groupBy(paths, extensionOf).values()];
    this.doubt = doubt;
  }

  get wanted(): string[] {
    return this.byLanguage.flatMap((paths) => spread(paths, FILES_READ));
  }

  /** Those that are what they seem. A file that was not read goes with most of those that were. */
  confirmed(samples: Samples): Set<string> {
    const confirmed = this.byLanguage.flatMap((paths) => {
      const read = paths.filter((path) => samples.has(path));
      const others = new Set(read.filter((path) => !this.doubt.confirms(samples.get(path)!)));
      const lead = read.length - 2 * others.size;
      const areMostSo = lead === 0 ? this.doubt.isPresumed : lead > 0;
      return paths.filter((path) => (samples.has(path) ? !others.has(path) : areMostSo));
    });
    return new Set(confirmed);
  }
}
