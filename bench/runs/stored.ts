import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { folderName } from "../../src/lab/dataset/clones.ts";
import type { Project } from "./projects.ts";

export type Kind = keyof Project["quotas"];

/** Texts by path. */
export type Files = Readonly<Record<string, string>>;

/** A fault in a real commit's tree. */
export interface Break {
  readonly id: string;
  readonly kind: Kind;
  /** The tree that ran is this commit's, with `tests` and `broken` written over it. With `mended` instead, it passes. */
  readonly commit: string;
  readonly tests: Files;
  readonly broken: Files;
  readonly mended: Files;
  /** The real commit that wrote the faulty lines, if it is a recent one. */
  readonly culprit?: string;
  /** What a user reported. */
  readonly issue?: string;
}

export interface Run extends Break {
  readonly log: string;
  /** Of one failing test. A runner that crashes writes none. */
  readonly coverage?: string;
  readonly passing?: string;
}

const RUN = ".json.gz";
const UNCAUGHT = ".uncaught";

/** One project's runs, a file each. A break that no test caught leaves an empty file, so that it is not tried again. */
export class StoredRuns {
  private readonly folder: string;

  constructor(data: string, project: Project) {
    this.folder = join(data, folderName(project.name));
    mkdirSync(this.folder, { recursive: true });
  }

  wasTried(id: string): boolean {
    return [RUN, UNCAUGHT].some((ending) => existsSync(join(this.folder, id + ending)));
  }

  count(kind: Kind): number {
    return this.names().filter((name) => name.startsWith(kind)).length;
  }

  all(): Run[] {
    return this.names().map((name) => JSON.parse(gunzipSync(readFileSync(join(this.folder, name))).toString()));
  }

  save(id: string, run: Run | undefined): void {
    const draft = join(this.folder, "draft");
    writeFileSync(draft, run ? gzipSync(JSON.stringify(run)) : "");
    renameSync(draft, join(this.folder, id + (run ? RUN : UNCAUGHT)));
  }

  private names(): string[] {
    return readdirSync(this.folder)
      .filter((name) => name.endsWith(RUN))
      .sort();
  }
}
