import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { askResident } from "../../src/resident/client.ts";
import { residentStatuses, stopResidents } from "../../src/resident/control.ts";
import { inputOf } from "../inputs.ts";
import { flags, inWork } from "../settings.ts";
import { megabytes, type Row } from "../table.ts";
import { git } from "../timing.ts";

const QUERIES_PER_EDIT = 10;
const READINGS = 5;

/** A name that no earlier report or edit had. */
const newName = (serial: number) =>
  `handle_${serial.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[Number(digit)]!)}_case`;

/** One resident process on pytest's working tree. This process is its client, which spares a start for each query. */
export async function memoryOverTime(): Promise<Row[]> {
  const { checkout, issues } = await inputOf("pytest");
  const sources = git(checkout, "ls-files", "src/*.py").split("\n");
  const total = flags.quick ? 50 : flags.queries;
  process.env.WHEREFIX_CACHE = inWork("state/memory");
  rmSync(process.env.WHEREFIX_CACHE, { recursive: true, force: true });
  const rows: Row[] = [];
  try {
    for (let done = 1; done <= total; done++) {
      if (done % QUERIES_PER_EDIT === 0) {
        const edited = sources[(done / QUERIES_PER_EDIT) % sources.length]!;
        appendFileSync(join(checkout, edited), `\n\ndef ${newName(done)}(item):\n    return item.name\n`);
      }
      const input = Buffer.from(`${issues[done % issues.length]!.report}\n\nIt began with \`${newName(done)}()\`.`);
      const { type } = await askResident({ args: ["--repo", checkout, "--json"], terminals: { input: false }, input });
      if (type !== "answered") throw new Error(`The resident process did not answer query ${done}.`);
      if (done % Math.ceil(total / READINGS) !== 0 && done < total) continue;
      const [status] = await residentStatuses();
      const cells = {
        Queries: done.toLocaleString("en-US"),
        "Of those, by this process": (status?.answered ?? 0).toLocaleString("en-US"),
        Memory: megabytes(status?.bytes ?? 0),
      };
      rows.push({ table: `A resident process on pytest, with an edit every ${QUERIES_PER_EDIT} queries`, cells });
    }
    return rows;
  } finally {
    await stopResidents();
    git(checkout, "checkout", "--quiet", "--force");
  }
}
