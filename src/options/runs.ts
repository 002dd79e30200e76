import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";

const text = z.string().check(z.minLength(1));

/** What any caller may say about a failing run. Coverage comes as content, so that no remote caller can name a file. */
export const runOptions = z.strictObject({
  since: z.optional(text),
  coverageText: z.optional(text),
  coveragePassingText: z.optional(z.array(text)),
});

/** The same coverage as paths of files, for the user alone. */
export const runFileOptions = z.strictObject({
  coverage: z.optional(text),
  coveragePassing: z.optional(z.array(text)),
});

export type RunSettings = z.output<typeof runOptions> & z.output<typeof runFileOptions>;

export const RUN_OPTIONS = Object.keys({ ...runOptions.shape, ...runFileOptions.shape }) as (keyof RunSettings)[];

export function checkRunSettings({
  coverage,
  coverageText,
  coveragePassing = [],
  coveragePassingText = [],
}: RunSettings) {
  if (coverage !== undefined && coverageText !== undefined) {
    throw new WherefixError("invalid-option", "coverage and coverageText are the same input. Give one of them.");
  }
  if ((coverage ?? coverageText) === undefined && coveragePassing.length + coveragePassingText.length > 0) {
    throw new WherefixError("invalid-option", "--coverage-passing needs --coverage. Give both.");
  }
}
