import { setFlagsFromString } from "node:v8";

/** Node 20 alone has this flag: how much bytecode a function runs before it is optimized. */
const budget = (bytes: number) => (process.versions.v8.startsWith("11.") ? ` --interrupt-budget=${bytes}` : "");

/**
 * Has V8 optimize less while `work` runs. One query is over before most optimized code would be ready, and indexing
 * needs the cores that the compiler would take. The defaults come back afterwards, as stored bytecode is tied to them.
 */
export async function optimizingLess<T>(work: () => Promise<T>): Promise<T> {
  setFlagsFromString(`--no-turbo-inlining${budget(400_000)}`);
  try {
    return await work();
  } finally {
    setFlagsFromString(`--turbo-inlining${budget(67_584)}`);
  }
}
