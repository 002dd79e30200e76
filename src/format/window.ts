import measure from "fast-string-truncated-width";
import { wrapAnsi } from "fast-wrap-ansi";
import { Screen, type ScreenTraits } from "./screen.ts";

/** Text is never squeezed into fewer columns; in a narrower window the terminal wraps it. */
const MIN_COLUMNS = 12;

/** A screen with a width. It stands apart because its libraries load Unicode's tables, which a pipe should not wait for. */
export class Window extends Screen {
  readonly #columns: number;

  constructor(traits: ScreenTraits, columns: number) {
    super(traits);
    this.#columns = columns;
  }

  override fits(text: string): boolean {
    return measure(text).width <= this.#columns;
  }

  override wrap(text: string, indent: number): string[] {
    return wrapAnsi(text, this.#room(indent), { hard: true }).split("\n");
  }

  override cut(text: string, indent: number): string {
    const { truncated, index } = measure(text, { limit: this.#room(indent), ellipsis: "…" });
    return truncated ? `${text.slice(0, index)}…` : text;
  }

  #room(indent: number): number {
    return Math.max(MIN_COLUMNS, this.#columns - indent);
  }
}
