import { termsOf } from "../../src/text/terms.ts";

const wordsOf = (text) => text.normalize("NFKC").match(/[\p{L}\p{N}_]+/gu) ?? [];
const quotedIn = (reason) => Array.from(reason.matchAll(/"([^"]+)"/g), ([, word]) => word);
const NEVER_QUOTED = /^(?:def|return|function|const|import|class|true|null|also|just|please|any|get|should)$/i;

/** What is untrue of one piece of a hit's evidence, given the report and the lines of the hit's file. */
export function faultsOf({ signal, reason: whole, reportSpans, lines }, hit, report, source): string[] {
  const reason = whole.replace(/, which counts for less.*/, "");
  const spans = reportSpans.map(({ start, end }) => report.slice(start, end)).join("\n");
  const code = lines.map((line) => source[line - 1]).join("\n");
  const faults = lines.some((line) => line < 1 || line > source.length) ? ["a line is not in the file"] : [];
  const demand = (isTrue, fault) => isTrue || faults.push(fault);
  const hasTerm = (text, word) => termsOf(text).includes(termsOf(word).at(-1));
  const hasWords = (text, quoted) => wordsOf(quoted).every((word) => wordsOf(text).includes(word));
  const name = /(?:^|\s)(?:calls|uses) ([^\s,]+)(?:, which| from)|names (\S+), which it declares/.exec(reason);

  if (["words", "context", "name-words"].includes(signal)) {
    for (const word of quotedIn(reason.replace(/^.* shares "|^the name .* has "/, '"'))) {
      demand(!NEVER_QUOTED.test(word), `${word} is filler`);
      demand(spans.includes(word), `${word} is not at the spans`);
      // A method's name holds its class's, which stands on another line.
      demand(
        hasTerm(signal === "name-words" ? `${code} ${hit.path} ${source.join("\n")}` : code, word),
        `${word} is not at the lines`,
      );
    }
  } else if (signal === "phrase" && reason.includes('"')) {
    const quoted = reason.slice(reason.indexOf('"')).replace(/\S*….*?"$/, "");
    demand(hasWords(spans, quoted), "the text is not at the spans");
    demand(hasWords(code, quoted), "the text is not at the lines");
  } else if (signal === "message" && reason.includes('"')) {
    const key = /whose key (.*) it uses/.exec(reason)?.[1].replace("…", "");
    const printed = wordsOf(spans).filter((word) => wordsOf(code).includes(word));
    demand(key ? code.includes(key) : printed.length > 0, "the message is not at the lines");
  } else if (name && ["mention", "flag", "call"].includes(signal)) {
    const own = (name[1] ?? name[2]).split(".").at(-1);
    demand(code.includes(own), `${own} is not at the lines`);
    demand(reportSpans.length > 0 || reason.includes("shares many of"), "it gives no span");
  } else if (/, as "/.test(reason)) {
    const quoted = /, as "(.*)"$/.exec(reason)?.[1] ?? "";
    demand(hasWords(spans, quoted), `${quoted} is not at the spans`);
    const named = /names (\S+), as/.exec(reason)?.[1];
    const own = (named === "it" ? hit.name : named)?.split(".").at(-1);
    if (own) demand(code.includes(own), `${own} is not at the lines`);
  }
  return faults.map((fault) => `${hit.path}: ${signal}: ${whole}: ${fault}`);
}
