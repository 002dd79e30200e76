import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { formatMarkdown } from "../../src/format/markdown.ts";
import { inertText } from "../../src/format/markdown-text.ts";
import { CONTROL, result, unrulyResult } from "./results.ts";

const permalinkBase = "https://github.com/owner/name/blob/main";
const render = (markdown) => new MarkdownIt({ html: true, linkify: true }).render(markdown);

test("links each hit to its lines", () => {
  const markdown = formatMarkdown(result(), { permalinkBase });
  expect(markdown).toContain(
    `1. **\`RateTable.band\`** in [\`src/rates.py:44\`](${permalinkBase}/src/rates.py#L44) (62%)\n` +
      "   - frame 2 of the last traceback\n",
  );
  expect(markdown).toContain("   44 > index = bisect_right(limits, weight)\n");
  expect(formatMarkdown(result())).not.toContain("](");
});

test.each([
  ["names `load`, which is called here", "names `load`, which is called here"],
  ["changed by 3f2a1c9 'Fix #12 for @name'", "changed by `3f2a1c9` 'Fix `#12` for `@name'`"],
  ['shares "is_open", "quiet" with it', "shares `is_open`, `quiet` with it"],
  ["edited it (place 1)", "edited it (place 1)"],
  ["is called by round_up, which", "is called by `round_up`, which"],
  ["1. see www.example.com", "`1.` see `www.example.com`"],
])("only what could be live becomes code: %s", (text, expected) => {
  expect(inertText(text)).toBe(expected);
});

test("whatever the repository and the report hold, the page has the same elements and no reference outside code", () => {
  const withoutCode = (html) => html.replace(/<code[^>]*>[^<]*<\/code>/g, "");
  const elements = (html) => withoutCode(html).match(/<\w+/g).join("");
  const property = fc.property(unrulyResult, (unruly) => {
    const markdown = formatMarkdown(unruly, { permalinkBase });
    const html = render(markdown);
    expect(markdown).not.toMatch(CONTROL);
    expect(elements(html)).toBe("<h3<ol<li<strong<a<ul<li<pre<h3<ol<li<strong<a");
    expect(withoutCode(html).replace(/<[^>]*>/g, "")).not.toMatch(/[@#$]|GH-|example|3f2a1c9|:tada:/);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
