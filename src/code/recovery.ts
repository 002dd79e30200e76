// A grammar can lose many functions to one construct that it does not know, as the shell's does in much of zsh.
import type { Span } from "../text/span.ts";
import { Findings } from "./findings.ts";
import { readDefinitions } from "./formats/source.ts";

/** Tells a definition from a bare declaration. */
const BODY = /\{|=\s|\bend\b/;

/** For a file with syntax errors: adds the definitions that only its indentation shows, with their calls and strings. */
export function recoverDefinitions(found: Findings, code: string): void {
  const { lines } = found;
  const byLines = new Findings(code);
  for (const comment of found.comments) byLines.comments.push(comment);
  readDefinitions(byLines, { start: 0, end: code.length });

  const parsed = found.definitions.toSorted((a, b) => a.start - b.start);
  const indentOf = ({ start }: Span) => lines.indents[lines.lineAt(start)]!;
  const recovered = new Uint8Array(lines.count + 1);
  let next = 0;
  let lastFunction: Findings["definitions"][number] | undefined;
  for (const definition of byLines.definitions) {
    const { start, end, name } = definition;
    for (; next < parsed.length && lines.lineAt(parsed[next]!.start) <= lines.lineAt(start); next++) {
      const other = parsed[next]!;
      if (other.kind === "function" && other.start >= (lastFunction?.end ?? 0)) lastFunction = other;
    }
    const isKnown = (other: (typeof parsed)[number] | undefined) =>
      other !== undefined && other.name === name && other.start < end && start < other.end;
    if (isKnown(parsed[next - 1]) || isKnown(parsed[next]) || isKnown(lastFunction)) continue;
    if (!BODY.test(code.slice(start, end))) continue;
    if (lastFunction && start < lastFunction.end) {
      if (indentOf(definition) > indentOf(lastFunction) || start <= lastFunction.start) continue;
      // It ran on past its end.
      lastFunction.end = start;
    }
    found.definitions.push(definition);
    const { first, last } = lines.rangeOf(definition);
    if (definition.kind === "function") recovered.fill(1, first, last + 1);
  }
  for (const fact of byLines.facts) if (recovered[lines.lineAt(fact.at)]) found.facts.push(fact);
}
