import type { UnitName } from "./instance.ts";

export interface FunctionLabel extends UnitName {
  /** Absent where a published name fits several overloads, or nothing. */
  readonly startLine?: number;
}

/** The places that a patch, or a published list, marks as changed. */
export interface Marks {
  readonly files: readonly string[];
  readonly functions: readonly FunctionLabel[];
  /** Classes whose own lines were edited, and files whose top-level code was (with the name ""). */
  readonly outside: readonly UnitName[];
  /** Published labels, still in the lists above, that name nothing; or files where the patch does not fit. */
  readonly unresolved: readonly string[];
}
