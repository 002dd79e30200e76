import { bestReasons, type Hit, places } from "../format/hit.ts";
import type { Evidence, Result } from "../localize/result.ts";

/** Measured on rankings with o200k_base; a client's own tokenizer is unknown. */
export const CHARACTERS_PER_TOKEN = 3.5;

/** These keep their best reason even where the bare lists fill the budget. */
const ALWAYS_EXPLAINED = 3;
const MAX_REASONS = 3;
export const MAX_REASON_LENGTH = 160;
const MAX_EVIDENCE_LINES = 3;

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

function shortEvidence(hit: Hit, position: number): Evidence | undefined {
  const full = bestReasons(hit, MAX_REASONS)[position];
  const evidence = hit.evidence.find(({ reason }) => reason.trim() === full);
  if (!full || !evidence) return undefined;
  const reason = clip(full, MAX_REASON_LENGTH);
  return { ...evidence, reason, reportSpans: [], lines: evidence.lines.slice(0, MAX_EVIDENCE_LINES) };
}

/**
 * The same hits in the same order, with as much detail as `tokens` of JSON leave room for: a reason for each function,
 * then further reasons, best hit first, and last the code of the best functions.
 */
export function fitResult(result: Result, tokens: number): Result {
  const drafts = new Map<Hit, { evidence: Evidence[]; snippet?: string }>();
  const bare = <T extends Hit>(hit: T): T => {
    const draft = { ...hit, evidence: [], snippet: undefined };
    drafts.set(hit, draft);
    return draft;
  };
  const { functions, classes, files, tests } = result;
  const fitted = {
    ...result,
    functions: functions.map(bare),
    classes: classes.map(bare),
    files: files.map(bare),
    tests: tests.map(bare),
  };

  let room = tokens * CHARACTERS_PER_TOKEN - JSON.stringify(fitted).length;
  const take = (detail: unknown, always = false) => {
    const size = JSON.stringify(detail).length + 1;
    if (size > room && !always) return false;
    room -= size;
    return true;
  };
  const explained = places(result);
  for (let position = 0; position < MAX_REASONS; position++) {
    for (const [rank, hit] of explained.entries()) {
      const evidence = shortEvidence(hit, position);
      if (!evidence) continue;
      if (!take(evidence, position === 0 && rank < ALWAYS_EXPLAINED)) return fitted;
      drafts.get(hit)!.evidence.push(evidence);
    }
  }
  for (const hit of functions) {
    if (hit.snippet !== undefined && take({ snippet: hit.snippet })) drafts.get(hit)!.snippet = hit.snippet;
  }
  return fitted;
}
