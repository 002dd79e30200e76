// Every rule here goes by the shape of a line, never by the section it is in: people put real content anywhere.
import { type Line, matches, punch, punchAll, runs } from "./lines.ts";
import { MARKUPS } from "./markup/blocks.ts";
import { anyOf } from "./rewrite.ts";

const DECORATION = anyOf(
  MARKUPS.map(({ decoration }) => decoration),
  "g",
);

const ROUTINE = anyOf([
  /^[-=_*~─━ ]{4,}$|^(?:<\/?(?:details|p|br)>)+$/,
  /^test \S+ \.\.\. (?:ok|ignored)$|^\S+(?: \(\S+\))? \.\.\. ok$|^\S+::\S+ (?:PASSED|SKIPPED|XFAIL)\b|^\S+\.py [.sxFE]+(?: +\[ *\d+%\])?$/,
  /^(?:[✓✔√] |PASS(?: |$)|--- (?:PASS|SKIP): |=== (?:RUN|PAUSE|CONT) |ok {1,2}\t|ok \d+ |\? +\t|\[ +(?:OK|RUN) +\])/,
  /^(?:Compiling|Downloaded|Downloading|Checking|Installing|Fresh) \S+ v\d|^Finished .* target\(s\)|^Running (?:unittests|tests\/)|^running \d+ tests?$|^test result: /,
  /^(?:Requirement already satisfied:|Using cached |Successfully installed |Installing collected packages|Collecting \S+(?: \(.*)?$|Downloading \S+(?: \(.*\))?$|go: downloading |npm (?:WARN|warn) deprecated|Get:\d+ http|(?:Unpacking|Setting up) \S+ \(|remote: (?:Count|Compress|Enumerat)ing)/,
  /^(?:\[INFO\] )?Download(?:ing|ed) from |^\[INFO\](?: -{3}.*)?$|^> Task \S+ (?:UP-TO-DATE|NO-SOURCE)$|^\[Pipeline\] |^Preparing (?:the "|environment$)/,
  /^platform \w+ -- Python|^(?:rootdir|cachedir|configfile|plugins): \S|^collected \d+ items?|^={3,} (?:test session starts|FAILURES|ERRORS|short test summary info|\d+ (?:failed|passed).*) =+$/,
  /^note: run with `RUST_BACKTRACE|^Node\.js v\d|^exit status \d+$|^==\d+==ABORTING|^Shadow byte|^[A-Z][\w ]{3,28}: +(?:f[1-9a-e]|c[abc]|ac|bb|00|01 02 .*)$/,
  /^(?:=>)?(?:0x)?[\da-f]{4,16}:?(?:[ [\]]{1,2}[\da-f]{2,8}\b){8}|^INSTALLED VERSIONS$|^Package +Version\b/,
]);

const VERSION_NUMBER = /(?:^|[\s:=@|(v"'`^~-])\d+\.\d+/;
const SETTING = /^(?:[-*+|] ?)?[*`]{0,2}[A-Za-z@][\w .()/@+-]{0,40}[*`]{0,2} ?(?::|==|\|)(?![:/])[^;{]{0,140}$/;
const PACKAGE = /^(?:[-*+|`├└│─┬ ]{1,12})?[\w@./-]+(?: +|@|==?)v?\d+\.\d\S*(?: +\S+){0,2}$/;
const PLATFORM =
  /^[-*+ `]*(?:[\w.-]+ ){0,2}(?:version|os|operating system|platform|python|node(?:\.?js)?|npm|browser|kernel|cpu|arch(?:itecture)?)[*`]{0,2} ?:[*\s]*(?:\S+ ?){0,6}$/i;
const NAMED_VERSION = /[A-Za-z]{2}.{0,40}\d\.\d/;
const CONFIGURATION = /^(?:ya?ml|toml|json|ini)$/;
const CONTENT = /[Ee]rror|Exception|Warning|\b(?:[Ee]xpected|[Aa]ctual|[Rr]esult)\b|\w\(\)|(?:\b[a-z]+ ){5}/;
const MIN_DUMP_LINES = 4;
/** A list of settings is a dump of the environment if so many of its lines give a version. */
const MIN_VERSIONS = 2;
const MIN_VERSION_SHARE = 1 / 8;

export const URL = /\b(?:https?|ftp):\/\/[^\s<>"'`|\])\u3000-\u9fff]+/g;
/** Documentation sites end their addresses with the name that they document. */
const DOCUMENTED_NAME = /(?<=#)\w+(?:\.\w+)+$|(?<=\/)\w+(?:\.\w+)+(?=\.html$)/;
const BLOB = /\b(?:0x[\da-fA-F]{8,}|[\da-f]{32,}|(?=[A-Za-z+/]{0,30}\d[A-Za-z+/]{0,30}\d)[A-Za-z\d+/]{80,}={0,2})/g;

/** Marks the routine lines of logs, and lists of versions. */
export function markNoise(lines: readonly Line[]): void {
  for (const line of lines) if (!line.kind && ROUTINE.test(line.text)) line.kind = "noise";
  const entries = new Set(lines.filter(isEntry));
  const together = (previous: Line, line: Line) => entries.has(previous) && entries.has(line) && !line.afterBlank;
  for (const run of runs(lines, together)) {
    if (!entries.has(run[0]!)) continue;
    const versions = run.filter(({ text }) => VERSION_NUMBER.test(text) && NAMED_VERSION.test(text));
    const named = run.some(({ text }) => PLATFORM.test(text)) || versions.some(({ text }) => /\d\.\d+\.\d/.test(text));
    const isDump = named && versions.length >= Math.max(MIN_VERSIONS, run.length * MIN_VERSION_SHARE);
    for (const line of run) {
      const inDump = isDump && (run.length >= MIN_DUMP_LINES || versions.includes(line));
      if (inDump || (!line.block && PLATFORM.test(line.text))) line.kind = "noise";
    }
  }
}

function isEntry({ kind, text, block }: Line): boolean {
  if (kind || CONFIGURATION.test(block?.language ?? "")) return false;
  return (PACKAGE.test(text) || SETTING.test(text)) && !CONTENT.test(text);
}

/** Marks addresses, hashes and tags within a line. */
export function punchNoise(line: Line): void {
  if (line.kind === "noise" || line.located) return;
  if (line.kind === "prose" || line.kind === "title") punchAll(line, DECORATION);
  for (const { 0: url, index } of line.text.includes("://") ? matches(line.text, URL) : []) {
    punch(line, index, index + (DOCUMENTED_NAME.exec(url)?.index ?? url.length));
  }
  punchAll(line, BLOB);
}
