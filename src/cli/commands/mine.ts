import { type MiningOptions, planMining } from "../../lab/mine/plan.ts";
import { mine } from "../../lab/mine/run.ts";
import { count } from "../../text/count.ts";
import { note, print, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";
import { type QueryFlags, querySettings } from "../query-flags.ts";

type Flags = QueryFlags & Omit<MiningOptions, "filter"> & { readonly filter: number | false; readonly json?: boolean };

export async function runMine(flags: Flags): Promise<void> {
  const settings = querySettings(flags);
  const options = { ...flags, filter: flags.filter || undefined };
  const summary = await withProgress(async (control) => mine(await planMining(options, settings, control)));
  if (flags.json) return printJson(summary);
  const { rows, repositories, resumed, skipped } = summary;
  for (const [reason, times] of Object.entries(skipped)) note(`skipped ${times}: ${reason}`);
  const earlier = resumed > 0 ? ` (${resumed} from an earlier run)` : "";
  print(
    `Wrote ${count(rows, "row")} of ${count(repositories, "repository", "repositories")}${earlier} to ${flags.out}.`,
  );
}
