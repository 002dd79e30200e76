import { setFlagsFromString } from "node:v8";

let isHasty = false;

/**
 * Makes V8's optimizing compiler skip inlining. A warm query is over in a fraction of a second, most of which its hot
 * loops would otherwise spend waiting for the compiler.
 */
export function optimizeHastily(): void {
  isHasty = true;
  setFlagsFromString("--no-turbo-inlining");
}

/** Undoes that before longer work, and before bytecode is stored or a thread started, as both depend on V8's flags. */
export function optimizeFully(): void {
  if (isHasty) setFlagsFromString("--turbo-inlining");
  isHasty = false;
}
