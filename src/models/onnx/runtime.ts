// Which ONNX Runtime runs a model: the user's native one, the native one that comes with wherefix, or WebAssembly.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { isMainThread } from "node:worker_threads";
import type { InferenceSession } from "onnxruntime-web";
import { quietly } from "../../base/errors.ts";
import { IS_NODE_20, withV8Flags } from "../../base/v8-flags.ts";
import { excerpt } from "../../text/lines.ts";
import { NATIVE_PACKAGES } from "./native-packages.ts";
import type { OnnxModel } from "./source.ts";

/** Every runtime implements this interface. */
type Onnx = Pick<typeof import("onnxruntime-web"), "InferenceSession" | "Tensor" | "env">;
type Options = InferenceSession.SessionOptions;

/** A model, loaded into a runtime. */
export interface LoadedModel {
  readonly session: InferenceSession;
  readonly Tensor: Onnx["Tensor"];
  /** How to make it quicker, if there is a way. */
  readonly advice?: string;
  /** Says so if a native runtime is installed but does not load. */
  readonly warnings: readonly string[];
}

/** Past this, a small model gains nothing from more threads. */
const MAX_THREADS = 8;
const WITHOUT_NATIVE =
  'This model runs several times quicker after "npm install --ignore-scripts onnxruntime-node" (add -g if wherefix is global).';
/** How much of a WebAssembly function runs before V8 optimizes it: by default, and so that only the kernels qualify. */
const BUDGETS = { usual: IS_NODE_20 ? 1_800_000 : 13_000_000, high: 200_000_000 };

const require = createRequire(import.meta.url);

/** Loads the model into the first runtime that is installed, works on this system, and is new enough for it. */
export async function loadModel(model: OnnxModel): Promise<LoadedModel> {
  const asked = Math.floor(Number(process.env.WHEREFIX_THREADS));
  const threads = asked > 0 ? asked : Math.min(availableParallelism(), MAX_THREADS);
  const options = { intraOpNumThreads: threads, logSeverityLevel: 4 } as const;
  const name = nativePackage();
  let onnx: Onnx | undefined;
  try {
    onnx = name && require(name);
  } catch (error) {
    const reason = excerpt(error instanceof Error ? error.message : String(error), 200);
    const warning = `The native runtime ${name} does not load (${reason}), so models run several times slower, in WebAssembly.`;
    return { ...(await inWebAssembly(model, options)), warnings: [warning] };
  }
  // The fusions of 1.17 abort the process on a layer normalization that has no bias.
  const graphOptimizationLevel = name === NATIVE_PACKAGES.included ? "basic" : "all";
  // A model that is damaged fails again below, with its reason.
  const loaded = onnx && (await natively(onnx, model, { ...options, graphOptimizationLevel }).catch(() => undefined));
  return loaded ?? { ...(await inWebAssembly(model, options)), advice: WITHOUT_NATIVE };
}

/** Once a thread that loaded the included runtime has ended, no other thread of the process can load it. */
function nativePackage() {
  const { own, included } = NATIVE_PACKAGES;
  return (isMainThread ? [own, included] : [own]).find((name) => quietly(() => require.resolve(name)));
}

async function natively({ InferenceSession, Tensor }: Onnx, model: OnnxModel, options: Options): Promise<LoadedModel> {
  const session = await (model instanceof Uint8Array
    ? InferenceSession.create(model, options)
    : InferenceSession.create(model[0]!, options));
  return { session, Tensor, warnings: [] };
}

/** The build puts this runtime into `dist`. */
async function inWebAssembly(model: OnnxModel, options: Options): Promise<LoadedModel> {
  const url = pathToFileURL(require.resolve("#workers/onnxruntime/index.js"));
  const { InferenceSession, Tensor, env }: Onnx = await import(url.href);
  env.wasm.numThreads = options.intraOpNumThreads;
  async function open() {
    if (model instanceof Uint8Array) return InferenceSession.create(model, options);
    const [graph, ...externalData] = await Promise.all(
      model.map(async (path) => ({ path: basename(path), data: await readFile(path) })),
    );
    return InferenceSession.create(graph!.data, { ...options, externalData });
  }
  return { session: await optimizingLate(open), Tensor, warnings: [] };
}

/**
 * V8 would spend a second on optimizing the code that loads a graph, which runs once. An instance keeps the budget that
 * it started with. On Flask and Node 20, this saves a quarter of the CPU time of `deep`.
 */
export function optimizingLate<T>(start: () => Promise<T>): Promise<T> {
  const flag = (budget: number) => `--wasm-tiering-budget=${budget}`;
  return withV8Flags({ during: flag(BUDGETS.high), usual: flag(BUDGETS.usual) }, start);
}
