import { type Pooling, type Precision, STOCK_ENCODER } from "../../options/options.ts";

/** What a published model's card or paper says, and its files or their exports may not. */
export interface EncoderCard {
  readonly pooling?: Pooling;
  readonly queryPrefix?: string;
  readonly length?: number;
  readonly precision?: Precision;
  readonly isNonCommercial?: boolean;
}

const CODE_RANK = {
  pooling: "cls",
  queryPrefix: "Represent this query for searching relevant code: ",
  length: 1024,
} as const;

/** By a part of the name, so that a copy in a folder, an export and a served model are known too. The first fit counts. */
const CARDS: readonly (readonly [name: RegExp, card: EncoderCard])[] = [
  [/SweRankEmbed[-_]Small/i, { ...CODE_RANK, isNonCommercial: true }],
  [/SweRankEmbed/i, { isNonCommercial: true }],
  [/CodeRankEmbed/i, CODE_RANK],
  // This export omits the length that its original has in sentence-transformers. int8 doubles its speed.
  [new RegExp(`^${STOCK_ENCODER}$`), { pooling: "mean", length: 256, precision: "int8" }],
];

export function cardOf(name: string): EncoderCard {
  return CARDS.find(([pattern]) => pattern.test(name))?.[1] ?? {};
}

export function licenceWarnings(name: string): string[] {
  return cardOf(name).isNonCommercial ? [`The licence of ${name} allows non-commercial use only.`] : [];
}
