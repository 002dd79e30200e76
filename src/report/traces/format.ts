import type { Line } from "../lines.ts";
import type { Frame, TraceRole } from "../report.ts";

/** A frame as a format reads it. The path is as printed. */
export interface FrameSite extends Pick<Frame, "path" | "name" | "source" | "isAnonymous" | "isInCell"> {
  readonly line?: string;
  readonly column?: string;
  /** How many lines give the place; one unless stated. */
  readonly height?: number;
  /** Whether the line holds a message beside the place. */
  readonly inline?: boolean;
  /** What follows the line number of an inline place and still belongs to it. */
  readonly tail?: string;
}

export interface Stack {
  /** The lines since the previous stack that match the format's `heading`. */
  readonly heading: string;
  /** The line of the first frame as printed. */
  readonly opening: string;
}

type Verdict = readonly [role: TraceRole, label: string];

export interface TraceFormat {
  readonly name: string;
  /** A cheap test that any text with such a trace passes. */
  readonly hint: RegExp;
  /** Matches the lines that end one stack and introduce the next. */
  readonly heading?: RegExp;
  /** Matches the headings of stacks that interrupt a chain without being part of it. */
  readonly aside?: RegExp;
  /** How many other lines may stand between two frames of a stack. */
  readonly gap: number;
  outermostFirst?(stack: Stack): boolean;
  /** Whether a frame's line starts a stack without a heading. */
  opens?(text: string, previous: string): boolean;
  /** Whether the lines between frames are the reporter's own code. */
  readonly listsCode?: boolean;
  frame(text: string, lines: readonly Line[], index: number): FrameSite | undefined;
  /** Mends a stack's frames, in printed order. */
  mend?(places: readonly FrameSite[], stack: Stack): FrameSite[];
  judge(stack: Stack, next: Stack | undefined, position: number): Verdict;
}

/** The named groups of a match, which the formats call `path`, `name`, `line` and `source`. */
export function placeIn(text: string | undefined, ...patterns: RegExp[]): FrameSite | undefined {
  for (const pattern of text === undefined ? [] : patterns) {
    const groups = pattern.exec(text!)?.groups;
    if (groups) return groups;
  }
  return undefined;
}

export function inline(place: FrameSite | undefined): FrameSite | undefined {
  return place && { ...place, inline: true };
}

/** For formats whose lines give a function with the place of its call, which lies in the next line's function. */
export function namedByCallers(places: readonly FrameSite[]): FrameSite[] {
  return places.map((place, index) => ({ ...place, name: places[index + 1]?.name || undefined }));
}

/** For formats without chains of causes. */
export function alwaysCause(label: string): TraceFormat["judge"] {
  return () => ["cause", label];
}

/** For formats that print a wrapper first, and the exception inside it under a heading that matches `link`. */
export function judgeChain(link: RegExp, rootLabel: string): TraceFormat["judge"] {
  return (stack, next) => {
    if (next && link.test(next.heading)) return ["effect", "the trace of a wrapping exception"];
    return ["cause", link.test(stack.heading) ? rootLabel : "the stack trace"];
  };
}
