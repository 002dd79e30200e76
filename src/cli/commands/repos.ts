import { Argument, type Command } from "commander";
import { WherefixError } from "../../base/errors.ts";
import { listRepositories, removeRepository } from "../../localize/served/operations.ts";
import { count } from "../../text/count.ts";
import { printable } from "../../text/printable.ts";
import { examples } from "../help.ts";
import { print, printJson } from "../output.ts";

interface Flags {
  readonly searchUrl?: string;
  readonly json?: boolean;
}

export function declare(command: Command): void {
  command
    .addArgument(new Argument("[action]", "what to do").choices(["list", "remove"]).default("list"))
    .argument("[name]", "the repository to remove")
    .option("--search-url <url>", "the OpenSearch or Elasticsearch server")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "wherefix repos --search-url http://localhost:9200",
        "wherefix repos remove acme/shop --search-url http://localhost:9200",
      ),
    )
    .action(repos);
}

async function repos(action: "list" | "remove", name: string | undefined, flags: Flags): Promise<void> {
  const { searchUrl, json } = flags;
  if (searchUrl === undefined) throw new WherefixError("invalid-option", "No server was named. Add --search-url URL.");
  if ((action === "remove") !== (name !== undefined)) {
    throw new WherefixError("invalid-option", 'Give "wherefix repos list", or "wherefix repos remove NAME".');
  }
  if (name !== undefined) {
    await removeRepository({ searchUrl, name });
    return json ? printJson({ removed: name }) : print(`Removed ${printable(name)}.`);
  }

  const repositories = await listRepositories({ searchUrl });
  if (json) return printJson({ repositories });
  if (repositories.length === 0) return print("The server has no repositories. Add one with wherefix index.");
  const width = repositories.reduce((widest, { name }) => Math.max(widest, name.length), 0);
  for (const { name, commit, indexedAt, files, functions } of repositories) {
    const sizes = `${count(files, "file")}, ${count(functions, "function")}`;
    print(
      printable([name.padEnd(width), (commit ?? "").slice(0, 7).padEnd(7), indexedAt.slice(0, 10), sizes].join("  ")),
    );
  }
}
