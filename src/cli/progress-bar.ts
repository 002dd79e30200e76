import cliProgress from "cli-progress";
import type { Progress } from "../base/progress.ts";
import { printable } from "../text/printable.ts";

const BAR_COLUMNS = 24;

export class ProgressBar {
  readonly #bar: cliProgress.SingleBar;
  #started = false;

  constructor(stream: NodeJS.WritableStream & { readonly columns?: number }) {
    this.#bar = new cliProgress.SingleBar({
      stream,
      // With this the library changes no mode of the terminal, so Ctrl-C has nothing to restore.
      linewrap: true,
      clearOnComplete: true,
      format: (_options, { value, total }, { stage }) => line({ stage, done: value, total }, stream.columns || 80),
    });
  }

  show({ stage, done, total }: Progress): void {
    if (!this.#started) this.#bar.start(total, done, { stage });
    this.#started = true;
    this.#bar.setTotal(total);
    this.#bar.update(done, { stage });
  }

  clear(): void {
    this.#bar.stop();
    this.#started = false;
  }
}

function line({ stage, done, total }: Progress, columns: number): string {
  const filled = Math.round(BAR_COLUMNS * Math.min(1, done / (total || 1)));
  const text = `${printable(stage)} ${done}/${total} ${"━".repeat(filled).padEnd(BAR_COLUMNS, "·")}`;
  return text.slice(0, columns - 1);
}
