import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Language, Parser, Query } from "web-tree-sitter";
import { WherefixError } from "../base/errors.ts";
import { remember } from "../base/memo.ts";
import { compileUnoptimized } from "../base/v8-flags.ts";

export interface Grammar {
  readonly parser: Parser;
  /** The tag query of a language that has no table of readers. */
  readonly tags: Query | undefined;
}

let runtime: Promise<void> | undefined;
const grammars = new Map<string, Promise<Grammar>>();

const read = (file: string) => readFileSync(createRequire(import.meta.url).resolve(`#grammars/${file}`));

async function load(name: string, hasTags: boolean): Promise<Grammar> {
  try {
    runtime ??= Parser.init();
    await runtime;
    // A lexer is one huge function. Node 24 would take 3 GB to optimize Swift's, and run it no faster.
    const language = Language.loadSync(compileUnoptimized(read(`${name}.wasm`)));
    const tags = hasTags ? new Query(language, read(`${name}.scm`).toString()) : undefined;
    return { parser: new Parser().setLanguage(language), tags };
  } catch (cause) {
    grammars.delete(name);
    throw new WherefixError("internal", `Cannot load the ${name} grammar. Install wherefix again.`, { cause });
  }
}

/** A parser that has crashed is in no state to go on, so the next file gets a new one. */
export function discardGrammar(name: string): void {
  grammars.delete(name);
}

/** Loads `grammars/NAME.wasm`, and with `hasTags` also `grammars/NAME.scm`, when first asked. */
export function grammarOf(name: string, hasTags = false): Promise<Grammar> {
  return remember(grammars, name, () => load(name, hasTags));
}
