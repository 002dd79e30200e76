import { WherefixError } from "../base/errors.ts";
import { outlineOfText } from "./formats/read.ts";
import type { LanguageName } from "./languages.ts";
import type { Outline } from "./outline.ts";

/** MATLAB and Mathematica use `.m` too. */
const OBJECTIVE_C = /^[ \t]*(?:#\s*(?:import|include)|@(?:import|interface|implementation))\b/m;

/** A file's units: by the grammar of its language if it has one and that succeeds, else line by line. */
export async function readOutline(source: string, path: string, language: LanguageName | undefined): Promise<Outline> {
  if (!language || (language === "objc" && !OBJECTIVE_C.test(source))) return outlineOfText(source, path);
  const { outlineOf } = await import("./parse.ts");
  return outlineOf(source, language).catch((error) => {
    // A grammar that does not load is no fault of the file, so that failure must not be stored as its outline.
    if (error instanceof WherefixError && error.code === "internal") throw error;
    return { ...outlineOfText(source, path), unparsable: true, isTentative: !(error instanceof WherefixError) };
  });
}
