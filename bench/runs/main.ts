import { parseArgs } from "node:util";
import { build } from "./build.ts";
import { readSettings } from "./projects.ts";

const { positionals } = parseArgs({ allowPositionals: true });
const [, data, ...names] = positionals;
const settings = await readSettings(data!);
await build(
  data!,
  settings,
  settings.projects.filter(({ name }) => names.length === 0 || names.includes(name)),
);
