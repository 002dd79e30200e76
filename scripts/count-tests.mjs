// Prints the counts of vitest's JSON reports as one line.
import { readFileSync } from "node:fs";

const reports = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path, "utf8")));
const total = (field) => reports.reduce((sum, report) => sum + report[field], 0);
const testResults = reports.flatMap((report) => report.testResults);

// A file that fails to load, or whose set-up fails, has no failed test of its own.
const brokenFiles = testResults.filter(
  ({ status, assertionResults }) => status === "failed" && assertionResults.every((test) => test.status !== "failed"),
);

console.log(`${total("numPassedTests")} passed, ${total("numFailedTests") + brokenFiles.length} failed`);
