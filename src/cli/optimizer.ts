import { IS_NODE_20, withV8Flags } from "../base/v8-flags.ts";

/** How much bytecode a function runs before it is optimized. */
const budget = (bytes: number) => (IS_NODE_20 ? ` --interrupt-budget=${bytes}` : "");

/**
 * Has V8 optimize less while `work` runs. One query is over before most optimized code would be ready, and indexing
 * needs the cores that the compiler would take. On Django and Node 20, warm or cold, it saves a fifth of the CPU time.
 */
export function optimizingLess<T>(work: () => Promise<T>): Promise<T> {
  const during = `--no-turbo-inlining${budget(400_000)}`;
  return withV8Flags({ during, usual: `--turbo-inlining${budget(67_584)}` }, work);
}
