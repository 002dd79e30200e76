const BLANK_OR_COMMENT = /^\s*(?:$|\/[/*]|[#*](?: |$)|\*\/)/;

/** A guess from one line alone, in any language. */
export function isCode(line: string): boolean {
  return !BLANK_OR_COMMENT.test(line);
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
