// Character codes, for loops over a whole source, in which comparing numbers is quicker than comparing strings.

export const TAB = 9;
export const NEWLINE = 10;
/** The codes below it are control characters, which count as white space too. */
export const SPACE = 32;
export const HASH = 35;
export const OPEN_PARENTHESIS = 40;

export const isDigit = (code: number) => code >= 48 && code <= 57;
/** `"` or `'`. */
export const isQuote = (code: number) => code === 34 || code === 39;
/** `(`, `[` or `{`. */
export const opensBracket = (code: number) => code === OPEN_PARENTHESIS || code === 91 || code === 123;
/** `)`, `]` or `}`. */
export const closesBracket = (code: number) => code === 41 || code === 93 || code === 125;

/** A letter, a digit, `_`, `$` or anything beyond ASCII. */
export function isNameCode(code: number): boolean {
  const lower = code | 32;
  return (lower >= 97 && lower <= 122) || isDigit(code) || code === 95 || code === 36 || code > 127;
}
