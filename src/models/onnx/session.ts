// Running a transformer on ONNX Runtime, from an export or from its bare weights.
import { setImmediate as nextTurn } from "node:timers/promises";
import { WherefixError } from "../../base/errors.ts";
import type { Precision } from "../../options/options.ts";
import { excerpt } from "../../text/lines.ts";
import type { ModelFiles } from "../hub/model-files.ts";
import { type LoadedModel, loadModel } from "./runtime.ts";
import { type GraphSource, graphSourceOf } from "./source.ts";
import type { Tokens } from "./tokenizer.ts";

/** On a CPU, larger batches are no quicker. */
const BATCH_TOKENS = 512;

/** One input's part of an output: `rows` is its number of tokens, or 1 where the model gives one row an input. */
export interface Matrix {
  readonly values: Float32Array;
  readonly rows: number;
  readonly columns: number;
}

/** A transformer in ONNX form: tokens in, some of its outputs out. What they mean is the caller's business. */
export class Session {
  /** Names the weights by their content. */
  readonly digest: string;
  readonly runtime: LoadedModel;
  private readonly model: string;
  private readonly precision: Precision;

  private constructor(model: string, { digest, precision }: GraphSource, runtime: LoadedModel) {
    this.model = model;
    this.digest = digest;
    this.runtime = runtime;
    this.precision = precision;
  }

  /** Loads the first of `precisions` that the model has. */
  static async load(files: ModelFiles, precisions: readonly Precision[]): Promise<Session> {
    const source = await graphSourceOf(files, precisions);
    const runtime = await source
      .read()
      .then(loadModel)
      .catch((cause) => {
        // A download that failed or was stopped speaks for itself.
        if (cause instanceof WherefixError || cause?.name === "AbortError") throw cause;
        return fail(`${source.name} of ${files.model} does not load`, "Get it again, or convert it", cause);
      });
    return new Session(files.model, source, runtime);
  }

  get outputNames(): readonly string[] {
    return this.runtime.session.outputNames;
  }

  /** Runs the inputs in batches of like length, and gives what `read` makes of each one's `outputs`, in their order. */
  async run<T>(
    inputs: readonly Tokens[],
    outputs: readonly string[],
    read: (...matrices: Matrix[]) => T,
    signal?: AbortSignal,
  ) {
    const results = new Array<T>(inputs.length);
    const order = [...inputs.keys()].sort((a, b) => inputs[b]!.ids.length - inputs[a]!.ids.length);
    for (let start = 0; start < order.length; ) {
      await nextTurn();
      signal?.throwIfAborted();
      const width = inputs[order[start]!]!.ids.length;
      // An int8 model scales activations by the whole batch, which would make a vector depend on its neighbours.
      const size = this.precision === "int8" ? 1 : Math.max(1, Math.floor(BATCH_TOKENS / width));
      const batch = order.slice(start, start + size);
      const tensors = await this.runBatch(
        batch.map((i) => inputs[i]!),
        width,
        outputs,
      );
      for (const [row, i] of batch.entries()) {
        const matrices = tensors.map(({ data, dims }) => {
          const stride = data.length / batch.length;
          const [rows, columns] = dims.length === 3 ? [inputs[i]!.ids.length, dims[2]!] : [1, stride];
          return {
            values: (data as Float32Array).subarray(row * stride, row * stride + rows * columns),
            rows,
            columns,
          };
        });
        results[i] = read(...matrices);
      }
      start += size;
    }
    return results;
  }

  private async runBatch(batch: readonly Tokens[], width: number, names: readonly string[]) {
    const tensor = (value: (tokens: Tokens, position: number) => number) => {
      const data = new BigInt64Array(batch.length * width);
      for (const [row, tokens] of batch.entries()) {
        for (let i = 0; i < tokens.ids.length; i++) data[row * width + i] = BigInt(value(tokens, i));
      }
      return new this.runtime.Tensor("int64", data, [batch.length, width]);
    };
    const feeds = Object.entries(INPUTS).flatMap(([name, value]) =>
      this.runtime.session.inputNames.includes(name) ? [[name, tensor(value)]] : [],
    );
    const outputs = await this.runtime.session
      .run(Object.fromEntries(feeds), [...new Set(names)])
      .catch((cause) => fail(`${this.model} failed on ${width} tokens`, "Give a shorter length, or convert it", cause));
    return names.map((name) => outputs[name]!);
  }
}

const INPUTS: Record<string, (tokens: Tokens, position: number) => number> = {
  input_ids: ({ ids }, position) => ids[position]!,
  attention_mask: () => 1,
  token_type_ids: ({ types }, position) => types?.[position] ?? 0,
  position_ids: (_, position) => position,
};

function fail(what: string, advice: string, cause: unknown): never {
  const reason = excerpt(cause instanceof Error ? cause.message : String(cause), 200);
  throw new WherefixError("invalid-data", `${what} (${reason}). ${advice}.`, { cause });
}
