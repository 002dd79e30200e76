// What the lexer of `skeleton.ts` knows of each language. It must find the calls and strings that the language's readers
// would. Whatever looks around is bounded, so that any text takes linear time.

/** The tokens of a language with braces. Where two start at one place, the earlier here wins. No pattern may capture. */
export interface Lexicon {
  /** What only the grammar can read, such as a declaration or a string with code in it. The blocks around it are kept. */
  readonly doubtful: RegExp;
  /** A string that is noted as a literal. */
  readonly string: RegExp;
  /** Other text that is no code, such as a character. */
  readonly inert: RegExp;
  /** What the lexer cannot get past. The whole file is kept. */
  readonly baffling: RegExp;
  /** The mark of a function that matters only if it is long enough for a closure. */
  readonly lambda: RegExp;
  /** It ends where the name of what is called does. */
  readonly callee: RegExp;
  /** A `{` that opens statements or data, and no members of a type. */
  readonly opener: RegExp;
}

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"));

const NAME = String.raw`[\w$\x80-\uffff]`;

/** The last letter of a name before `what`. A keyword is a name only as a member, as in `promise.catch(`. */
function nameBefore(what: RegExp, keywords: string): RegExp {
  const keyword = String.raw`(?<!${NAME}|[^.]\.)(?:${keywords.replaceAll(" ", "|")})`;
  return new RegExp(`${NAME}(?=${what.source})(?<!${keyword})`);
}

/** A `{` after `head`, and not after `except`. */
const braceAfter = (head: RegExp, except = NOTHING) =>
  new RegExp(String.raw`\{(?<=(?:${head.source})\s{0,80}\{)(?<!(?:${except.source})\{)`);

/** Parameters and then `next`, which tells a declaration from a call. */
const parametersBefore = (next: RegExp) =>
  new RegExp(String.raw`(?:<[\w\s,]{1,80}>)?\s*\((?:[^();]|\([^();]{0,80}\)){0,400}\)(?:${next.source})`);

