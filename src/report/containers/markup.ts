import { Parser } from "htmlparser2";
import { WherefixError } from "../../base/errors.ts";

const INLINE = /^(?:a|b|i|u|em|strong|span|font|mark|small|sub|sup)$/;
const UNSEEN = /^(?:script|style|svg)$/;
/** The parser's work for each tag grows with the depth. Browsers stop at 512. */
const MAX_DEPTH = 1000;

/** The text of a saved web page, a tracker's export or a test runner's report, with the names of failed tests. */
export function markupText(markup: string, { isHtml }: { readonly isHtml: boolean }): string {
  let text = "";
  /** The test case that is open, and the text before it. One that passed leaves no text. */
  let test: { name: string; before: string; failed: boolean } | undefined;
  const open = { all: 0, unseen: 0, pre: 0 };

  function passTag(name: string, step: 1 | -1): void {
    open.all += step;
    if (open.all > MAX_DEPTH) {
      throw new WherefixError("too-large", `The report's tags nest more than ${MAX_DEPTH} deep. Give its text alone.`);
    }
    if (UNSEEN.test(name)) open.unseen += step;
    if (name === "pre") open.pre += step;
    if (name === "code" || name === "tt") text += open.pre > 0 ? "" : "`";
    else if (name === "pre") text += "\n```\n";
    else if (!INLINE.test(name) && (name !== "br" || step === 1)) text += "\n";
  }

  new Parser(
    {
      onopentag(name, { classname = "", name: testName = "", message = "" }) {
        if (name === "testcase") {
          test = { name: `${classname || "-"} > ${testName}`, before: text, failed: false };
          text = "";
        }
        if (test && (name === "failure" || name === "error")) {
          text += `\nFAILED ${test.name}\n${message}\n`;
          test.failed = true;
        }
        passTag(name, 1);
      },
      onclosetag(name) {
        if (name === "testcase" && test) {
          text = test.before + (test.failed ? text : "");
          test = undefined;
        }
        passTag(name, -1);
      },
      ontext(piece) {
        if (open.unseen === 0) text += piece;
      },
    },
    { xmlMode: !isHtml, recognizeSelfClosing: true },
  ).end(markup);
  return text;
}
