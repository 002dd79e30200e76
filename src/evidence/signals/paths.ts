import { modulesOf } from "../../graph/modules.ts";
import type { Corpus } from "../../index/corpus.ts";
import type { Mention } from "../../report/report.ts";
import { inNamedPackage } from "../in-packages.ts";
import { mentionsByName } from "../locate-names.ts";
import { locatePath } from "../locate-path.ts";
import { blankFeatures, type Pointer, type Signal } from "../signal.ts";

/** A path that fits more files than this points nowhere. */
const MAX_FILES = 6;
const MAX_RANGE = 200;
/** How far lines may have moved since the version that the report means. */
const DRIFT = 40;
const SHOWN_LINES = 10;
/** Lines are a pointer if their file is this certain, and more than this share of them is in one unit. */
const CLEAR = { file: 0.8, share: 0.5 };
const MARGIN = 6;

/** The units under some lines, each with the share of those lines that is its own. */
function unitsUnder(corpus: Corpus, file: number, [first, last]: readonly [number, number]): Map<number, number> {
  const end = Math.min(last, first + MAX_RANGE);
  const shares = new Map<number, number>();
  for (let line = first; line <= end; line++) {
    const unit = corpus.unitAt(file, line);
    if (unit !== undefined) shares.set(unit, (shares.get(unit) ?? 0) + 1 / (end - first + 1));
  }
  return shares;
}

/** Files that the report names by path, link or module name, and the lines that it points at. */
export const paths: Signal = {
  name: "path",
  absent: "the report does not point at its file",
  measure(query) {
    const { corpus, report } = query;
    const files = blankFeatures("file", ["inProse", "inOutput", "link", "module", "moduleInProse"]);
    const units = blankFeatures("unit", ["lines", "nearLines"]);
    const ofFile = new Map<number, Mention>();
    const ofUnit = new Map<number, Mention>();
    let pointer: Pointer | undefined;

    for (const mention of report.mentions.filter(({ kind }) => kind === "path" || kind === "link")) {
      const located = locatePath(corpus, mention.text);
      const meant = inNamedPackage(query, located.files, (file) => file);
      if (meant.length > MAX_FILES) continue;
      const weight = located.certainty / meant.length;
      const inProse = mention.part === "title" || mention.part === "prose";
      for (const file of meant) {
        files.values[mention.kind === "link" ? "link" : inProse ? "inProse" : "inOutput"].raise(file, weight);
        if (!ofFile.has(file)) ofFile.set(file, mention);
        if (!mention.lines || located.compiled) continue;
        const under = [...unitsUnder(corpus, file, mention.lines)].sort((a, b) => b[1] - a[1]);
        for (const [unit, share] of under) {
          units.values.lines.raise(unit, weight * Math.sqrt(share));
          if (!ofUnit.has(unit)) ofUnit.set(unit, mention);
        }
        for (const unit of unitsUnder(corpus, file, [mention.lines[0] - DRIFT, mention.lines[1] + DRIFT]).keys()) {
          units.values.nearLines.raise(unit, weight);
        }
        const [unit, share = 0] = under[0] ?? [];
        const isClear = weight >= CLEAR.file && share > CLEAR.share && (inProse || mention.kind === "link");
        if (isClear && unit !== undefined) pointer ??= { unit, margin: MARGIN };
      }
    }

    for (const [text, mentions] of mentionsByName(query)) {
      const steps = text.split(".");
      for (let end = steps.length; end >= 2; end--) {
        const match = modulesOf(corpus).match(steps.slice(0, end));
        if (match.shared < 2 || match.files.length > MAX_FILES) continue;
        const inProse = mentions.some(({ part }) => part === "title" || part === "prose");
        for (const file of match.files) {
          files.values[inProse ? "moduleInProse" : "module"].raise(file, 1 / match.files.length);
          if (!ofFile.has(file)) ofFile.set(file, mentions[0]!);
        }
        break;
      }
    }
    return {
      features: [...files.features, ...units.features],
      pointer,
      explain({ file, unit, isFile }) {
        const pointed = ofUnit.get(unit);
        const verb = (mention: Mention) => (mention.kind === "link" ? "links to" : "points at");
        if (pointed?.lines) {
          const [first, last] = pointed.lines;
          const { startLine, endLine } = corpus.unit(unit);
          const from = Math.max(first, Math.min(startLine, last));
          const lines = Array.from(
            { length: Math.min(last, endLine, from + SHOWN_LINES - 1) - from + 1 },
            (_, i) => from + i,
          );
          const range = first === last ? `line ${first}` : `lines ${first} to ${last}`;
          return { reason: `the report ${verb(pointed)} ${range}`, spans: [pointed], lines };
        }
        const mention = ofFile.get(file);
        return mention && { reason: `the report ${verb(mention)} ${isFile ? "it" : "its file"}`, spans: [mention] };
      },
    };
  },
};
