import type { PipelineName } from "../options/options.ts";
import type { Reranking } from "../ranker/ranking.ts";
import type { Span } from "../text/span.ts";

/** One reason for a hit. A hit's weights add up to its score above the average candidate's. */
export interface Evidence {
  readonly signal: string;
  readonly weight: number;
  /** A sentence with the fact in it. */
  readonly reason: string;
  /** What it rests on in the report, as UTF-16 offsets into the text that was given. */
  readonly reportSpans: readonly Span[];
  /** What it rests on in the file, as line numbers from 1. */
  readonly lines: readonly number[];
}

export interface FileHit {
  /** Its repository's name, when all those of a search server were searched. */
  readonly repo?: string;
  /** From the repository's root, with `/`. */
  readonly path: string;
  readonly score: number;
  /** The chance that the fix edits this; `null` where the pipeline is not calibrated. */
  readonly confidence: number | null;
  /** Strongest first. */
  readonly evidence: readonly Evidence[];
}

export interface UnitHit extends FileHit {
  /** `path:name:startLine` */
  readonly id: string;
  readonly kind: "function" | "method" | "class";
  readonly name: string;
  readonly startLine: number;
  readonly endLine: number;
  /** The code from `startLine` to `endLine`, with the `snippets` option. */
  readonly snippet?: string;
}

/** A repository of a search server that a report may belong to. */
export interface RepositoryHit {
  readonly name: string;
  readonly commit: string | null;
  /** The chance that it is the one, if any on the server is. */
  readonly confidence: number;
}

/** What the command line, the library, HTTP and MCP return. Lists are best first, ties by path and line. */
export interface Result {
  readonly schemaVersion: 1;
  readonly pipeline: PipelineName;
  /** The commit that was read, or `HEAD` for a working tree; `null` without one. */
  readonly commit: string | null;
  /** When all repositories of a search server were searched. */
  readonly repositories?: readonly RepositoryHit[];
  readonly functions: readonly UnitHit[];
  readonly classes: readonly UnitHit[];
  readonly files: readonly FileHit[];
  readonly tests: readonly FileHit[];
  readonly warnings: readonly string[];
  /** From the `iqloc` pipeline: the keywords of the report, then those of the relevant code. */
  readonly query?: readonly string[];
  /** With the `llmUrl` option. */
  readonly llm?: Reranking;
}

/** Where one file, class or function stands for a report. */
export type Verdict =
  | {
      readonly outcome: "ranked";
      readonly list: "functions" | "classes" | "files" | "tests";
      /** From 1. */
      readonly rank: number;
      readonly outOf: number;
      readonly hit: FileHit | UnitHit;
    }
  | { readonly outcome: "left-out"; readonly path: string; readonly name?: string; readonly reason: string };
