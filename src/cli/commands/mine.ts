import { type Command, Option } from "commander";
import { type MiningOptions, planMining } from "../../lab/mine/plan.ts";
import { mine } from "../../lab/mine/run.ts";
import { count } from "../../text/count.ts";
import { examples } from "../help.ts";
import { note, print, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";
import { addQueryFlags, LLM_FLAGS, positiveInteger, type QueryFlags, querySettings } from "../query-flags.ts";

const wholeNumber = (text: string) => (text === "0" ? 0 : positiveInteger(text));

type Flags = QueryFlags & Omit<MiningOptions, "filter"> & { readonly filter: number | false; readonly json?: boolean };

export function declare(command: Command): void {
  command
    .requiredOption("--out <file>", "the data set to write; a folder/ gets a file for each repository")
    .option("--name <owner/name>", "what the rows call --repo (default: its origin's path, or its folder's name)")
    .addOption(new Option("--list <file>", "mine these repositories, an owner/name a line").conflicts(["repo", "name"]))
    .addOption(
      new Option("--from <file...>", "filter these data sets and pick their negatives").conflicts([
        "repo",
        "rev",
        "name",
        "list",
        "github",
      ]),
    )
    .option("--github", "take the reports from the issues that merged pull requests closed")
    .addOption(
      new Option("--jira <file...>", "build a benchmark of file labels from Jira's XML, CSV or JSON exports").conflicts(
        ["list", "from", "github", "filter", "negatives", "randomNegatives", "share", "pipeline"],
      ),
    )
    .addOption(
      new Option(
        "--patches",
        "write fixes of any kind of code with their patches, unranked, for train and eval",
      ).conflicts(["from", "github", "jira", "filter", "negatives", "randomNegatives", "share", "pipeline"]),
    )
    .option("--repos <dir>", "a clone, a folder of clones, or a mapping file (default: in the cache)")
    .option("--no-clone", "skip a repository that is not there")
    .option("--exclude-repos <file...>", "leave out the repositories of these lists or data sets")
    .option("--limit <n>", "reports to take from each repository, before the filter", positiveInteger)
    .option("--filter <k>", "keep an edited function only if it ranks in the top k", positiveInteger, 20)
    .option("--no-filter", "keep every edited function")
    .option("--negatives <m>", "how many of the best unedited functions to keep", wholeNumber, 15)
    .option("--random-negatives <n>", "how many random ones to add", wholeNumber, 0)
    .option("--share <n>", "rank up to n fixes in one snapshot from before them", positiveInteger, 60)
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "wherefix mine --repo . --out fixes.jsonl",
        "wherefix mine --list repositories.txt --repos clones --limit 400 --out mined/",
        "wherefix mine --from fixes.jsonl --repos clones --pipeline swerank --out again.jsonl",
        "wherefix mine --repo . --jira export.xml --out benchmark.jsonl",
      ),
    );
  addQueryFlags(command, {
    except: ["top", "snippets", "reasons", "tests", ...LLM_FLAGS],
  }).action(runMine);
}

async function runMine(flags: Flags): Promise<void> {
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