const NOTHING = /(?!)/;
const ARGUMENTS = /\s*\(/;
const STRING = /"(?!"")[^"\\\n]*(?:\\[^\n][^"\\\n]*)*"/;
const CHARACTER = /'(?:[^'\\\n]{1,2}|\\[^\n][^'\n]{0,8})'/;
const QUOTE = /["'`]/;

const JAVA_KEYWORDS = "if for while switch catch try synchronized return throw assert else do case yield this super";

export const JAVA: Lexicon = {
  doubtful: anyOf(
    /@|(?<![\w.])(?:class|interface|enum|record|throws) /,
    nameBefore(parametersBefore(/\s*\{/), JAVA_KEYWORDS),
    // Type arguments before a name, and a record's pattern.
    /[.:]<|\b(?:instanceof|case)(?= [\w.<>, ?]{1,80}\()/,
  ),
  string: anyOf(/"""(?:[^"\\]|\\[\s\S]|"(?!""))*"""/, STRING),
  inert: CHARACTER,
  baffling: QUOTE,
  lambda: /->/,
  callee: anyOf(/\bnew\s+[\w.]+\s*<[^(){};]{0,400}>(?=\s*\()/, /::\s*\w+/, nameBefore(ARGUMENTS, JAVA_KEYWORDS)),
  opener: braceAfter(/\)|->|\b(?:else|try|finally|throws [\w\s,.]{1,200})/, /\brecord \w[^{};]{0,400}/),
};

const CSHARP_KEYWORDS =
  "if for foreach while switch catch when using lock fixed return throw else do case in is as and or not out ref var new " +
  "await async typeof sizeof default checked unchecked delegate this base from where select let on equals by orderby";

export const CSHARP: Lexicon = {
  doubtful: anyOf(
    /(?:\$@|@\$)"(?:[^"{]|""|\{\{|\{[^{}]*\})*"|\$"(?!"")(?:[^"{\\\n]|\\.|\{\{|\{[^{}]*\})*"/,
    /\b(?:class|struct|interface|enum|record)(?=\s+\w)|\bnew\s*\(|<\(|\)>/,
    nameBefore(parametersBefore(/\s*(?:\{(?<!\bnew [^{};]{0,400}\{)|=>|where\b)/), CSHARP_KEYWORDS),
  ),
  string: anyOf(/@"[^"]*(?:""[^"]*)*"/, STRING),
  inert: anyOf(CHARACTER, /#[^\n]*/),
  baffling: QUOTE,
  lambda: /=>/,
  callee: anyOf(
    /\bnew\s+[\w.]+(?:<[^(){};]{0,400}>)?(?=\s*[({])/,
    /\b\w+<[\w\s,.?<>[\]]{1,400}>(?=\()/,
    nameBefore(ARGUMENTS, CSHARP_KEYWORDS),
  ),
  opener: braceAfter(/\)|=>|\b(?:else|try|finally|get|set)/, /\b(?:class|struct|record) \w[^{};]{0,400}/),
};

/** As gofmt writes it, a block has a space before its brace, and a literal has none. */
export const GO: Lexicon = {
  // A raw string may be a field's tag, and what stands in square brackets may be types.
  doubtful: /`[^`]*`|\btype |\b(?:struct|interface)(?= ?\{[^}])|\[(?<=\w\[)[^\]\n]{1,80}\](?=[({])/,
  string: STRING,
  // The type of a slice's or a map's elements.
  inert: anyOf(CHARACTER, /\]\**\w[\w.]*(?=[({])/),
  baffling: QUOTE,
  lambda: /\bfunc\b/,
  callee: nameBefore(/[({]/, "struct interface"),
  opener: braceAfter(/ /, /\b(?:struct|interface) /),
};

const SCRIPT_KEYWORDS =
  "if for while switch catch with return throw else do case default in of new await yield typeof void delete instanceof " +
  "as satisfies keyof";

/** It starts a pattern. */
const NO_DIVISION = /\/(?:(?<![\w$)\]][ \t]{0,80}\/)|(?<=\breturn \/))/;

export const JAVASCRIPT: Lexicon = {
  doubtful: anyOf(
    /`(?:[^`\\$]|\\[\s\S]|\$(?!\{)|\$\{[^`{}]*\})*`/,
    // Even a short function is a unit, if the function around it has no name.
    /=>|\b(?:function|class|interface|enum|require|export|import(?!\())\b/,
    nameBefore(parametersBefore(/\s*\{|:/), SCRIPT_KEYWORDS),
    // A method whose name is a string or computed, a call with type arguments, and `new` without arguments.
    /\((?<=["'\]]\()(?=[^();]{0,200}\)(?:\s*\{|:))|>\(|\bnew\s+[\w$.]+(?![\w$.(])/,
  ),
  string: /"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'/,
  inert: new RegExp(String.raw`${NO_DIVISION.source}(?!>)(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\/`),
  // The text of JSX is no code.
  baffling: anyOf(QUOTE, NO_DIVISION, /<\/|\/>/),
  lambda: NOTHING,
  callee: nameBefore(/\s*(?:\?\.)?\(/, SCRIPT_KEYWORDS),
  opener: braceAfter(
    /\)(?:: [\w<>[\]|,. ]{0,80}[\w>\]])?|=>|[:=([]|\b(?:else|try|finally|return)/,
    /\bextends [^{};]{0,200}/,
  ),
};

/** `Some(x)` and `Point { x }` are calls, unless they are patterns. */
export const RUST: Lexicon = {
  doubtful: anyOf(
    /#!?\[|::<|\b(?:fn|struct|enum|union|trait|impl|use|mod|dyn)\b/,
    // A macro's arguments are read as tokens, in which neither a macro nor a struct is called.
    /!(?<=\w!)(?=\s*\{|[([][^;]{0,400}?(?:\{[^"]|\w![([]|\.\.))/,
    // A pattern that is not passed over below.
    /=>|\|(?=\r?\n|[^|\n]{0,80}\b[A-Z]\w*\s*[({])|\b(?:for|let(?! [^=;{"]{1,200}=))(?=\s[^=;]{0,200}?\b[A-Z]\w*\s*[({])/,
    // A struct that is named in lower case, and a type or a constant before a block.
    /\((?=[a-z]\w* \{)/,
    /\b[A-Z]\w*(?=\s*\{)(?<!(?:[\n(,{]|[^=!<>]=|\breturn)\s{0,80}(?:\w+::){0,9}\w+)/,
  ),
  string: /\b[bc]?r(?:"[^"]*"|#"[\s\S]*?(?:"#|$)|##"[\s\S]*?(?:"##|$))|(?:\b[bc])?"[^"\\]*(?:\\[\s\S][^"\\]*)*"/,
  inert: anyOf(CHARACTER, /\blet [^=;{"'/]{1,200}=/, /\n[ \t]{1,80}[\w(&](?:(?! if )[\w:(),.&| @]){0,200}=>/),
  baffling: /"|r###|\bmacro_rules!/,
  lambda: /\|/,
  callee: anyOf(
    /\b[A-Z]\w*(?=\s*\{)/,
    nameBefore(/\s*\(|![([]/, "if while match return break in let mut for as else move"),
  ),
  opener: braceAfter(/\bfn \w+[(<][^{};/]{0,400}|\bif (?:(?!let )|let [^=\n]{1,200} = )[^{};\n]{0,200}|\belse/),
};
