import * as z from "zod/mini";

/** What the cross-encoder reads of a report and a function: their telling words, or their text. */
export const PAIR_TEXTS = ["sketch", "full"] as const;
/** Which keywords of the relevant functions join the query: by the rule of IQLoc's code, or of its paper. */
export const CODE_KEYWORDS = ["shared", "similar"] as const;

const count = z.int().check(z.positive());
const share = z.number().check(z.gte(0), z.lte(1));
const model = z.string().check(z.minLength(1));

const required = z.object({
  candidates: count,
  crossEncoder: model,
  pairs: count,
  pairText: z.enum(PAIR_TEXTS),
  threshold: share,
  dropIrrelevant: z.boolean(),
  keywordModel: model,
  keywords: count,
  codeKeywords: z.enum(CODE_KEYWORDS),
  keywordShare: share,
});

export type IqlocSettings = z.output<typeof required>;

/** The options of the `iqloc` pipeline. They get their defaults there, so that another pipeline can refuse them. */
export const iqlocOptions = z.partial(required);

/** The paper's, but where docs/research/accuracy.md measures another as better. */
export const IQLOC_DEFAULTS: IqlocSettings = {
  candidates: 100,
  crossEncoder: "cross-encoder/ms-marco-MiniLM-L6-v2",
  pairs: 32,
  pairText: "sketch",
  threshold: 0.5,
  dropIrrelevant: false,
  keywordModel: "Xenova/all-MiniLM-L6-v2",
  keywords: 15,
  codeKeywords: "shared",
  keywordShare: 0.3,
};

export function iqlocSettings(options: Partial<IqlocSettings>): IqlocSettings {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return { ...IQLOC_DEFAULTS, ...Object.fromEntries(given) };
}
