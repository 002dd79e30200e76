import { Argument, type Command } from "commander";
import { examples } from "./examples.ts";

export function declareRepos(command: Command): void {
  command
    .description("list the repositories on a search server, or remove one")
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
    .action(async (action, name, flags) => (await import("../commands/repos.ts")).repos(action, name, flags));
}
