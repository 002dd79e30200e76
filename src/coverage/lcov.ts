import { append } from "../base/memo.ts";
import { type FileCoverage, type FunctionRecord, fileCoverage, markLine } from "./coverage.ts";

const LINE = /^DA:(\d+),(-?[\d.]*)/gm;
/** `FN:line[,last line],name` with `FNDA:count,name`; since LCOV 2.2, `FNL:index,line` with `FNA:index,count,name`. */
const FUNCTION = /^FN:(\d+),(?:\d+,)?(.+)|^FNL:(\d+),(\d+)/gm;
const CALLS = /^FNDA:(\d+),(.+)|^FNA:(\d+),(\d+),(.+)/gm;

function functionsIn(record: string): FunctionRecord[] {
  // Functions may share a name, and are then listed in the same order twice.
  const calls = new Map<string, { name: string; ran: boolean }[]>();
  for (const [, count, name, index, newCount, newName] of record.matchAll(CALLS)) {
    append(calls, name ?? index!, { name: name ?? newName!, ran: Number(count ?? newCount) > 0 });
  }
  return Array.from(record.matchAll(FUNCTION), ([, line, name = "", index, newLine]) => {
    const call = calls.get(index ?? name)?.shift();
    return { name: call?.name ?? name, line: Number(line ?? newLine), ran: call?.ran };
  });
}

function linesIn(record: string): FileCoverage["lines"] {
  const file = fileCoverage("");
  for (let found = LINE.exec(record); found; found = LINE.exec(record)) {
    markLine(file, Number(found[1]), Number(found[2]) > 0);
  }
  return file.lines;
}

/** A record is parsed when it is asked about, which for most is never. */
export function readLcov(text: string): FileCoverage[] {
  return `\n${text}`
    .split("\nSF:")
    .slice(1)
    .filter((record) => record.includes("\nDA:"))
    .map((record) => {
      let lines: FileCoverage["lines"] | undefined;
      let functions: FunctionRecord[] | undefined;
      return {
        path: record.slice(0, record.indexOf("\n")).trim(),
        isIdle: !/^DA:\d+,[1-9]/m.test(record) || (record.includes("\nFNDA:") && !/^FNDA:[1-9]/m.test(record)),
        get lines() {
          lines ??= linesIn(record);
          return lines;
        },
        get functions() {
          functions ??= functionsIn(record);
          return functions;
        },
      };
    });
}
