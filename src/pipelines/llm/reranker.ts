import type { Corpus } from "../../index/corpus.ts";
import type { Chat } from "../../models/chat/chat.ts";
import type { Ranked } from "../../ranker/ranking.ts";

/** Gives the functions that the model puts first, in its order; none if its replies were of no use. */
export type Reranker = (
  functions: readonly Ranked[],
  context: {
    readonly corpus: Corpus;
    /** Its text, made safe by `asData`. */
    readonly report: string;
    readonly chat: Chat;
    progress(done: number, total: number): void;
  },
) => Promise<Ranked[]>;
