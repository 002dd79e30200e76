import { existsSync, readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { writeAtomically } from "../src/base/write-file.ts";
import { peerPython } from "./contenders.ts";
import { INPUT_NAMES, inputOf } from "./inputs.ts";
import { probeProgram } from "./probe.ts";
import { flags, inWork } from "./settings.ts";
import { afterChanges, floors } from "./steps/changes.ts";
import { manyClients } from "./steps/clients.ts";
import { COMMAND_STEPS } from "./steps/commands.ts";
import { encoders } from "./steps/encoder.ts";
import { features } from "./steps/features.ts";
import { againstGoals } from "./steps/goals.ts";
import { LANGUAGE_STEPS } from "./steps/languages.ts";
import { memoryOverTime } from "./steps/memory.ts";
import { againstPeers, againstProbe, againstRetriever } from "./steps/peers.ts";
import { reportSizes } from "./steps/reports.ts";
import { duration, markdown, type Row, type Step } from "./table.ts";

const STEPS: readonly Step[] = [
  ...(["django", "tokio", "zstd"] as const).map((name) => ({ name: `goals-${name}`, run: () => againstGoals(name) })),
  { name: "goals-memory", run: memoryOverTime },
  ...INPUT_NAMES.map((name) => ({ name: `peers-${name}`, run: () => againstPeers(name) })),
  ...(["django", "pytest", "tokio"] as const).map((name) => ({ name: `probe-${name}`, run: () => againstProbe(name) })),
  { name: "retriever", run: againstRetriever },
  { name: "features", run: features },
  ...LANGUAGE_STEPS,
  { name: "changes", run: afterChanges },
  { name: "floors", run: floors },
  { name: "reports", run: reportSizes },
  { name: "clients", run: manyClients },
  { name: "encoders", run: encoders },
  ...COMMAND_STEPS,
];

async function rowsOf({ name, run }: Step): Promise<Row[]> {
  const file = inWork(flags.quick ? "quick" : "results", `${name}.json`);
  if (new RegExp(flags.only).test(name) && (flags.again || !existsSync(file))) {
    const started = performance.now();
    try {
      await writeAtomically(file, JSON.stringify(await run()));
      console.error(`${name} took ${duration((performance.now() - started) / 1000)}`);
    } catch (error) {
      console.error(`${name} failed: ${(error as Error).message}`);
      process.exitCode = 1;
      return [];
    }
  }
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : [];
}

if (flags.prepare) {
  peerPython();
  probeProgram();
  for (const name of INPUT_NAMES) await inputOf(name);
} else {
  const rows: Row[] = [];
  for (const step of STEPS) rows.push(...(await rowsOf(step)));
  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}\n\n${markdown(rows)}`);
}
