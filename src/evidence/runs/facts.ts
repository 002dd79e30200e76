// What a failing run or a regression tells beyond the report's words. Units are places, and lines start at 1.
import type { CommitEdits } from "../../repository/ranges.ts";
import type { Span } from "../../text/span.ts";

/** Code that was edited since things last worked. */
export interface Edited {
  /** Where, in the file as it is now. */
  readonly lines: number[];
  /** The lines themselves, trimmed. */
  readonly added: string[];
  readonly removed: string[];
}

export interface Changes {
  /** For a sentence: "since v1.2", "in the uncommitted edits". */
  readonly when: string;
  /** Where the report says so. */
  readonly spans: readonly Span[];
  readonly files: ReadonlySet<number>;
  /** Those of them that did not exist before. */
  readonly created: ReadonlySet<number>;
  /** The edited places of the files whose diffs have been read. */
  readonly edited: ReadonlyMap<number, Edited>;
  /** Reads the diffs of the first few of these files that changed, unless that is done. */
  read(files: readonly number[]): Promise<void>;
  /** The commits that edited some of these files, with their lines under today's paths. Uncommitted edits have none. */
  commits(files: readonly number[]): Promise<CommitEdits[]>;
}

/** Code that the failing run executed. */
export interface Executed {
  /** For each line that ran: how suspicious Ochiai's formula finds it, from 0 to 1. */
  readonly lines: ReadonlyMap<number, number>;
  /** Executable lines that did not run. */
  readonly missed: readonly number[];
  /** The share of the passing runs that entered it. */
  readonly passingShare: number;
}

export interface Spectrum {
  readonly executed: ReadonlyMap<number, Executed>;
  /** The files that were measured, whether they ran or not. */
  readonly files: ReadonlySet<number>;
  readonly hasPassing: boolean;
}

/** A failed test, found in the repository. */
export interface LocatedTest {
  readonly span: Span;
  readonly name: string;
  readonly file: number;
  /** Its own source, and that of the helpers and set-up in its file that it uses. */
  readonly body: string;
  readonly helpers: string;
  /** The lines of its body that a trace names. */
  readonly failingLines: string;
}

/** How failed tests lead to a unit. Each number is a mean over them, from 0 to 1. */
export interface Reached {
  /** Its name stands on the failing line. */
  namedWhereFailing: number;
  /** It is called from the test, the fewer steps away the better; and from what the passing tests beside them do not use. */
  called: number;
  calledDistinctly: number;
  /** The tests that reach it at all, and the unit through which the first of them does. */
  readonly tests: LocatedTest[];
  readonly through?: number;
}

export interface FailedTests {
  readonly tests: readonly LocatedTest[];
  readonly reached: ReadonlyMap<number, Reached>;
  /** The terms of their source, weighed by how far those set them apart from the other tests in their files. */
  readonly terms: ReadonlyMap<string, number>;
}

export interface RunFacts {
  /** Whether a person wrote the report. A bare log's words say less. */
  readonly isWritten: boolean;
  readonly failed?: FailedTests;
  readonly spectrum?: Spectrum;
  readonly changes?: Changes;
}
