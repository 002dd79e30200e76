import { Argument, type Command } from "commander";
import { residentStatuses, stopResidents } from "../../resident/control.ts";
import { count } from "../../text/count.ts";
import { printable } from "../../text/printable.ts";
import { examples } from "../help.ts";
import { print, printJson } from "../output.ts";

export function declare(command: Command): void {
  command
    .addArgument(new Argument("[action]", "what to do").choices(["show", "stop"]).default("show"))
    .option("--json", "print JSON")
    .addHelpText("after", examples("wherefix issue.md --resident", "wherefix resident", "wherefix resident stop"))
    .action(resident);
}

async function resident(action: "show" | "stop", flags: { json?: boolean }): Promise<void> {
  const processes = await (action === "stop" ? stopResidents() : residentStatuses());
  if (flags.json) return printJson({ processes, stopped: action === "stop" });

  if (processes.length === 0) print("No resident process answers.");
  for (const { pid, answered, bytes, repositories } of processes) {
    const facts = `${count(answered, "answer")}, ${Math.round(bytes / 2 ** 20)} MB`;
    print(`${action === "stop" ? "Stopped process" : "Process"} ${pid}: ${facts}`);
    for (const root of repositories) print(`  ${printable(root)}`);
  }
}
