// What a file's text says about whose it is: its copyright notice, and what it imports.
import { groupBy } from "../base/memo.ts";
import { stemOfPath } from "../text/names.ts";
import type { Folder } from "./tree.ts";

/** Notices and imports stand this early in a file. */
const HEAD_LENGTH = 3000;

const NOTICE =
  /(?:[Cc]opyright|COPYRIGHT|©)[ :]*(?=\([Cc]\)|©|\d{4}|[A-Z][a-z])(.{1,120})|\([Cc]\) (?=\d{4}|[A-Z])(.{1,120})/;
const NO_HOLDER = new Set(
  "the and by copyright present all rights reserved year owner holder holders license notice".split(" "),
);
const IMPORT =
  /^\s*(?:import|from|use|using|require\w*|include\w*|#\s*include)\b.*|\b(?:from |require\()["'].*|^\t(?:\w+ )?"[\w./-]+"/gm;
const NAMESPACE = /^(?:<\?php\s+)?(?:namespace|package) +([\w.\\]+)/m;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}[\p{L}\d_-]*/gu) ?? [];

/** The first word of a copyright holder's name. */
function holderOf(text: string): string | undefined {
  const [, long, short] = NOTICE.exec(text.slice(0, HEAD_LENGTH)) ?? [];
  return wordsOf(long ?? short ?? "").find((word) => word.length > 2 && !NO_HOLDER.has(word));
}

/** How many steps up a relative import climbs: `../../a` and Python's `from ...a` take two. */
function climbOf(line: string): number {
  const dots = /^\s*from (\.+)/.exec(line)?.[1];
  return dots ? dots.length - 1 : line.split("../").length - 1;
}

/** Tells a project's own files from those of others. */
export class Authorship {
  private readonly holders: ReadonlySet<string | undefined>;
  private readonly foldersByName: ReadonlyMap<string, Folder[]>;

  /** `ownTexts` are some of the project's files, and `ownFolders` all folders that are not in doubt. */
  constructor(ownTexts: readonly string[], introduction: string, ownFolders: readonly Folder[]) {
    this.holders = new Set([...ownTexts.map(holderOf), ...wordsOf(introduction)]);
    this.foldersByName = groupBy(ownFolders, ({ name }) => name.toLowerCase());
  }

  /** `path` is the file's, from `suspect`. A library names its own authors, and never imports its host. */
  of(text: string, path: string, suspect: Folder): "own" | "foreign" | undefined {
    const holder = holderOf(text);
    if (holder) return this.holders.has(holder) ? "own" : "foreign";
    const head = text.slice(0, HEAD_LENGTH);
    const depth = path.split("/").length - 1;
    const leaves = (line: string) => climbOf(line) > depth || /["'][@~]\//.test(line) || this.namesOwnModule(line);
    const namespace = wordsOf(NAMESPACE.exec(head)?.[1] ?? "");
    const isInOwnNamespace = namespace.indexOf(suspect.name.toLowerCase()) > 0;
    return isInOwnNamespace || head.match(IMPORT)?.some(leaves) ? "own" : undefined;
  }

  /** Whether two steps of an import are one of the project's folders and something in it. */
  private namesOwnModule(line: string): boolean {
    const steps = wordsOf(line.slice(0, 200));
    return steps
      .slice(1)
      .some((step, i) =>
        this.foldersByName
          .get(steps[i]!)
          ?.some(
            (folder) =>
              folder.files.some((name) => stemOfPath(name).toLowerCase() === step) ||
              this.foldersByName.get(step)?.some(({ parent }) => parent === folder),
          ),
      );
  }
}
