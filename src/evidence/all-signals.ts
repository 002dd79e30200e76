import type { Signal } from "./signal.ts";
import { callWalk } from "./signals/call-walk.ts";
import { churn } from "./signals/churn.ts";
import { context } from "./signals/context.ts";
import { diagnosis } from "./signals/diagnosis.ts";
import { diffs } from "./signals/diffs.ts";
import { flags } from "./signals/flags.ts";
import { frames } from "./signals/frames.ts";
import { inheritance } from "./signals/inheritance.ts";
import { messages } from "./signals/messages.ts";
import { nameWords } from "./signals/name-words.ts";
import { names } from "./signals/names.ts";
import { packages } from "./signals/packages.ts";
import { paths } from "./signals/paths.ts";
import { phrases } from "./signals/phrases.ts";
import { shape } from "./signals/shape.ts";
import { similarCommits } from "./signals/similar-commits.ts";
import { similarTests } from "./signals/similar-tests.ts";
import { testHistory } from "./signals/test-history.ts";
import { words } from "./signals/words.ts";

/** Where several signals point at a unit, the earliest here is followed. */
export const SIGNALS: readonly Signal[] = [
  diffs,
  paths,
  frames,
  messages,
  words,
  context,
  nameWords,
  phrases,
  names,
  diagnosis,
  flags,
  packages,
  callWalk,
  inheritance,
  similarTests,
  testHistory,
  similarCommits,
  churn,
  shape,
];

/** The signals that are silent without history. */
export const HISTORY_SIGNALS = [testHistory.name, similarCommits.name, churn.name];

/** Signals whose worth is measured together. `related` is the ranker's second pass. */
export const SIGNAL_GROUPS: readonly (readonly string[])[] = [
  [context.name],
  [nameWords.name],
  [phrases.name, messages.name],
  [frames.name, paths.name, diffs.name],
  [names.name, diagnosis.name, flags.name, packages.name],
  [callWalk.name, inheritance.name],
  [similarTests.name],
  HISTORY_SIGNALS,
  [shape.name],
  ["related"],
];
