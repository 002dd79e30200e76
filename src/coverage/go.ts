import { remember } from "../base/memo.ts";
import { type FileCoverage, fileCoverage, markLine } from "./coverage.ts";

const BLOCK = /^(.+\.go):(\d{1,7})\.\d+,(\d{1,7})\.\d+ \d+ (\d+)$/gm;
/** Of a longer block, which is a table of data, only this many lines are marked. */
const MAX_BLOCK_LINES = 200;

/** A block's lines include its comments and blank lines, and it is listed again for each package that was tested. */
export function readGoProfile(text: string): FileCoverage[] {
  const files = new Map<string, FileCoverage>();
  for (const [, path, first, last, count] of text.matchAll(BLOCK)) {
    const file = remember(files, path!, () => ({ ...fileCoverage(path!), blockEnds: new Set<number>() }));
    file.blockEnds!.add(Number(first)).add(Number(last));
    const end = Math.min(Number(last), Number(first) + MAX_BLOCK_LINES);
    for (let line = Number(first); line <= end; line++) markLine(file, line, Number(count) > 0);
  }
  return [...files.values()];
}
