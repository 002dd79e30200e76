const FIX_WORD = /\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|bugs?|crash(?:es)?|regression|panic)\b/i;

/** What a project keeps beside its program. */
const UPKEEP = "(?:(?:unit|doc)?tests?|tst|docs?|documentation|comments?|ci|build|formatting|typing|whitespace)";
const QUALIFIER = "(?:the|some|a|few|more|minor|small|failing|flaky|broken|unit|integration|e2e)";

/** Subjects of changes that nobody would report as a fault of the program. */
const CHORES = [
  /^(?:revert|merge|bump|release)\b|^(?:docs?|tests?|ci|build|chore|style)[(:]/i,
  /\b(?:typos?|spelling|docstrings?|readme|changelog|review|nits?|merge conflicts?|resolving conflicts)\b/i,
  /\b(?:lint(?:s|er|ing)?|clippy|rustfmt|mypy|flake8|eslint)\b/i,
  // "Fix the flaky tests".
  new RegExp(String.raw`\bfix(?:e[sd]|ing)?:? (?:${QUALIFIER} ){0,4}${UPKEEP}\b`, "i"),
  // "fix(docs): ..." and "[docs] ...".
  /^(?:fix\(|\[)?(?:tests?|tst|docs?|ci|build|deps)[)\]:]/i,
  // "Small docs fixes", but not "Add a test, fixes #12".
  new RegExp(String.raw`\b${UPKEEP}(?:-related)? (?:and \w+ )?(?:bug ?)?fix(?:es|ups?)?\b(?!:? #)`, "i"),
  // "Fix a link in the docs".
  /\b(?:in|to) (?:the )?(?:tests|docs|documentation|comments)\W*(?:#\d+\W*)?$/i,
];

/** GitHub's closing keywords. */
const CLOSING = String.raw`\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? {1,3}`;
const CLOSES = new RegExp(String.raw`${CLOSING}#(\d{1,9})\b`, "i");
const REPOSITORY = String.raw`([\w-]{1,100}/[\w.-]{1,100})`;
const CLOSES_ANYWHERE = new RegExp(
  String.raw`${CLOSING}(?:${REPOSITORY}?#|https?://[^\s/]{1,200}/${REPOSITORY}/issues/)(\d{1,9})\b`,
  "gi",
);

/** What tools add: trailers, the note of a cherry-pick, and the number of the pull request. */
const BOILERPLATE = /^(?:[a-z-]{1,40}-(?:by|id|on):.*|\(cherry picked from .*)$|\(#\d{1,9}\)$/gim;

/** "Fix bug" and "fixes #12" describe nothing. */
const MIN_WORDS = 3;
let segmenter: Intl.Segmenter | undefined;

/** The number of the first issue that a commit's message closes. */
export function closedIssue(message: string): number | undefined {
  const number = CLOSES.exec(message)?.[1];
  return number === undefined ? undefined : Number(number);
}

/** The issues of the repository `name` that a text closes: by `#12`, `owner/name#12` or their address. */
export function closedIssues(text: string, name: string): number[] {
  const numbers = [...text.matchAll(CLOSES_ANYWHERE)].flatMap(([, short, linked, number]) =>
    (short ?? linked ?? name).toLowerCase() === name.toLowerCase() ? Number(number) : [],
  );
  return [...new Set(numbers)];
}

/** A commit's message as a report, if it says that the commit mends a fault and says which. */
export function fixReport(message: string): string | undefined {
  const subject = message.split("\n", 1)[0]!;
  if (CHORES.some((chore) => chore.test(subject))) return undefined;
  if (!FIX_WORD.test(subject) && !CLOSES.test(message)) return undefined;
  const report = message.replace(BOILERPLATE, "").trim();
  return describesSomething(report) ? report : undefined;
}

export function describesSomething(report: string): boolean {
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  let words = 0;
  for (const { segment } of segmenter.segment(report.slice(0, 500))) {
    if (/\p{L}/u.test(segment) && ++words >= MIN_WORDS) return true;
  }
  return false;
}
