// Makes an encoder that training saved into a folder that is fit to ship: one int8 graph, and the files that it needs.
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { architectureOf } from "../src/models/onnx/architecture.ts";
import { convert } from "../src/models/onnx/convert.ts";

const SETTINGS = [
  "config.json",
  "config_sentence_transformers.json",
  "sentence_bert_config.json",
  "tokenizer_config.json",
  "1_Pooling/config.json",
];

const [source, target] = process.argv.slice(2);
if (!source || !target) throw new Error("Usage: npm run pack-encoder -- TRAINED_FOLDER TARGET_FOLDER");
const json = (name: string): unknown => JSON.parse(readFileSync(join(source, name), "utf8"));
const architecture = architectureOf(json("config.json"));
if (!architecture) throw new Error(`wherefix cannot build the network of ${source}. Use training/convert_encoder.py.`);

mkdirSync(join(target, "onnx"), { recursive: true });
const graph = await convert(join(source, "model.safetensors"), architecture, "int8");
writeFileSync(join(target, "onnx/model_quantized.onnx"), graph);
// Every command parses it, and most of it is indentation.
writeFileSync(join(target, "tokenizer.json"), JSON.stringify(json("tokenizer.json")));
for (const name of SETTINGS) if (existsSync(join(source, name))) cpSync(join(source, name), join(target, name));
