import type { Progress, RunControl } from "../base/progress.ts";
import { printable } from "../text/printable.ts";
import { caller } from "./caller.ts";

/** Work that ends sooner never shows a bar, nor loads its library. */
const QUIET_MILLISECONDS = 300;

function announce({ notice }: Progress): void {
  if (notice)
    caller()
      .progress()
      .write(`${printable(notice)}\n`);
}

/** Runs `work` with a progress bar on standard error, if that is a terminal. The bar is gone when this returns. */
export async function withProgress<T>(work: (control: RunControl) => Promise<T>): Promise<T> {
  const { errors: terminal } = caller().terminals();
  if (!terminal || process.env.TERM === "dumb") return work({ onProgress: announce });
  const started = performance.now();
  let bar: Promise<import("./progress-bar.ts").ProgressBar> | undefined;
  const onProgress = (progress: Progress) => {
    if (performance.now() - started < QUIET_MILLISECONDS) return;
    bar ??= import("./progress-bar.ts").then(({ ProgressBar }) => new ProgressBar(caller().progress()));
    void bar.then((shown) => {
      if (progress.notice) shown.clear();
      announce(progress);
      shown.show(progress);
    });
  };
  try {
    return await work({ onProgress });
  } finally {
    (await bar)?.clear();
  }
}
