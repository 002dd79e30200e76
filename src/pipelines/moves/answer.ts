import { mostThatFit } from "../../context/select.ts";
import { mostTokens } from "../../models/chat/tokens.ts";

/** What a move found, before it is cut to a budget. */
export interface MoveOutput {
  readonly lines: readonly string[];
  /** How to get the rest, when only so many lines are shown. */
  rest?(shown: number): string;
}

/** No line of an answer takes fewer. */
const LEAST_LINE_TOKENS = 2;

/** As many whole lines as fit, but two at least, so that reading on always gets further. */
function cut({ lines, rest }: MoveOutput, tokens: number): string {
  const first = (count: number) => {
    const notice = count < lines.length ? [rest?.(count) ?? `(${lines.length - count} more lines)`] : [];
    return [...lines.slice(0, count), ...notice].join("\n");
  };
  const limit = Math.min(lines.length, Math.floor(tokens / LEAST_LINE_TOKENS));
  if (limit === lines.length && mostTokens(first(limit)) <= tokens) return first(limit);
  const count = mostThatFit(limit, (count) => mostTokens(first(count)) <= tokens);
  return first(Math.max(2, count));
}

/** The text of each. Short ones come whole, and the long ones share what is left of `tokens`. */
export function shareOut(all: readonly MoveOutput[], tokens: number): string[] {
  const size = ({ lines }: MoveOutput) => lines.reduce((sum, line) => sum + line.length, 0);
  const texts = new Map<MoveOutput, string>();
  let left = tokens;
  for (const found of all.toSorted((a, b) => size(a) - size(b))) {
    const text = cut(found, left / (all.length - texts.size));
    left -= mostTokens(text);
    texts.set(found, text);
  }
  return all.map((found) => texts.get(found)!);
}
