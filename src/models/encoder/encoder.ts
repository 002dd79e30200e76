// Encoders, which turn a text into a vector: on this machine, or behind an endpoint.
import type { ENCODER_OPTIONS, Settings } from "../../options/options.ts";
import type { TokenVectors } from "./token-match.ts";

/** Turns texts into vectors of length one, whose dot product is their cosine. */
export interface Encoder {
  /** As the user gave it. */
  readonly name: string;
  /** Stands for everything but the text that a document's vector depends on. */
  readonly id: string;
  /** How to make it quicker, if there is a way. */
  readonly advice?: string;
  /** What every result that it has a part in should say. */
  readonly warnings: readonly string[];
  /** The short form of reports and code that it was trained on, in place of their whole text. */
  readonly reads?: "sketches" | "digests";
  embed(texts: readonly string[], side: Side, signal?: AbortSignal): Promise<Float32Array[]>;
  /** Absent where a model gives nothing but the pooled vector. */
  embedTokens?(texts: readonly string[], side: Side, signal?: AbortSignal): Promise<Embedded[]>;
}

export interface Embedded {
  readonly vector: Float32Array;
  readonly tokens?: TokenVectors;
}

export type Side = "query" | "document";

export type EncoderSettings = Pick<Settings, (typeof ENCODER_OPTIONS)[number]>;

/** SweRank cuts reports and functions here, whatever its model could read. */
export const LONGEST_BY_DEFAULT = 1024;
