import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { InferenceSession } from "onnxruntime-web";
import { IS_NODE_20, withV8Flags } from "../../base/v8-flags.ts";
import type { OnnxModel } from "./source.ts";

/** Both runtimes implement this interface. */
type Onnx = Pick<typeof import("onnxruntime-web"), "InferenceSession" | "Tensor" | "env">;

export interface Runtime {
  readonly Tensor: Onnx["Tensor"];
  /** How to make it quicker, if there is a way. */
  readonly advice?: string;
  open(model: OnnxModel): Promise<InferenceSession>;
}

/** Past this, a small model gains nothing from more threads. */
const MAX_THREADS = 8;
const WITHOUT_NATIVE =
  'Models run several times quicker after "npm install --ignore-scripts onnxruntime-node" (add -g if wherefix is global).';
/** How much of a WebAssembly function runs before V8 optimizes it: by default, and so that only the kernels qualify. */
const BUDGETS = { usual: IS_NODE_20 ? 1_800_000 : 13_000_000, high: 200_000_000 };

/** The native runtime where it is installed and loads, else the WebAssembly one that the build puts into `dist`. */
export async function loadRuntime(): Promise<Runtime> {
  const require = createRequire(import.meta.url);
  const asked = Math.floor(Number(process.env.WHEREFIX_THREADS));
  const threads = asked > 0 ? asked : Math.min(availableParallelism(), MAX_THREADS);
  const options = { intraOpNumThreads: threads, logSeverityLevel: 4 } as const;
  try {
    return native(require("onnxruntime-node"), options);
  } catch {
    return webAssembly(await import(pathToFileURL(require.resolve("#workers/onnxruntime/index.js")).href), options);
  }
}

function native({ InferenceSession, Tensor }: Onnx, options: InferenceSession.SessionOptions): Runtime {
  return {
    Tensor,
    open: (model) =>
      model instanceof Uint8Array
        ? InferenceSession.create(model, options)
        : InferenceSession.create(model[0]!, options),
  };
}

function webAssembly({ InferenceSession, Tensor, env }: Onnx, options: InferenceSession.SessionOptions): Runtime {
  env.wasm.numThreads = options.intraOpNumThreads;
  async function open(model: OnnxModel) {
    if (model instanceof Uint8Array) return InferenceSession.create(model, options);
    const [graph, ...externalData] = await Promise.all(
      model.map(async (path) => ({ path: basename(path), data: await readFile(path) })),
    );
    return InferenceSession.create(graph!.data, { ...options, externalData });
  }
  return { Tensor, advice: WITHOUT_NATIVE, open: (model) => optimizingLate(() => open(model)) };
}

/**
 * V8 would spend a second on optimizing the code that loads a graph, which runs once. An instance keeps the budget that
 * it started with.
 */
export function optimizingLate<T>(start: () => Promise<T>): Promise<T> {
  const flag = (budget: number) => `--wasm-tiering-budget=${budget}`;
  return withV8Flags({ during: flag(BUDGETS.high), usual: flag(BUDGETS.usual) }, start);
}
