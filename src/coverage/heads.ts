import { isCode } from "../code/code-line.ts";
import { isPlace, isStretch, type Unit } from "../code/outline.ts";
import { lastName } from "../text/names.ts";

/** The lines at which tools place a function: at a decorator, at its name, or at its body's first line. */
export interface Head {
  /** Among the file's units. */
  readonly position: number;
  /** Tools write it with its class or without. */
  readonly names: readonly string[];
  readonly start: number;
  readonly named: number;
  readonly body: number;
}

const ANNOTATION = /^\s*@/;
const OPENS_BODY = /[:{]\s*(?:#.*|\/\/.*)?$/;

export function headsOf(units: readonly Unit[], source: readonly string[]): Head[] {
  return units.flatMap((unit, position) => {
    if (!isPlace(unit) || isStretch(unit)) return [];
    const first = (from: number, fits: (text: string) => boolean) => {
      for (let line = from; line <= unit.endLine; line++) if (fits(source[line - 1] ?? "")) return line;
      return from;
    };
    const name = lastName(unit.name);
    const named = first(unit.startLine, (text) => text.includes(name) && !ANNOTATION.test(text));
    const body = first(first(named, (text) => OPENS_BODY.test(text)) + 1, isCode);
    return { position, names: [name, unit.name], start: unit.startLine, named, body };
  });
}
