import type { PlaceKind } from "../../code/outline.ts";
import type { UnitName } from "./instance.ts";

export interface FunctionLabel extends UnitName {
  /** Absent where a published name fits several overloads, or nothing. */
  readonly startLine?: number;
}

/** A place of the code before the fix. Its path, name and start tell it from every other. */
export interface PlaceLabel extends UnitName {
  readonly kind: PlaceKind;
  readonly startLine: number;
  readonly endLine: number;
}

export interface EditedPlace extends PlaceLabel {
  /**
   * The weightiest thing that changes in it: its `code`; an `addition` of whole functions among its lines or beside
   * them; only an `import`; or only a `comment`, a docstring or white space.
   */
  readonly change: "code" | "addition" | "import" | "comment";
  /** Where it changes so, in order: the removed lines, and the line before an insertion or else the place's first. */
  readonly lines: readonly number[];
}

export interface PlaceMarks {
  /** In every file that is ranked and no test, whatever reads it. */
  readonly places: readonly EditedPlace[];
  /** The functions after which new code is put, where it touches no stretch. They are not edited by that. */
  readonly followedByNewCode: readonly PlaceLabel[];
}

/** The places that a patch, or a published list, marks as changed. Only a patch gives `PlaceMarks`. */
export interface Marks extends Partial<PlaceMarks> {
  readonly files: readonly string[];
  readonly functions: readonly FunctionLabel[];
  /** Classes whose own lines were edited, and files whose top-level code was (with the name ""). */
  readonly outside: readonly UnitName[];
  /** Published labels, still in the lists above, that name nothing; or files where the patch does not fit. */
  readonly unresolved: readonly string[];
}

/** The places whose code changes; or, if a fix changes no existing code, those that new code joins. Most lines first. */
export function editedPlacesOf({ places = [] }: Marks): EditedPlace[] {
  const changing = (wanted: EditedPlace["change"]) => places.filter(({ change }) => change === wanted);
  const edited = changing("code").length > 0 ? changing("code") : changing("addition");
  return edited.sort((a, b) => b.lines.length - a.lines.length);
}
