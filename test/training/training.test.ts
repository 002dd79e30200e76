// `npm run test:training` runs these. They need `python` with training/requirements.txt, and `llama-server`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { loadCrossEncoder } from "../../src/models/cross-encoder.ts";
import { loadEncoder } from "../../src/models/encoder/load.ts";
import { dot } from "../../src/models/encoder/pooling.ts";
import { runCli } from "../support/cli.ts";
import { functionOn, minedRows, reportOn, shortlistRows, TOPICS } from "../support/mined.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { scriptRunner, startPython } from "./python.ts";

freshCache();
vi.stubEnv("WHEREFIX_THREADS", "1");
const cwd = temporaryFolder({
  "mined.jsonl": minedRows(),
  "shortlists.jsonl": shortlistRows(),
  "held-out.txt": "acme/letters",
  "one-repo.jsonl": minedRows().split("\n")[0],
  "broken.jsonl": '\n{"repo": "a"}',
});
const python = scriptRunner(cwd);
const command = (line) => `training/${line}`.split(" ");
const run = (line) => python(command(line));
const reference = async (kind, model, input) =>
  JSON.parse(await python(["test/training/references.py", kind, model, JSON.stringify(input)]));
const lossesIn = (log) => Array.from(log.matchAll(/loss (\S+)/g), (match) => Number(match[1]));

/** Trains on the toy rows, sees the loss fall, and gives the converted model's folder. */
async function trainAndConvert(script, name, flags) {
  const losses = lossesIn(await run(`${script} mined.jsonl --output ${name} --rate 3e-3 --log-steps 6 ${flags}`));
  expect(losses.at(-1)).toBeLessThan(losses[0] * 0.9);
  const conversion = await run(`convert_encoder.py ${name} ${name}-onnx`);
  expect(conversion).toContain("fp32: within");
  // This toy's error in int8 lies at the converter's limit.
  if (name !== "t5-based") expect(conversion).toContain("kept");
  return join(cwd, `${name}-onnx`);
}

beforeAll(() => python(["test/training/tiny_models.py", "mined.jsonl"]));

test.each([
  ["report-first", "--model bert --report-first --hard-negatives 4 --random-negatives 0"],
  ["function-first", "--model bert --hard-negatives 2"],
  ["t5-based", "--model t5 --freeze 1"],
])("a %s cross-encoder scores in wherefix as in PyTorch", async (name, flags) => {
  const folder = await trainAndConvert("train_cross_encoder.py", name, `--epochs 20 --length 64 --no-dropout ${flags}`);
  const [report, functions] = [reportOn("zone"), [...TOPICS.map(functionOn), functionOn("zone").repeat(9)]];
  const pairs = functions.map((code) => (flags.includes("--report-first") ? [report, code] : [code, report]));
  const expected = await reference("logits", name, pairs);
  // How far int8 moves the logits of a toy depends on the processor that trained it.
  rmSync(join(folder, "onnx/model_quantized.onnx"), { force: true });
  const logits = await (await loadCrossEncoder(folder, 512, {})).score(report, functions);
  for (const [i, logit] of logits.entries()) expect(Math.abs(logit - expected[i])).toBeLessThan(1e-3);
});

test.each([
  ["retriever", "train_encoder.py", "--model bert --epochs 30 --match-tokens"],
  ["keywords-bert", "train_keyword_model.py", "--model bert --epochs 30"],
  ["keywords-t5", "train_keyword_model.py", "--model t5 --epochs 30"],
])("%s embeds in wherefix as in PyTorch", async (name, script, flags) => {
  const encoder = await trainAndConvert(script, name, flags);
  const texts = [reportOn("zone"), functionOn("price"), "weight"];
  const expected = await reference("vectors", name, texts);
  for (const [encoderPrecision, cosine] of Object.entries({ fp32: 0.9999, int8: 0.98 })) {
    const vectors = await (await loadEncoder({ encoder, encoderPrecision }, {})).embed(texts, "document");
    for (const [i, vector] of vectors.entries()) expect(dot(vector, expected[i])).toBeGreaterThan(cosine);
  }
});

test("an encoder is pruned, tuned on shortlists and distilled, and then reads digests in wherefix", async () => {
  const data = "shortlists.jsonl --hold-out held-out.txt --rate 3e-3 --log-steps 6";
  await run("prune_vocabulary.py shortlists.jsonl --text digest --model modernbert --output pruned");
  const tuning = await run(`train_residual.py ${data} --model pruned --output residual --batch-size 4 --epochs 20`);
  const rightFirst = (row) => Number(new RegExp(`^ +${row} +(\\S+)`, "m").exec(tuning)[1]);
  expect(rightFirst("48 +1")).toBeGreaterThan(rightFirst("1 +0") + 50);

  const losses = lossesIn(
    await run(`distil_encoder.py ${data} --model residual --output small --layers 2 --epochs 30`),
  );
  expect(losses.at(-1)).toBeLessThan(losses[0] * 0.9);
  await run("convert_encoder.py small small-onnx");
  const encoder = await loadEncoder({ encoder: join(cwd, "small-onnx") }, {});
  expect(encoder.reads).toBe("digests");
  const [vector] = await encoder.embed([reportOn("zone")], "query");
  expect(dot(vector, (await reference("vectors", "small", [reportOn("zone")]))[0])).toBeGreaterThan(0.98);
});

