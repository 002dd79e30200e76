import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { styleText } from "node:util";
import { type PathContext, shownPath } from "./location.ts";

/** What the place that shows the text can do. */
export interface ScreenTraits {
  readonly color: boolean;
  readonly hyperlinks: boolean;
  readonly checkout?: PathContext;
}

export type Style = Parameters<typeof styleText>[0];

/** Colours and links text that is already printable. It has no width, like a pipe or a file; a `Window` has one. */
export class Screen {
  readonly #traits: ScreenTraits;

  constructor(traits: ScreenTraits) {
    this.#traits = traits;
  }

  paint(style: Style, text: string): string {
    return this.#traits.color ? styleText(style, text, { validateStream: false }) : text;
  }

  /** `path:line`, which is never cut or broken, so that terminals and editors can follow it. */
  location(path: string, line?: number): string {
    const { checkout, hyperlinks } = this.#traits;
    const text = this.paint("cyan", shownPath(path, checkout) + (line === undefined ? "" : `:${line}`));
    if (!hyperlinks || !checkout) return text;
    return `\x1b]8;;${pathToFileURL(join(checkout.root, path))}\x07${text}\x1b]8;;\x07`;
  }

  fits(_text: string): boolean {
    return true;
  }

  /** `text` in lines that fit after `indent` columns. */
  wrap(text: string, _indent: number): string[] {
    return [text];
  }

  /** As much of `text` as fits after `indent` columns. */
  cut(text: string, _indent: number): string {
    return text;
  }
}
