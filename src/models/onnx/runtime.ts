import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { InferenceSession } from "onnxruntime-web";
import { quietly } from "../../base/errors.ts";
import { IS_NODE_20, withV8Flags } from "../../base/v8-flags.ts";
import { excerpt } from "../../text/lines.ts";
import type { OnnxModel } from "./source.ts";

/** Both runtimes implement this interface. */
type Onnx = Pick<typeof import("onnxruntime-web"), "InferenceSession" | "Tensor" | "env">;

export interface Runtime {
  readonly Tensor: Onnx["Tensor"];
  /** How to make it quicker, if there is a way. */
  readonly advice?: string;
  /** Says so if the native runtime is installed but does not load. */
  readonly warnings: readonly string[];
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
  } catch (error) {
    const runtime = webAssembly(
      await import(pathToFileURL(require.resolve("#workers/onnxruntime/index.js")).href),
      options,
    );
    if (!quietly(() => require.resolve("onnxruntime-node"))) return { ...runtime, advice: WITHOUT_NATIVE };
    const reason = excerpt(error instanceof Error ? error.message : String(error), 200);
    const warning = `onnxruntime-node does not load (${reason}), so models run several times slower. Install it again, or remove it.`;
    return { ...runtime, warnings: [warning] };
  }
}

function native({ InferenceSession, Tensor }: Onnx, options: InferenceSession.SessionOptions): Runtime {
  return {
    Tensor,
    warnings: [],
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
  return { Tensor, warnings: [], open: (model) => optimizingLate(() => open(model)) };
}

/**
 * V8 would spend a second on optimizing the code that loads a graph, which runs once. An instance keeps the budget that
 * it started with. On Flask and Node 20, this saves a quarter of the CPU time of `deep`.
 */
export function optimizingLate<T>(start: () => Promise<T>): Promise<T> {
  const flag = (budget: number) => `--wasm-tiering-budget=${budget}`;
  return withV8Flags({ during: flag(BUDGETS.high), usual: flag(BUDGETS.usual) }, start);
}