test("a tuned language model answers in llama-server as in PyTorch", async () => {
  await runCli("windows make mined.jsonl --size 3 --out windows.jsonl".split(" "), { cwd });
  const flags = "--accumulate 2 --epochs 5 --rate 1e-2 --save-memory";
  await run(`train_llm_reranker.py windows.jsonl --model llama --output llm ${flags}`);
  await run("convert_llm.py llm llm.gguf --type f16");

  const server = spawn("llama-server", "-m llm.gguf --host 127.0.0.1 --port 0 --threads 1".split(" "), { cwd });
  onTestFinished(() => void server.kill("SIGKILL"));
  const url = await new Promise((resolve, reject) => {
    server.on("error", reject).on("exit", reject);
    createInterface({ input: server.stderr }).on("line", (line) => {
      const address = /listening on (http\S+)/.exec(line)?.[1];
      if (address) resolve(`${address}/v1`);
    });
  });
  const [window] = readFileSync(join(cwd, "windows.jsonl"), "utf8").split("\n");
  const messages = JSON.parse(window).messages.slice(0, 2);
  const body = JSON.stringify({ messages, max_tokens: 1, temperature: 0, logprobs: true, top_logprobs: 5 });
  const reply = await (await fetch(`${url}/chat/completions`, { method: "POST", body })).json();
  const expected = await reference("next-token", "llm", messages);
  const likeliest = reply.choices[0].logprobs.content[0].top_logprobs;
  expect(likeliest).toHaveLength(5);
  for (const { id, logprob } of likeliest) expect(logprob).toBeCloseTo(expected[id], 1);

  const score = await runCli(["windows", "score", "windows.jsonl", "--llm-url", url, "--llm-model", "llm"], { cwd });
  expect(JSON.parse(score.stdout)).toMatchObject({ windows: 24, answered: 1 });
});

test("a window's rotations are learnt in one step", async () => {
  await runCli("windows make mined.jsonl --size 3 --rotate --out rotated.jsonl".split(" "), { cwd });
  const log = await run("train_llm_reranker.py rotated.jsonl --model llama --output rotated --accumulate 1");
  expect(log).toContain("72 of 72 windows");
  expect(log).toContain("step 24/24");
});

test("a run that is stopped, then killed, ends with the weights of an unbroken one", async () => {
  const line = (output) =>
    `train_cross_encoder.py mined.jsonl --model bert --epochs 40 --accumulate 2 --output ${output}`;
  const weightsOf = (output) => join(cwd, output, "model.safetensors");
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    const child = startPython(cwd, command(`${line("broken")} --log-steps 3 --checkpoint-seconds 0`));
    createInterface({ input: child.stdout }).on("line", (text) => text.startsWith("step") && child.kill(signal));
    await once(child, "exit");
    expect(existsSync(weightsOf("broken"))).toBe(false);
  }
  await expect(run(`${line("broken")} --seed 1`)).rejects.toThrow("a run with other seed");
  expect(await run(line("broken"))).toMatch(/^Resuming after step [1-9]/);
  await run(line("unbroken"));
  expect(readFileSync(weightsOf("broken")).equals(readFileSync(weightsOf("unbroken")))).toBe(true);
});

test.each([
  ["train_cross_encoder.py broken.jsonl --model bert", "Line 2 of broken.jsonl lacks the field"],
  ["train_cross_encoder.py absent.jsonl --model bert", "Cannot read absent.jsonl"],
  ["train_cross_encoder.py one-repo.jsonl --model bert", "need a second repository"],
  ["train_cross_encoder.py mined.jsonl --model bert --freeze 2", "Give --freeze from 0 to 1"],
  ["train_cross_encoder.py mined.jsonl --model bert --length 600", "reads 512 tokens at most"],
  ["train_keyword_model.py mined.jsonl --model ./absent", "Cannot load ./absent"],
  ["train_encoder.py mined.jsonl --model ./absent", "Cannot load ./absent"],
  ["train_llm_reranker.py mined.jsonl --model bert", "has no chat template"],
  ["train_llm_reranker.py mined.jsonl --model llama", "lacks the field 'messages'"],
])("%s is refused in one line", async (line, message) => {
  await expect(run(`${line} --output refused`)).rejects.toThrow(new RegExp(`^.*${message}.*$`));
});
