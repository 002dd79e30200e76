// The windows of the sliding reranker, with their answers, for training a language model and for measuring it.
import * as z from "zod/mini";
import { append } from "../../base/memo.ts";
import type { RunControl } from "../../base/progress.ts";
import type { Chat } from "../../models/chat/chat.ts";
import { cutToTokens } from "../../models/chat/tokens.ts";
import { allowanceFor, asData, CANDIDATE_TOKENS, namedIn } from "../../pipelines/llm/prompt.ts";
import { windowPrompt } from "../../pipelines/llm/sliding.ts";
import { clean } from "../../report/clean.ts";
import { draws, seeded, shuffled } from "../dataset/random.ts";
import { type Estimate, mean, wilson } from "../evaluate/statistics.ts";

const candidate = z.pipe(
  z.object({ place: z.string(), text: z.string(), sketch: z.string(), rank: z.nullish(z.int()) }),
  z.transform(({ text, ...rest }) => ({ ...rest, full: cutToTokens(text, CANDIDATE_TOKENS) })),
);

/** What a window needs of a row that `wherefix mine` wrote. */
export const minedRow = z.object({
  instance_id: z.string(),
  repo: z.string(),
  problem_statement: z.string(),
  report_sketch: z.string(),
  positives: z.array(candidate),
  negatives: z.array(candidate),
});
export type MinedRow = z.output<typeof minedRow>;
type Candidate = z.output<typeof candidate>;

const turn = (role: string) => z.object({ role: z.literal(role), content: z.string() });

/** In the usual form of chat training data. The assistant's turn is the identifier of the edited function. */
export const chatWindow = z.object({
  instance_id: z.string(),
  size: z.int().check(z.positive()),
  messages: z.tuple([turn("system"), turn("user"), turn("assistant")]),
});
export type ChatWindow = z.output<typeof chatWindow>;

export interface WindowOptions {
  readonly size: number;
  /** Estimated tokens of prompt and reply. */
  readonly tokens: number;
  readonly text: "full" | "sketch";
  /** The row's own, or the easier ones: functions that the repository's other fixes edited. */
  readonly negatives: "mined" | "other-fixes";
  /** Only positives that the first stage ranked this well: the consistency filter, stricter than in mining. */
  readonly filter?: number;
  /** Every rotation of each window, under one id, so that a liking for one place gains nothing. */
  readonly rotate?: boolean;
  readonly seed: number;
}

/** A repository with few fixes has too few other functions, and the search for them must end. */
const DRAWS_PER_NEGATIVE = 10;

/** One window, or its rotations, for each positive that has enough negatives. */
export function* windowsOf(rows: readonly MinedRow[], options: WindowOptions): Generator<ChatWindow> {
  const { size, tokens, text, filter } = options;
  const random = seeded(options.seed);
  const edited = new Map<string, Candidate[]>();
  for (const row of rows) for (const positive of row.positives) append(edited, row.repo, positive);

  for (const row of rows) {
    const report = asData(text === "sketch" ? row.report_sketch : clean(row.problem_statement).text);
    for (const [i, positive] of row.positives.entries()) {
      if (filter && !(positive.rank && positive.rank <= filter)) continue;
      const offered =
        options.negatives === "mined"
          ? shuffled(row.negatives, random)
          : draws(edited.get(row.repo)!, size * DRAWS_PER_NEGATIVE, random);
      const negatives = strangersTo(row.positives, offered).slice(0, size - 1);
      if (negatives.length < size - 1) continue;
      const members = shuffled([positive, ...negatives], random);
      for (let shift = 0; shift < (options.rotate ? size : 1); shift++) {
        const order = [...members.slice(shift), ...members.slice(0, shift)];
        const code = order.map((member) => asData(member[text]));
        const { system, user } = windowPrompt(report, code, tokens);
        yield {
          instance_id: `${row.instance_id}/${i + 1}`,
          size,
          messages: [
            { role: "system", content: system },
            { role: "user", content: user },
            { role: "assistant", content: `[${order.indexOf(positive) + 1}]` },
          ],
        };
      }
    }
  }
}

/** Each place once, and none of `known`: another fix may have edited the same function. */
function strangersTo(known: readonly Candidate[], offered: readonly Candidate[]): Candidate[] {
  const seen = new Set(known.map(({ place }) => place));
  return offered.filter(({ place }) => !seen.has(place) && seen.add(place));
}

export interface WindowScore {
  readonly windows: number;
  /** The share of windows whose first function, after the model's reply, is the edited one. */
  readonly firstChoice: Estimate;
  readonly chance: number;
  /** The share of replies that name a function. Any other leaves its window in order. */
  readonly answered: number;
}

export async function scoreWindows(
  windows: readonly ChatWindow[],
  chat: Chat,
  { onProgress }: RunControl,
): Promise<WindowScore> {
  const hits = new Map<string, number[]>();
  const answers: number[] = [];
  for (const { instance_id, size, messages } of windows) {
    onProgress?.({ stage: "Asking the model", done: answers.length, total: windows.length });
    const [system, user, answer] = messages;
    const prompt = { system: system.content, user: user.content, allowance: allowanceFor(1), isStartEnough: true };
    const { text } = await chat.ask(() => prompt);
    const places = Array.from({ length: size }, (_, place) => place);
    const [first] = namedIn(text, places);
    answers.push(Number(first !== undefined));
    append(hits, instance_id, Number((first ?? 0) === namedIn(answer.content, places)[0]));
  }
  const chance = mean(windows.map(({ size }) => 1 / size));
  // Rotations are not independent, so those of one window count as one observation.
  const firstChoice = wilson(Array.from(hits.values(), mean));
  return { windows: windows.length, firstChoice, chance, answered: mean(answers) };
}
