import { readFileSync } from "node:fs";
import { type Answer, foundIn } from "./answer.ts";

const [repo, options, file] = process.argv.slice(2);
const library = new URL("../../dist/library.js", import.meta.url).href;
const { open }: typeof import("../src/library.ts") = await import(library);
const localizer = await open({ repo });
const answers: Answer[] = [];
for (const report of JSON.parse(readFileSync(file!, "utf8"))) {
  const started = performance.now();
  const result = await localizer.localize({ report, ...JSON.parse(options!) });
  answers.push({ seconds: (performance.now() - started) / 1000, ...foundIn(result) });
}
console.log(JSON.stringify(answers));
