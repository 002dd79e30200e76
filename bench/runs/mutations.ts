// Small faults in real code. Half are slips in lines that a recent commit wrote, so that they hide inside its edits.

import { grammarOf } from "../../src/code/grammars.ts";
import { languageOf } from "../../src/code/languages.ts";
import { isFunction } from "../../src/code/outline.ts";
import { outlineOf } from "../../src/code/parse.ts";
import { draws, type Random, seeded, shuffled } from "../../src/lab/dataset/random.ts";
import type { Clone } from "./clone.ts";
import type { Project } from "./projects.ts";
import type { Break } from "./stored.ts";

const MUTATIONS_PER_COMMIT = 10;

const OPPOSITES = "== !=, === !==, < <=, > >=, && ||, and or, + -, += -=, true false, True False".split(", ");
const SWAPS = new Map(
  OPPOSITES.map((pair) => pair.split(" ") as [string, string]).flatMap(([a, b]) => [[a, b] as const, [b, a] as const]),
);
const NUMBERS = ["integer", "number", "int_literal"];
const STRINGS = ["string_content", "string_fragment", "interpreted_string_literal_content"];
const NEGATIONS = ["not", "!"];
const CALL_STATEMENT = /^[\w.]+\(.*\);?$/;

interface Mutation {
  readonly line: number;
  readonly text: string;
}

/** Every way to change one token of a function, or to drop one call. */
async function mutationsOf(path: string, source: string): Promise<Mutation[]> {
  const language = languageOf(path)!;
  const functions = (await outlineOf(source, language)).units.filter(isFunction);
  const tree = (await grammarOf(language)).parser.parse(source)!;
  const types = [...SWAPS.keys(), ...NUMBERS, ...STRINGS, ...NEGATIONS, "expression_statement"];
  const mutations = tree.rootNode.descendantsOfType(types).flatMap((node) => {
    const { type, text, startIndex, endIndex, startPosition } = node;
    const line = startPosition.row + 1;
    if (!functions.some(({ startLine, endLine }) => startLine < line && line <= endLine)) return [];
    let replacement = SWAPS.get(text);
    if (NUMBERS.includes(type) && /^\d+$/.test(text)) replacement = String(Number(text) + 1);
    if (STRINGS.includes(type)) replacement = /^[\w-]{2,20}$/.test(text) ? text.slice(0, -1) : undefined;
    if (NEGATIONS.includes(type)) replacement = "";
    if (type === "expression_statement" && CALL_STATEMENT.test(text)) replacement = language === "python" ? "pass" : "";
    if (replacement === undefined) return [];
    return { line, text: source.slice(0, startIndex) + replacement + source.slice(endIndex) };
  });
  tree.delete();
  return mutations;
}

async function* mutationsAt(project: Project, clone: Clone, commit: string, random: Random): AsyncGenerator<Break> {
  const paths = clone.paths(commit).filter((path) => project.sources.test(path) && !project.tests.test(path));
  const sites = [];
  for (const [path, source] of Object.entries(clone.read(commit, shuffled(paths, random).slice(0, 40)))) {
    const authors = clone.recentAuthors(commit, path);
    const mutations = await mutationsOf(path, source);
    sites.push(...mutations.map(({ line, text }, i) => ({ path, source, text, i, culprit: authors[line - 1] })));
  }
  const slips = sites.filter(({ culprit }) => culprit);
  for (let turn = 0; turn < MUTATIONS_PER_COMMIT; turn++) {
    for (const { path, source, text, i, culprit } of draws(turn % 2 ? slips : sites, 1, random)) {
      const id = `mutation-${commit.slice(0, 8)}-${paths.indexOf(path)}-${i}`;
      yield { id, kind: "mutation", commit, tests: {}, broken: { [path]: text }, mended: { [path]: source }, culprit };
    }
  }
}

export async function* mutations(project: Project, clone: Clone): AsyncGenerator<Break> {
  const random = seeded(project.name.length);
  for (const commit of shuffled(clone.breakable(project), random)) {
    yield* mutationsAt(project, clone, commit, random);
  }
}
