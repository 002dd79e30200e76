import type { Result } from "../src/localize/result.ts";

export interface Found {
  readonly files: readonly string[];
  readonly functions: readonly (readonly [path: string, line: number])[];
}

/** One timed ranking. */
export interface Answer extends Found {
  readonly seconds: number;
}

export function foundIn({ files, functions }: Result): Found {
  return { files: files.map(({ path }) => path), functions: functions.map(({ path, startLine }) => [path, startLine]) };
}
