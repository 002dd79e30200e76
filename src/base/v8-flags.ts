import { setFlagsFromString } from "node:v8";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

/** Its V8 has other flags and defaults than later ones. */
export const IS_NODE_20 = process.versions.node.startsWith("20.");

/** Runs `work` under other flags of V8. The `usual` ones come back afterwards, as stored bytecode is tied to them. */
export async function withV8Flags<T>(flags: { during: string; usual: string }, work: () => Promise<T>): Promise<T> {
  setFlagsFromString(flags.during);
  try {
    return await work();
  } finally {
    setFlagsFromString(flags.usual);
  }
}

/** Only the types of browsers declare it. */
declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

const LOCK_NAME = "wherefix-v8-flags";
/** A thread that was ended while it held the lock is waited for no longer. */
const MAX_WAIT_MS = 5000;

/** Flags belong to the process, so its threads must take turns with them. Call this before starting any. */
export function sharedFlagLock(): Int32Array {
  if (!getEnvironmentData(LOCK_NAME)) setEnvironmentData(LOCK_NAME, new Int32Array(new SharedArrayBuffer(4)));
  return getEnvironmentData(LOCK_NAME) as Int32Array;
}

/** Compiles WebAssembly so that V8 never optimizes it. Other modules are not affected. */
export function compileUnoptimized(bytes: Uint8Array): object {
  const lock = sharedFlagLock();
  while (Atomics.exchange(lock, 0, 1) === 1 && Atomics.wait(lock, 0, 1, MAX_WAIT_MS) !== "timed-out");
  // A function that was compiled later, on its first call, would count its runs under the usual flags.
  setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up --no-wasm-lazy-compilation");
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    setFlagsFromString("--wasm-dynamic-tiering --wasm-tier-up --wasm-lazy-compilation");
    Atomics.store(lock, 0, 0);
    Atomics.notify(lock, 0);
  }
}
