import type { Span } from "../text/span.ts";

/** `noise` is template text, version dumps, URLs and the routine lines of a log: marked, never searched. */
export type PartKind = "title" | "prose" | "code" | "log" | "noise";

export interface Part extends Span {
  readonly kind: PartKind;
}

export interface Frame extends Span {
  /** As printed, but with `/` and without URL scheme or query. For the JVM: the package's folders and the file. */
  readonly path?: string;
  /** Joined with dots, with closures, generics and hashes removed. It may start with a package or module. */
  readonly name?: string;
  readonly line?: number;
  /** From 1. Only JavaScript's are kept, for source maps. */
  readonly column?: number;
  /** The line of code that the trace quotes for this frame. */
  readonly source?: string;
  /** Whether the name is of an anonymous class's method, which any number of others in the file can share. */
  readonly isAnonymous?: boolean;
  /** Whether the code is in a notebook's cell, which has no path. */
  readonly isInCell?: boolean;
  /** Set where the trace shows generated code, and the path and line are those of its source. */
  readonly through?: "a compiled template" | "a source map";
}

/**
 * What a trace says about the fault. `cause`: where it arose (the root of a chain, the running goroutine, the stack
 * that freed the memory, a compiler's error). `effect`: where it was wrapped or noticed. `bystander`: anything else
 * (idle threads, allocation stacks, warnings).
 */
export type TraceRole = "cause" | "effect" | "bystander";

export interface Trace {
  /** "python", "jvm", "sanitizer" and so on. "diagnostic" is a single place named by a compiler, linter or warning. */
  readonly format: string;
  readonly role: TraceRole;
  /** For the reader: "the traceback", "the last 'Caused by'", "the 'freed by' stack". */
  readonly label: string;
  /** Innermost first. */
  readonly frames: readonly Frame[];
}

/** A test that failed, as its runner names it. */
export interface FailedTest extends Span {
  readonly path?: string;
  readonly line?: number;
  /** Outermost first: modules and classes, or the titles of suites, and last its own. None where a whole file failed. */
  readonly names: readonly string[];
}

export interface Mention extends Span {
  /**
   * `name`: an identifier or dotted chain. `path`: a file. `link`: a link to a file of a hosted repository.
   * `flag`: `--dry-run`, a setting's key, a rule's name or an error code.
   */
  readonly kind: "name" | "path" | "link" | "flag";
  /** Names are joined with dots; paths use `/`; a link gives the steps after `blob/`, the revision included. */
  readonly text: string;
  readonly part: PartKind;
  /** In back-ticks or the like. */
  readonly quoted: boolean;
  /** Followed by an argument list. */
  readonly called: boolean;
  /** For paths and links: the first and last line pointed at. */
  readonly lines?: readonly [number, number];
}

/** One hunk of a suggested diff. Its line numbers are not kept: they rarely match the code. */
export interface Hunk extends Span {
  readonly path?: string;
  /** Context and removed lines, in order. */
  readonly oldLines: readonly string[];
  /** Positions in `oldLines` of the removed lines and of the lines that an insertion follows. */
  readonly changed: readonly number[];
}

/** A report, read. All spans are offsets into `text`. */
export interface Report {
  /** The report without terminal colours, CI prefixes, quote marks of mail, carriage returns and secrets. */
  readonly text: string;
  /** In order, without overlap. */
  readonly parts: readonly Part[];
  /** The most telling first. */
  readonly traces: readonly Trace[];
  readonly failures: readonly FailedTest[];
  /** In order, repeats included; none from a frame's own span and, links apart, none from noise. */
  readonly mentions: readonly Mention[];
  /** Error messages and quoted program output, without the exception's type. */
  readonly messages: readonly Span[];
  readonly hunks: readonly Hunk[];
  /** Where a span of `text` lies in the report as it was given. */
  rawSpan(span: Span): Span;
}
