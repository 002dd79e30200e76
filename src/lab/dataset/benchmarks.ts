import { existsSync } from "node:fs";
import { WherefixError } from "../../base/errors.ts";
import { validate } from "../../base/validate.ts";
import { writeAtomically } from "../../base/write-file.ts";
import { cachePath } from "../../cache/layout.ts";
import { askHub, hubAddress } from "../../models/hub/request.ts";
import { instanceSchema } from "./instance.ts";
import { jsonLines } from "./json-lines.ts";

/** LocAgent's issues and function labels (Chen et al., arXiv:2503.09089) on the Hugging Face hub. */
const BENCHMARKS = new Map([
  ["swe-bench-lite", "czlll/SWE-bench_Lite"],
  ["loc-bench", "czlll/Loc-Bench_V1"],
]);

const TEST_SPLIT = "data/test-00000-of-00001.parquet";
const COLUMNS = ["instance_id", "repo", "base_commit", "problem_statement", "patch", "edit_functions", "created_at"];

/** `source` itself, unless it is a benchmark's name: then that benchmark's file in the cache, downloaded once. */
export async function datasetFile(source: string, signal?: AbortSignal): Promise<string> {
  const dataset = BENCHMARKS.get(source);
  if (!dataset) return source;
  const file = cachePath("benchmark", dataset);
  if (existsSync(file)) return file;
  const instances = (await download(dataset, signal))
    // The published figures leave out issues that change no existing function.
    .filter((row) => row.edit_functions?.length > 0)
    .map((row, index) => validate(instanceSchema, instanceOf(row), `${dataset} row ${index + 1}`, "invalid-data"));
  if (instances.length === 0) throw failure(dataset, "it has no function labels");
  await writeAtomically(file, jsonLines(instances), { private: true });
  return file;
}

/** Parquet gives a time as text, as a date, or as milliseconds in 64 bits, which JSON cannot write. */
function instanceOf(row: Record<string, unknown>): Record<string, unknown> {
  const fields = COLUMNS.map((name) => [name, typeof row[name] === "bigint" ? Number(row[name]) : row[name]]);
  return { ...Object.fromEntries(fields), language: "python" };
}

async function download(dataset: string, signal?: AbortSignal) {
  const response = await askHub(`${hubAddress()}/datasets/${dataset}/resolve/main/${TEST_SPLIT}`, { signal });
  if (!response.ok) throw failure(dataset, `the hub answered ${response.status}`);
  const file = await response.arrayBuffer();
  const { parquetReadObjects } = await import("hyparquet");
  return parquetReadObjects({ file }).catch((cause) => {
    throw failure(dataset, "the hub's answer is not the expected Parquet file", cause);
  });
}

function failure(dataset: string, reason: string, cause?: unknown): WherefixError {
  const message = `Cannot download ${dataset}: ${reason}. Check HF_ENDPOINT and HF_TOKEN, or pass a JSON Lines file.`;
  return new WherefixError("network-failed", message, { cause });
}
