// What `.gitattributes` declares for GitHub's Linguist: `linguist-vendored` and `linguist-generated`, set or unset.
import { gitignoreMatcher } from "../text/globs.ts";
import type { Samples } from "./classification.ts";
import { holdsAssets } from "./copies.ts";
import type { Folder } from "./tree.ts";

const FILE = ".gitattributes";
const ATTRIBUTE = /^(-?)linguist-(vendored|generated)(?:=(\w+))?$/;

type Origin = "vendored" | "generated";

interface Declaration {
  readonly folder: string;
  readonly matches: (path: string) => boolean;
  readonly origin: Origin;
  readonly isSet: boolean;
}

/** Many projects mark `*.js` or `static/*` only to correct the language that GitHub shows for them. */
function isAboutStatistics(pattern: string): boolean {
  const named = pattern.split("/").filter((step) => !/^\**(?:(?<=\*)\.[\w[\]]+)?$/.test(step));
  const name = named.at(-1);
  return name === undefined || holdsAssets({ name }) || /^(?:src|docs?|examples?|tests?|templates|web)$/.test(name);
}

function declarationsIn(text: string, folder: string): Declaration[] {
  return text.split("\n").flatMap((line) => {
    const [pattern = "", ...attributes] = line.trim().split(/\s+/);
    return attributes.flatMap((attribute) => {
      const [, minus, origin, value] = ATTRIBUTE.exec(attribute) ?? [];
      if (!origin || pattern.startsWith("#") || isAboutStatistics(folder + pattern)) return [];
      const isSet = !minus && value !== "false";
      return { folder, matches: gitignoreMatcher([pattern]), origin: origin as Origin, isSet };
    });
  });
}

/** The paths of the attribute files in some folders. */
export function attributeFiles(folders: readonly Folder[]): string[] {
  return folders.flatMap(({ path, files }) => (files.includes(FILE) ? path + FILE : []));
}

/** Gives what is declared of a path. `files` come with the outermost first, and the last declaration wins. */
export function declaredOrigins(
  files: readonly string[],
  samples: Samples,
): (path: string) => Origin | "own" | undefined {
  const declarations = files.flatMap((file) => declarationsIn(samples.get(file) ?? "", file.slice(0, -FILE.length)));
  return (path) => {
    const last = declarations.findLast(
      ({ folder, matches }) => path.startsWith(folder) && matches(path.slice(folder.length)),
    );
    return last && (last.isSet ? last.origin : "own");
  };
}
