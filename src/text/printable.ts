/** Control characters, line separators, and the marks that make a terminal or a page reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
/** Those that `JSON.stringify` leaves as they are. */
const UNESCAPED = /[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

const hex = (character: string, digits: number) => character.charCodeAt(0).toString(16).padStart(digits, "0");

/** Somebody else's text as one line that a terminal shows and does not obey. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    if (character === "\t") return " ";
    if (character === "\n") return "\\n";
    return character <= "\xff" ? `\\x${hex(character, 2)}` : `\\u${hex(character, 4)}`;
  });
}

/** JSON that is safe on a terminal too. */
export function toJson(value: unknown, indent = 0): string {
  return JSON.stringify(value, null, indent).replace(UNESCAPED, (character) => `\\u${hex(character, 4)}`);
}
