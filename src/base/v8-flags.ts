import { setFlagsFromString } from "node:v8";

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
