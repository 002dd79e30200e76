// Coverage files of any common format, read into the lines and functions that ran.

export interface FunctionRecord {
  /** As the tool writes it: perhaps qualified, mangled or made up. */
  readonly name: string;
  readonly line: number;
  /** Absent where the tool only lists the function. */
  readonly ran?: boolean;
}

/** What one run did in one file. Lines are those of the file as it was then. */
export interface FileCoverage {
  /** As written, which may be on another machine. */
  readonly path: string;
  /** Whether each executable line ran. */
  readonly lines: Map<number, boolean>;
  readonly functions: FunctionRecord[];
  /** Set where it is known without reading further that no function ran. */
  readonly isIdle?: boolean;
  /** Where `lines` are those of whole blocks, comments included: the first and last of each, which do hold code. */
  readonly blockEnds?: Set<number>;
}

export function fileCoverage(path: string): FileCoverage {
  return { path, lines: new Map(), functions: [] };
}

/** A line may be listed for each statement or class on it, and ran if any of them did. */
export function markLine({ lines }: FileCoverage, line: number, ran: boolean): void {
  if (line >= 1 && (ran || !lines.has(line))) lines.set(line, ran);
}
