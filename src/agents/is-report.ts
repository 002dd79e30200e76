// Most prompts to a coding agent are chores, questions and replies. Context helps only with the others.
import { readReport } from "../report/read.ts";
import { tellingWords } from "../text/terms.ts";

/** Of a long prompt, this many characters are read at each end. */
const READ_CHARACTERS = 3000;
/** From this length on, a text that is no chore is taken for a pasted issue. */
const ISSUE_CHARACTERS = 300;
/** How many words of its own a prompt needs. "Still failing" has none that could be searched for. */
const LEAST_TOPICS = { withSymptom: 2, request: 3, statement: 4 };

const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;

const COURTESY = new RegExp(
  `^(?:${anyOf(`please now ok okay and then also next just hey hi so great thanks first let'?s can_you could_you would_you
    i_want_you_to i_need_you_to go_ahead_and`)}[ ,.!]+){0,4}`,
);

/** Work that changes no behaviour, or no code of the project. */
const CHORE = new RegExp(
  `^${anyOf(`commit push pull rebase merge squash cherry-pick stash stage tag revert undo git run rerun build install upgrade
    bump pin deploy release publish start restart stop kill set_up open show list find grep search read explain describe
    summari[sz]e walk give tell teach help compare review audit check verify make_(?:sure|a|an|it|this|them) plan draft write
    generate create scaffold draw brainstorm translate convert rename refactor simplify extract move split format lint clean
    document remember save keep use skip ignore don'?t do_the_same`)}\\b(?!:)`,
);
/** The first word is then a noun: "Search returns nothing". */
const STATEMENT = new RegExp(
  `^\\S+ (?!${anyOf("the a an my our this that these me it all if whether what how why which where")} )(?:\\S+ ){0,2}` +
    `${anyOf(`is are fails? crashes hangs returns shows does \\w+n'?t drops loses ignores throws raises panics segfaults
      freezes overwrites corrupts`)}\\b`,
);
const PAPERWORK = new RegExp(
  `^${anyOf("add update fix remove delete improve make")}(?: \\S+){0,4} ${anyOf(`tests? docs? docstrings? documentation
    comments? readme changelog licen[cs]e typos? imports? hints names \\S+\\.md \\S*ignore branch dependenc(?:y|ies) project`)}\\b`,
);
/** Any other "why" asks for a fault's cause. */
const QUESTION = new RegExp(
  `^${anyOf("what what's how where which who when_(?:was|did) is are does do did should can_i why_\\w+_(?:we|i)")}\\b`,
);
/** A statement about the user, or an order, which has its object second. */
const NOT_ABOUT_CODE =
  /^(?:i|i'\w+|we|we'\w+|our|my|here|here's|be)\b|^\S+ (?:the|a|an|this|that|these|it|me|all|every\w*|for|to|at|with|up)\b/;
const ABOUT_THE_AGENT = /\byou(?:'ve|'re| just)? (?:\w+ed|broke|forgot|made|wrote|left|did)\b|\bdid you\b|\byour\b/;

const SYMPTOM = new RegExp(
  `\\b${anyOf(`bugs? \\w*errors? \\w*exceptions? crash\\w* fail\\w* broke\\w* breaks? wrong\\w* incorrect\\w* invalid unexpected\\w*
    regress\\w* hangs? freez\\w* frozen stuck leak\\w* slow\\w* deadlock\\w* race segfault\\w* panic\\w* overflow\\w* corrupt\\w*
    missing lost loses? drops? ignor\\w* skip\\w* omit\\w* reject\\w* duplicat\\w* twice flicker\\w* throws? raises? times?_out
    \\w+n'?t cannot unable never no_longer (?:does|is|are|do)_not nothing instead_of should expected but keeps? stays? resets?
    silently by_mistake whenever since after_upgrading fix investigate debug why [45]\\d\\d fehler erreur fall[ao] erro`)}\\b` +
    "|ошибк|错误|报错|崩溃|失败|エラー|오류",
);
const REQUEST = new RegExp(
  `^${anyOf("add implement support allow let make change enable expose handle prevent can_we")}\\b` +
    `|\\b${anyOf("feature_request would_be_(?:nice|great|useful|helpful) we_need needs?_to_support i'?d_like")}\\b`,
);
/** Words that a reply to the agent's last turn consists of. */
const SMALL_TALK = new Set(
  "again same before still now just try work working works yet one other way right fine good sure all any more".split(
    " ",
  ),
);

/** Whether a prompt describes a fault or asks for a change of behaviour. */
export function isReport(prompt: string): boolean {
  const whole = prompt.trim();
  const isLong = whole.length > 2 * READ_CHARACTERS;
  const text = isLong ? `${whole.slice(0, READ_CHARACTERS)}\n${whole.slice(-READ_CHARACTERS)}` : whole;
  if (text === "") return false;
  const { traces, failures } = readReport(text);
  if (traces.length > 0 || failures.length > 0) return true;

  const lower = text.toLowerCase().replaceAll("’", "'");
  const opening = lower.replace(COURTESY, "");
  const isOtherWork =
    (CHORE.test(opening) && !STATEMENT.test(opening)) || PAPERWORK.test(opening) || QUESTION.test(opening);
  const hasSymptom = SYMPTOM.test(lower);
  // An issue's title may start like a chore or a question.
  if (text.length >= ISSUE_CHARACTERS && (!isOtherWork || (hasSymptom && text.includes("\n")))) return true;
  if (isOtherWork || ABOUT_THE_AGENT.test(lower)) return false;
  const words = tellingWords(opening.replace(/\w+n't/g, ""));
  const topics = words.filter((word) => !SMALL_TALK.has(word) && !SYMPTOM.test(word)).length;
  if (hasSymptom) return topics >= LEAST_TOPICS.withSymptom;
  if (REQUEST.test(opening)) return topics >= LEAST_TOPICS.request;
  // Many a fault is told as a plain fact: "Thumbnails appear sideways after an upload".
  return topics >= LEAST_TOPICS.statement && /^[`"'\w]/.test(opening) && !NOT_ABOUT_CODE.test(opening);
}
