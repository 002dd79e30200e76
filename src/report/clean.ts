// Undoes what terminals, CI services, mail programs and trackers do to a report on its way.
import { anyOf, Rewrite } from "./rewrite.ts";
import { unwrapGoEvents } from "./runs/go-events.ts";

const ESCAPES =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: terminal escapes are what it removes
  /[\x1b\u241b](?:\[[0-?]{0,64}[ -/]?[@-~]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|[()][A-Z0-9]|[=>78])?|(?:\ufffd|\^\[|\\u001b|\\x1b|\\033)\[[\d;]{0,32}[mK]|[\0-\x08\x0e-\x1a\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]+/g;

const LOOKALIKES =
  /[\u00a0\u2007\u202f\u3000\u2018-\u201f\u2028\u2029\uff08\uff09\uff10-\uff1a\uff21-\uff3a\uff3f\uff41-\uff5a]/g;
const DECOMPOSED = /.[\u0300-\u036f\u3099\u309a]{1,4}/g;
/** Autocorrection makes one dash of a flag's two. */
const FLAG_DASH = /[–—](?<!\S.)(?=[a-z]{1,20}-[a-z])/g;
/** A name as Markdown escapes it. A Windows path has further backslashes, or an extension. */
const ESCAPED_NAME = /(?<![\w.\\:/])[\w.]{0,80}(?:\\_[\w.]{0,80}){1,12}(?![\w.\\])(?<!\.[a-z]{1,4})/g;

function plain(character: string): string {
  if ("\u2018\u2019\u201a\u201b".includes(character)) return "'";
  if ("\u201c\u201d\u201e\u201f".includes(character)) return '"';
  return "\u2028\u2029".includes(character) ? "\n" : character.normalize("NFKC");
}

/** One level. `>>>` is a prompt, and a lone `>` before indented text is pytest's pointer. */
const QUOTE_MARK = /^>(?!>> )(?:$|(?=>)| (?=\S|$|.*\n>)|(?<=^>.*\n>) )/gm;
const MAX_QUOTE_DEPTH = 4;

const PREFIXES = anyOf([
  /(?:[^\t\n]{1,80}\t[^\t\n]{1,120}\t)?\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|\+00:00)(?: \d\d[OE]\+?| \w+\[[\w.]+\]:| std(?:out|err) [FP])?(?: |$)/, // GitHub, GitLab, Heroku, Kubernetes
  /\[(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?Z?\](?: |$)|\d\d:\d\d:\d\d(?: {1,2}|$)/, // Jenkins, TeamCity
  /(?:\d{4}-)?\d\d-\d\d [\d:.]{12}(?: +\d+ +\d+ [VDIWEF] | [\d-]+\/\S+ [VDIWEF]\/| [VDIWEF]\/)[^:\n]{1,40}: ?|[VDIWEF]\/[\w.]{1,40}(?: *\( *\d+\))?: ?/, // logcat
  /[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d \S+ [\w.-]+\[\d+\]: ?/, // syslog
  /[a-z][\w.-]{0,60}[-_]\d{1,2} {1,40}\|(?: |$)(?!.*\|$)|#\d{1,3} \d+\.\d+ /, // docker compose and build
  /[ \t]{0,12}\[(?:junit|java|javac|exec|testng)\] /, // Ant
  /\[(?:ERROR|WARNING|INFO|error|info)\] (?=[ \t]*(?:at |Caused by|\.\.\. \d))/, // Maven, sbt
]);
const PREFIX = new RegExp(`^(?:${PREFIXES.source})`, "gm");
/** A compose service with a name of its own is told from a table by standing on neighbouring lines. */
const SERVICE = /^([a-z][\w.-]{1,40} {1,40}\|)(?:(?=.*\n\1)|(?<=^\1.*\n\1))(?: |$)/gm;
/** Whatever stands before an indented frame of Python, the JVM, V8 or Go. */
const BEFORE_FRAME = /^(\S.{1,160}?\S) (?= {2}File "|(?: {4}|\t)at \S|\t\S{1,300}\.go:\d)/gm;
const MAX_PREFIXES_TRIED = 8;
const CI_COMMAND = /^##\[\w+\]|^::(?:end)?group::|section_(?:start|end):\d+:\S*/gm;

const ESCAPED_FRAME = /\\n(?:\\t| {1,8})(?:at |File \\?"|from |\/\S{1,300}\.go:)|\\n#0 /;

/** Spaces that stand where a tracker's export dropped a trace's line ends. */
const LOST_LINE_END =
  /[ \t](?=at [\w$./<>]{3,300} ?\((?:[\w$]+\.\w+(?::\d+)?|Native Method|Unknown Source)\)|Caused by: [\w$]+\.|File "[^"\n]{1,300}", line \d|at [\w$.<> ]{1,100} \(\S{1,300}:\d+:\d+\))(?<=[^\s|][ \t]{1,16})|(?<=\))(?=at [\w$]+\.[\w$.]+\()/g;
const WRAPPED_FRAME =
  /File\s+"[^"]{1,300}",\s+line\s+\d+,\s+in\s+|^[ \t]*at ?\n(?=[\w$./<>]+\()|^[ \t]*at [\w$.<> ]{1,100}\n(?=\(\S+:\d+\))/gm;
const BLOCK_TAG = /\{(?:code|noformat)(?::[^}\n]{0,200})?\}|\[(?:code(?:=\w{1,20})?|\/code)\](?![(:])/.source;
const BESIDE_BLOCK_TAG = new RegExp(
  `(?=${BLOCK_TAG})(?<=[^\\n\`{$])|(?<=[}\\]])(?<=(?<![\`{$])(?:${BLOCK_TAG}))(?=.)`,
  "g",
);

export function clean(raw: string): Rewrite {
  const report = new Rewrite(raw);
  report.replace(ESCAPES, "");
  report.replace(/\r\r?(?=\n)/g, "");
  report.replace(/\r/g, "\n");
  if (/#012(?:#011| {2})/.test(report.text)) report.replace(/#01[12]/g, ([code]) => (code === "#012" ? "\n" : "\t"));
  report.replace(LOOKALIKES, ([character]) => plain(character));
  report.replace(DECOMPOSED, ([letter]) => letter.normalize());
  report.replace(FLAG_DASH, "--");
  if (report.text.includes("\\_")) report.replace(ESCAPED_NAME, ([name]) => name.replaceAll("\\", ""));
  for (let depth = 0; depth < MAX_QUOTE_DEPTH && report.replace(QUOTE_MARK, ""); depth++);
  report.replace(PREFIX, "");
  unwrapGoEvents(report);
  if (report.text.includes(" |")) report.replace(SERVICE, "");
  removeTracePrefixes(report);
  report.replace(CI_COMMAND, ([command]) => (command === "##[error]" ? "Error: " : ""));
  if (ESCAPED_FRAME.test(report.text)) unescapeTraces(report);
  if (/\{(?:code|noformat)|\[\/code\]/.test(report.text)) report.replace(BESIDE_BLOCK_TAG, "\n");
  report.replace(WRAPPED_FRAME, ([frame]) => frame.replaceAll("\n", " "));
  report.replace(LOST_LINE_END, "\n");
  return report;
}

/** Any logger's or task runner's prefix shows itself by standing, numbers aside, before a frame and a line next to it. */
function removeTracePrefixes(report: Rewrite): void {
  const shapes = new Set<string>();
  for (const [, prefix = ""] of report.text.matchAll(BEFORE_FRAME)) {
    shapes.add(prefix.replace(/[^\w\s]/g, "\\$&").replace(/\d+/g, "\\d{1,20}"));
    if (shapes.size === MAX_PREFIXES_TRIED) break;
  }
  for (const shape of shapes) {
    const isRepeated = new RegExp(`^${shape} .*\n${shape} `, "m").test(report.text);
    if (isRepeated) report.replace(new RegExp(`^${shape}(?: |$)`, "gm"), "");
  }
}

const UNESCAPED: Record<string, string> = { "\\n": "\n", "\\r\\n": "\n", "\\t": "\t", '"': "\n" };

/** Unfolds the lines of a structured log that hold a trace in a JSON string; other lines keep their backslashes. */
function unescapeTraces(report: Rewrite): void {
  const { text } = report;
  let [lineEnd, holdsTrace] = [-1, false];
  report.replace(/\\(?:r\\n|[nt"\\/])|"(?=[,}])/g, ({ 0: found, index }) => {
    if (index > lineEnd) {
      const next = text.indexOf("\n", index);
      lineEnd = next < 0 ? text.length : next;
      holdsTrace = ESCAPED_FRAME.test(text.slice(index, lineEnd));
    }
    return holdsTrace ? (UNESCAPED[found] ?? found.slice(1)) : found;
  });
}
