import { createRequire } from "node:module";
import { loadCompiled } from "./compiled.ts";

const load = createRequire(import.meta.url);
const keepCompiled = loadCompiled(load.resolve("./core.cjs"));
const { main }: typeof import("./main.ts") = load("./main.cjs");
// Only a query compiles all that the next one needs.
void main(process.argv.slice(2)).then((hasRanked) => (hasRanked ? keepCompiled() : undefined));
