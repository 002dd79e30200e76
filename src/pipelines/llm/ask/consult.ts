import type { Query } from "../../../evidence/query.ts";
import type { Chat } from "../../../models/chat/chat.ts";
import type { Ranked } from "../../../ranker/ranking.ts";
import type { Move } from "../../moves/moves.ts";
import type { StageContext } from "../../stage.ts";
import { firstPrompt, laterPrompt } from "./prompts.ts";
import { type Opinion, readReply } from "./reply.ts";

const MAX_CALLS = 4;

/** Shows a model the best places, and answers its questions until it has none. Gives its last list, if it made any. */
export async function consult(
  query: Query,
  context: StageContext,
  places: readonly Ranked[],
  chat: Chat,
): Promise<readonly Opinion[]> {
  const progress = (done: number) =>
    context.control.onProgress?.({ stage: `Asking ${chat.name}`, done, total: MAX_CALLS });
  progress(0);
  const first = await chat.ask((room) => firstPrompt(query, context, places, room));
  let { opinions, questions } = readReply(query.corpus, first.text);
  const asked: Move[] = [];
  for (let call = 2; call <= MAX_CALLS && questions.length > 0; call++) {
    progress(call - 1);
    const turn = { opinions, questions, asked, isLast: call === MAX_CALLS };
    const { text } = await chat.ask((room) => laterPrompt(query, context, turn, room));
    const reply = readReply(query.corpus, text);
    asked.push(...questions);
    if (reply.opinions.length > 0) opinions = reply.opinions;
    questions = reply.questions;
  }
  return opinions;
}
