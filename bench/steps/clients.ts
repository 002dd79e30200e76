import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { command, wherefix } from "../contenders.ts";
import { inputOf } from "../inputs.ts";
import { duration, type Row } from "../table.ts";
import { environment, quantile } from "../timing.ts";

const CLIENTS = 20;
const TICKS_PER_SECOND = 100;

function cpuSeconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]!.split(" ").slice(11);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

/** Each client takes the next report as soon as it has its last answer. */
async function ask(url: string, reports: readonly string[], clients: number) {
  const answers: string[] = [];
  const waits: number[] = [];
  const queue = reports.entries();
  const client = async () => {
    for (const [i, report] of queue) {
      const started = performance.now();
      const request = {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ report }),
      };
      const response = await fetch(`${url}/api/localize`, request);
      answers[i] = await response.text();
      if (!response.ok) throw new Error(answers[i]);
      waits.push((performance.now() - started) / 1000);
    }
  };
  const started = performance.now();
  await Promise.all(Array.from({ length: clients }, client));
  return { answers, waits, seconds: (performance.now() - started) / 1000 };
}

/** `serve` on Django, for one client and for many. */
export async function manyClients(): Promise<Row[]> {
  const input = await inputOf("django");
  const reports = input.issues.map(({ report }) => report);
  const { state } = wherefix(input, "--rev HEAD");
  const program = command(state, "serve", "--repo", input.checkout, "--rev", "HEAD", "--port", "0");
  const server = spawn(program.words[0]!, program.words.slice(1), {
    env: environment(program),
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const [greeting] = await once(server.stdout, "data");
    const url = /http:\S+/.exec(`${greeting}`)![0];
    await ask(url, reports, CLIENTS);
    const rows: Row[] = [];
    let alone: string[] | undefined;
    for (const clients of [1, CLIENTS]) {
      const before = cpuSeconds(server.pid!);
      const { answers, waits, seconds } = await ask(url, reports, clients);
      const same = alone ?? answers;
      const cells = {
        Clients: `${clients}`,
        "Answers a second": (reports.length / seconds).toFixed(0),
        "Median wait": duration(quantile(waits, 0.5)),
        p99: duration(quantile(waits, 0.99)),
        "Cores in use": ((cpuSeconds(server.pid!) - before) / seconds).toFixed(1),
        "Same answers as one client": alone
          ? `${answers.filter((one, i) => one === same[i]).length} of ${answers.length}`
          : "",
      };
      rows.push({ table: "Over HTTP, on Django at `--rev HEAD`", cells });
      alone = same;
    }
    return rows;
  } finally {
    server.kill();
  }
}
