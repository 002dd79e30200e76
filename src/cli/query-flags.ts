import { type Command, InvalidArgumentError, Option } from "commander";
import type { Source } from "../localize/source.ts";
import { CODE_KEYWORDS, IQLOC_DEFAULTS, type IqlocSettings, PAIR_TEXTS } from "../options/iqloc.ts";
import { DEFAULT_LLM_CONTEXT, DEFAULT_LLM_TIMEOUT, llmOptions, RERANKERS } from "../options/llm.ts";
import { PIPELINES, POOLINGS, PRECISIONS, queryOptions, type Settings } from "../options/options.ts";
import type { RunSettings } from "../options/runs.ts";
import { settingsOf } from "../pipelines/settings.ts";
import { GROUPS, optionIn } from "./help.ts";

/** Parses the value of a flag that counts something. */
export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 up.");
  return Number(text);
}

export function fraction(text: string): number {
  if (!/^(0|0?\.\d+|1(\.0+)?)$/.test(text)) throw new InvalidArgumentError("Give a number from 0 to 1, like 0.5.");
  return Number(text);
}

const repeatable = (value: string, earlier: string[] = []) => [...earlier, value];

const forEncoder = optionIn(GROUPS.encoder);
const forLlm = optionIn(GROUPS.llm);
const rarely = optionIn(GROUPS.rare);

function forIqloc(flags: string, help: string): Option {
  const option = optionIn(GROUPS.iqloc)(flags, help);
  if (option.required)
    option.description += ` (default: ${IQLOC_DEFAULTS[option.attributeName() as keyof IqlocSettings]})`;
  return option;
}

const defaults = queryOptions.parse({});

/** One flag for each option of a query, in the order of the help. */
const FLAGS: Record<Exclude<keyof Settings, keyof RunSettings> | "repo", () => Option> = {
  repo: () => new Option("--repo <dir>", "a checkout, plain folder or git URL (default: here)"),
  rev: () => new Option("--rev <rev>", "read this commit instead of the working tree"),
  top: () => new Option("--top <n>", "length of each list").argParser(positiveInteger).default(defaults.top),
  pipeline: () => new Option("--pipeline <name>", "how to rank; fast by default").choices(PIPELINES),
  tests: () => new Option("--tests", "let test code into the main lists"),
  history: () => rarely("--no-history", "use no evidence from past commits"),
  include: () => new Option("--include <glob>", "rank only matching paths (repeatable)").argParser(repeatable),
  exclude: () => new Option("--exclude <glob>", "leave out matching paths (repeatable)").argParser(repeatable),
  snippets: () => rarely("--snippets", "add each hit's code to the JSON"),
  reasons: () => rarely("--no-reasons", "leave each hit's evidence empty, which is quicker for long lists"),
  ranker: () => rarely("--ranker <file>", "use this trained ranker, and the pipeline that it is for"),
  encoder: () =>
    forEncoder("--encoder <model>", "a hub name, a folder, or a model at --encoder-url (default: the bundled one)"),
  encoderUrl: () => forEncoder("--encoder-url <url>", "send code to this OpenAI-compatible embeddings endpoint"),
  encoderLength: () => forEncoder("--encoder-length <n>", "tokens read of each text").argParser(positiveInteger),
  encoderPrecision: () => forEncoder("--encoder-precision <type>", "which weights to load").choices(PRECISIONS),
  pooling: () => forEncoder("--pooling <mode>", "in place of the model's own").choices(POOLINGS),
  queryPrefix: () => forEncoder("--query-prefix <text>", "put before the report, in place of the model's own"),
  documentPrefix: () => forEncoder("--document-prefix <text>", "put before each function, likewise"),
  candidates: () => forIqloc("--candidates <n>", "files kept from the first search").argParser(positiveInteger),
  crossEncoder: () => forIqloc("--cross-encoder <model>", "a hub name or a folder"),
  pairs: () => forIqloc("--pairs <n>", "functions that the cross-encoder reads").argParser(positiveInteger),
  pairText: () => forIqloc("--pair-text <form>", "what it reads of them and of the report").choices(PAIR_TEXTS),
  threshold: () => forIqloc("--threshold <p>", "the score from which a function is relevant").argParser(fraction),
  dropIrrelevant: () => forIqloc("--drop-irrelevant", "leave out the files without a relevant function"),
  keywordModel: () => forIqloc("--keyword-model <model>", "a BERT or T5 encoder, by hub name or folder"),
  keywords: () => forIqloc("--keywords <n>", "keywords of the report, and of the code").argParser(positiveInteger),
  codeKeywords: () => forIqloc("--code-keywords <rule>", "which of the code's to take").choices(CODE_KEYWORDS),
  keywordShare: () => forIqloc("--keyword-share <p>", "the second search's share of the score").argParser(fraction),
  llm: () => forLlm("--llm <model>", "send the report and code to PROVIDER/MODEL, or to claude, codex or gemini"),
  llmUrl: () => forLlm("--llm-url <url>", "or to this OpenAI-compatible chat endpoint"),
  llmModel: () => forLlm("--llm-model <name>", "the model to ask there; a key is read from WHEREFIX_LLM_KEY"),
  rerank: () =>
    forLlm("--rerank <method>", "default: ask with --llm, else outline; sliding is SweRank's").choices(RERANKERS),
  llmContext: () =>
    forLlm("--llm-context <n>", `the model's context in tokens (default: ${DEFAULT_LLM_CONTEXT})`).argParser(
      positiveInteger,
    ),
  llmTimeout: () =>
    forLlm("--llm-timeout <seconds>", `wait for each reply (default and most: ${DEFAULT_LLM_TIMEOUT})`).argParser(
      positiveInteger,
    ),
};

export type QueryFlagName = keyof typeof FLAGS;

/** What commander makes of those flags. */
export type QueryFlags = Partial<Settings> & Source;

export const LLM_FLAGS = Object.keys(llmOptions.shape) as QueryFlagName[];

const ALL = Object.keys(FLAGS) as QueryFlagName[];

/** Gives `command` the flags of a query: all of them, `only` some, or all `except` some. */
export function addQueryFlags(
  command: Command,
  { only = ALL, except = [] }: { only?: readonly QueryFlagName[]; except?: readonly QueryFlagName[] } = {},
): Command {
  for (const name of only) if (!except.includes(name)) command.addOption(FLAGS[name]());
  return command;
}

/** The validated options of a query among a command's flags. `repo` and the command's own flags are left behind. */
export function querySettings(flags: QueryFlags): Settings {
  const given = Object.entries(flags).filter(([name]) => Object.hasOwn(queryOptions.shape, name));
  return settingsOf(Object.fromEntries(given));
}
