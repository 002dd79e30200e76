// Uses of a name that are no calls: a function reads a constant, and a table lists the functions that handle its cases.
import { lastName } from "../text/names.ts";
import type { Findings } from "./findings.ts";
import type { Section } from "./sections.ts";

const CAPITALS = /[A-Z][A-Z\d_]{3,}/;
const ALL_CAPITALS = new RegExp(`^${CAPITALS.source}$`);
/** A string or a comment, which is passed over, or a dotted name that is a whole value. */
const VALUE =
  /"[^"\n]*"|'[^'\n]*'|(?:\/\/|# ).*|(?<=[:,=>&{([\n]\s{0,40})([A-Za-z_][\w.]{2,80})(?=\s{0,4}[,})\]\r\n])/g;
const NO_NAME = /^(?:true|false|null|nil|none|undefined|nullptr|string|number|boolean)$/i;
/** Keeps the pattern of a file's tables small. */
const MAX_TABLES = 50;

/** Notes each use of the file's tables, and of the constants in capitals that it declares or imports. */
export function readConstantUses(found: Findings, tables: readonly Section[]): void {
  const names = new Set(found.imports.map(({ local }) => local).filter((name) => ALL_CAPITALS.test(name)));
  for (const { kind, value } of found.facts) {
    if (kind === "defines" && ALL_CAPITALS.test(lastName(value))) names.add(lastName(value));
  }
  const others = tables.map(({ name }) => name).filter((name) => /^\w{4,}$/.test(name) && !names.has(name));
  if (names.size + others.length === 0) return;
  for (const name of others) names.add(name);
  const pattern = new RegExp(`\\b(?:${[CAPITALS.source, ...others.slice(0, MAX_TABLES)].join("|")})\\b`, "g");
  for (const use of found.source.matchAll(pattern)) if (names.has(use[0])) found.note("uses", use.index, use[0]);
}

/** The names that stand as values in a table's text, in the form of calls. */
export function namesInTable(text: string): string[] {
  return [...text.matchAll(VALUE)].flatMap(([, name]) =>
    name && !NO_NAME.test(name) ? name.split(".").slice(-2).join(".") : [],
  );
}
