const ALONE = String.raw`[\p{Ideographic}\p{sc=Hiragana}]`;
const IN_WORD = String.raw`\w|(?!${ALONE})[\p{L}\p{Nd}\p{M}]`;
const BETWEEN_LETTERS = String.raw`(?<=\p{L})[.:'’](?=\p{L})`;
const BETWEEN_DIGITS = String.raw`(?<=\p{Nd})[.,;'’](?=\p{Nd})`;
const LONGEST = 255;

const TOKEN = new RegExp(`(?:${IN_WORD}|${BETWEEN_LETTERS}|${BETWEEN_DIGITS}){1,${LONGEST}}|${ALONE}`, "gu");

/**
 * The tokens of Elasticsearch's standard analyser: Unicode's word breaks, in lower case. So `maxAge`, `max_age` and
 * `cache.get` are one token each. `Intl.Segmenter` knows these rules too, but is far too slow for a repository.
 */
export function standardTokens(text: string): string[] {
  return (text.toLowerCase().match(TOKEN) ?? []).filter((token) => /[^_]/.test(token));
}
