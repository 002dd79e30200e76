import { searchedFunctions } from "../../src/index/find-units.ts";
import { loadEncoder } from "../../src/models/encoder/load.ts";
import { documentsOf } from "../../src/pipelines/transformer/documents.ts";
import { saved } from "../contenders.ts";
import { corpusOf } from "../corpus.ts";
import { inputOf } from "../inputs.ts";
import { flags, inProject, inWork } from "../settings.ts";
import { type Row, ratio } from "../table.ts";
import { run } from "../timing.ts";

const [OURS, THEIRS] = ["Xenova/all-MiniLM-L6-v2", "sentence-transformers/all-MiniLM-L6-v2"];
/** What sentence-transformers reads of each text with this model. */
const TOKENS = 256;
const FUNCTIONS = 500;

/** Functions embedded per second, after the model has loaded. */
export async function encoders(): Promise<Row[]> {
  const corpus = await corpusOf((await inputOf("pytest")).checkout, inWork("state/commands"));
  const units = searchedFunctions(corpus);
  const sample = units.filter((_, i) => i % 3 === 0).slice(0, flags.quick ? 16 : FUNCTIONS);
  const texts = (await documentsOf(corpus, sample)) as string[];
  const seconds: Record<string, number> = {};
  if (flags.torchPython) {
    const driver = inProject("bench/peers/with_sentence_transformers.py");
    const { output } = run({ words: [flags.torchPython, driver, THEIRS, saved("texts.json", JSON.stringify(texts))] });
    seconds["sentence-transformers"] = Number(output);
  }
  for (const encoderPrecision of ["int8", "fp32"] as const) {
    const encoder = await loadEncoder({ encoder: OURS, encoderPrecision, encoderLength: TOKENS }, {});
    await encoder.embed(texts.slice(0, 8), "document");
    const started = performance.now();
    await encoder.embed(texts, "document");
    seconds[`wherefix, ${encoderPrecision}`] = (performance.now() - started) / 1000;
  }
  const [base] = Object.values(seconds);
  return Object.entries(seconds).map(([name, time]) => ({
    table: "Embedding pytest's functions with all-MiniLM-L6-v2",
    cells: { Program: name, "Functions a second": (texts.length / time).toFixed(0), Ratio: ratio(base!, time) },
  }));
}
