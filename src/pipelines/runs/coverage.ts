import { extensionOf } from "../../code/languages.ts";
import type { Executed } from "../../evidence/runs/facts.ts";
import { saturate } from "../../evidence/signal.ts";
import { count } from "../../text/count.ts";
import { runSignal } from "./signal.ts";

/** Coverage cannot tell whether a constant, a setting or code in another language was used. */
const UNKNOWN = 0.5;

/** Those that no passing run executed. */
export const exclusiveLines = ({ lines }: Executed) =>
  [...lines].flatMap(([line, suspicion]) => (suspicion === 1 ? line : []));

export const coverage = runSignal("coverage", ({ corpus }, { spectrum, isWritten }) => {
  if (!spectrum) return undefined;
  const { executed, files, hasPassing } = spectrum;
  const extensions = new Set(Array.from(files, (file) => extensionOf(corpus.files[file]!.path)));
  const isMeasured = (unit: number) => !corpus.isStretch(unit) && extensions.has(extensionOf(corpus.pathOf(unit)));
  const ran = (unit: number) => (executed.has(unit) ? 1 : isMeasured(unit) ? 0 : UNKNOWN);
  const whereRan = (value: (code: Executed) => number) => (unit: number) =>
    executed.has(unit) ? value(executed.get(unit)!) : 0;
  return {
    features: {
      ran,
      ranForIssue: (unit) => (isWritten ? ran(unit) : 0),
      lines: whereRan(({ lines }) => Math.log(lines.size) / 3),
      ...(hasPassing && {
        notWhenPassing: whereRan(({ passingShare }) => 1 - passingShare),
        ochiai: whereRan(({ lines }) => Math.max(...lines.values()) ** 2),
        exclusiveLines: whereRan((code) => saturate(exclusiveLines(code).length, 2)),
      }),
    },
    explain(unit) {
      const code = executed.get(unit);
      if (!code) return { reason: "the coverage does not measure it, so it may have run" };
      const own = hasPassing ? exclusiveLines(code) : [];
      if (own.length === 0) return { reason: `the failing run executed ${count(code.lines.size, "line")} of it` };
      if (code.passingShare === 0) return { reason: "the failing run executed it, and no passing one did" };
      return { reason: `only the failing run executed ${count(own.length, "line")} of it`, lines: own };
    },
  };
});
