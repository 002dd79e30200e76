// From a label that a report shows to its key, and on to the code or template that asks for it.
import { isCatalogue, isEnglishCatalogue, localeOf } from "../../code/resources/names.ts";
import type { Corpus } from "../../index/corpus.ts";
import { keyOf } from "../../index/keys.ts";
import type { ResourceSummary, Resources } from "../../index/resources.ts";
import { sourceLines } from "../../index/source-lines.ts";
import type { Report } from "../../report/report.ts";
import { fold, termsOf } from "../../text/terms.ts";
import { unitsQuoting } from "../phrase-keys.ts";
import { type ShownLabel, shownLabels } from "./shown-labels.ts";

const MAX_LABELS = 12;
const MAX_FILES_READ = 30;
/** A unit with more than this share of a long key's phrases is likely to have the key. */
const MOST_PHRASES = 0.5;
/** A label in more places than this, such as "Cancel", points nowhere. */
const MAX_USES = 12;

/** What a catalogue adds to the key that the code gives: the form for a number, or the field with the text. */
const KEY_ENDING = /[._](?:zero|one|two|few|many|other|plural|\d+)$|\.(?:message|defaultMessage|string)$/;
/** A key of one common word counts only on a line that translates something. */
const TRANSLATES =
  /(?<![\w])(?:\$?tc?|_{1,2}|tr|T)\s*[( ]["'`:]|\| ?t\b|trans|i18n|l10n|intl|locali[sz]|gettext|message|string[./s]|resource|lang/i;

export interface LabelUse {
  readonly label: ShownLabel;
  readonly unit: number;
  readonly line: number;
  /** The key as that line spells it. */
  readonly spelling: string;
}

/** One way in which code can give a key. */
interface Spelling {
  readonly pattern: RegExp;
  /** What the file's path or text must have too. */
  readonly namespace?: string;
  readonly needsTranslation: boolean;
}

const wordsOf = (key: string) => key.match(/[\p{L}\p{N}]+/gu) ?? [];

/** A sentence that stands as a string or in a template, where it may be broken over lines. */
function asSentence(sentence: string): Spelling {
  const words = sentence.match(/[\p{L}\p{N}_]+/gu) ?? [];
  return { pattern: new RegExp(`(?<=["'\`>}]\\W{0,4})${words.join("\\W+")}(?! ?\\w)`, "iu"), needsTranslation: false };
}

/** A key's steps, without the language that Rails puts first. With gettext the key is a sentence, and one step. */
function stepsOf({ key, catalogue }: ShownLabel): string[] {
  const steps = /\s/.test(key) ? [key] : key.replace(KEY_ENDING, "").split(".");
  const locale = localeOf(catalogue);
  return steps.length > 1 && steps[0]!.split(/[-_]/)[0] === locale ? steps.slice(1) : steps;
}

/** The surest first: the whole key, and then its endings in a file that has the step before as its namespace. */
function spellingsOf(steps: readonly string[]): Spelling[] {
  const words = wordsOf(steps.join("."));
  if (/\s/.test(steps[0]!)) return [asSentence(steps[0]!)];
  // Generated accessors change a key's case and separators: `menu.make_copy` becomes `Menu.makeCopy`.
  const isDistinct = words.length > 1 || /[a-z][A-Z]/.test(steps[0]!);
  const whole = new RegExp(`(?<![\\w-])${words.join("(?:[._:/-]|::)?")}(?![\\w-])`, isDistinct ? "i" : "");
  const endings = steps.slice(1).map((_, i) => ({
    pattern: new RegExp(`(?<=["'\`]\\.?)${wordsOf(steps.slice(i + 1).join(".")).join("[._-]")}(?=["'\`])`),
    namespace: steps[i]!.toLowerCase(),
    needsTranslation: true,
  }));
  return [{ pattern: whole, needsTranslation: !isDistinct }, ...endings];
}

/** The files with all terms of a key's last step, first those that have it as a string, then those with its other terms. */
function filesToRead(corpus: Corpus, steps: readonly string[]): number[] {
  const filesWith = (term: string) =>
    new Set(corpus.postings(keyOf("body", term)).documents.map((unit) => corpus.fileOf[unit]!));
  const holdersOf = (text: string) => [...new Set(termsOf(wordsOf(text).join(" ")))].map(filesWith);
  const needed = holdersOf(steps.at(-1)!);
  const all = holdersOf(steps.join("."));
  const key = steps.join(".");
  const quoting = [...unitsQuoting(corpus, key)].flatMap(([unit, share]) => (share > MOST_PHRASES ? unit : []));
  const spelling = new Set([...corpus.find("constant", fold(key)), ...quoting].map((unit) => corpus.fileOf[unit]!));
  const held = (file: number) => [spelling, ...all].filter((files) => files.has(file)).length;
  return [...(needed[0] ?? all[0] ?? [])]
    .filter((file) => needed.every((files) => files.has(file)))
    .filter((file) => corpus.listOf(file) === "files" && !isCatalogue(corpus.files[file]!.path))
    .sort((a, b) => held(b) - held(a) || a - b)
    .slice(0, MAX_FILES_READ);
}

function usesIn(corpus: Corpus, file: number, lines: readonly string[], spelling: Spelling) {
  const text = lines.join("\n");
  const { pattern, namespace, needsTranslation } = spelling;
  if (namespace && !`${corpus.files[file]!.path} ${text}`.toLowerCase().includes(namespace)) return [];
  const found = [...text.matchAll(new RegExp(pattern, `${pattern.flags}g`))].slice(0, MAX_USES + 1);
  return found.flatMap(({ 0: spelled, index }) => {
    const line = text.slice(0, index).split("\n").length;
    const unit = !needsTranslation || TRANSLATES.test(lines[line - 1]!) ? corpus.unitAt(file, line) : undefined;
    return unit === undefined ? [] : [{ unit, line, spelling: spelled.split("\n", 1)[0]! }];
  });
}

/** Tools that extract labels make up the keys, and leave the English text in the code. */
function englishText({ key, catalogue }: ShownLabel, summaries: readonly ResourceSummary[]): string[] {
  if (isEnglishCatalogue(catalogue)) return [];
  const wording = summaries.flatMap(({ labels = [] }) => labels.filter(([other]) => other === key))[0]?.[1];
  const [opening = ""] = wording?.split("\n") ?? [];
  return opening.includes(" ") ? [opening] : [];
}

async function usesOf(corpus: Corpus, steps: readonly string[]) {
  const files = steps.length > 0 ? filesToRead(corpus, steps) : [];
  const linesOf = await sourceLines(corpus, files);
  for (const spelling of files.length > 0 ? spellingsOf(steps) : []) {
    const uses = files.flatMap((file) => usesIn(corpus, file, linesOf.get(file)!, spelling));
    if (uses.length > 0) return uses;
  }
  return undefined;
}

/** The places that ask for the labels that a report shows. */
export async function labelUses(report: Report, corpus: Corpus, resources: Resources): Promise<LabelUse[]> {
  const summaries = await resources.summaries();
  const found: LabelUse[] = [];
  for (const label of (await shownLabels(report, corpus, resources)).slice(0, MAX_LABELS)) {
    const uses = (await usesOf(corpus, stepsOf(label))) ?? (await usesOf(corpus, englishText(label, summaries))) ?? [];
    if (uses.length <= MAX_USES) found.push(...uses.map((use) => ({ ...use, label })));
  }
  return found;
}
