import * as z from "zod/mini";
import { validate } from "../base/validate.ts";

/** The size of a text for a language model. */
export const DEFAULT_MAX_TOKENS = 3000;
/** Less holds no code beside a heading. */
export const LEAST_TOKENS = 100;
/** How many of the best places such a text may show, unless `top` is given. */
export const CONTEXT_PLACES = 30;

const budget = z._default(z.int().check(z.gte(LEAST_TOKENS, `at least ${LEAST_TOKENS}`)), DEFAULT_MAX_TOKENS);

export function readMaxTokens(given: unknown): number {
  return validate(budget, given, "--max-tokens");
}
