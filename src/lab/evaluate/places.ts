// How a ranking of places and lines compares with what a fix edited. The published benchmarks have no such measure.
import { WherefixError } from "../../base/errors.ts";
import { isCallable } from "../../code/outline.ts";
import { ALWAYS_MARKED } from "../../localize/hits.ts";
import type { PlaceHit } from "../../localize/result.ts";
import type { Repository } from "../../repository/snapshot.ts";
import { labelsOf } from "../dataset/labels.ts";
import { type EditedPlace, editedPlacesOf, type FunctionLabel } from "../dataset/marks.ts";
import type { Labelled } from "./gold.ts";
import type { Found, Judgement } from "./metrics.ts";

/** In a shorter place, five marked lines are too easy a guess. */
const LONG_PLACE_LINES = 60;

/** Everything that a fix edited, whether or not a benchmark would label it. */
export interface FixEdits {
  readonly files: readonly string[];
  /** The one with most edited lines first. Without a patch, only functions are known, by name. */
  readonly places: readonly (EditedPlace | (FunctionLabel & { readonly kind: "function" }))[];
}

/** A patch says more than published lists do, so it is read even where those are the labels. */
export async function editedBy(
  { instance, labels }: Labelled,
  repository: Repository,
  signal?: AbortSignal,
): Promise<FixEdits> {
  const marks =
    labels.places || !instance.patch
      ? labels
      : await labelsOf(instance, repository, { rule: "patch", signal }).catch((error) => {
          if (error instanceof WherefixError && error.isBadInput) return labels;
          throw error;
        });
  const functions = labels.functions.map(({ path, name }) => ({ path, name, kind: "function" as const }));
  return {
    files: [...new Set([...labels.files, ...marks.files])],
    places: marks.places ? editedPlacesOf(marks) : functions,
  };
}

function isAt(hit: PlaceHit, place: FixEdits["places"][number]): boolean {
  if (hit.path !== place.path) return false;
  if ("lines" in place) return hit.kind === place.kind && hit.startLine === place.startLine;
  if (hit.kind === "closure") return hit.name.startsWith(`${place.name}.`);
  return hit.name === place.name && isCallable(hit);
}

function ranksWhere<T>(list: readonly T[], isRight: (item: T) => boolean): number[] {
  return list.flatMap((item, index) => (isRight(item) ? index + 1 : []));
}

/** The marked lines of the first hit that is right and long. */
function judgeLines(hits: readonly PlaceHit[], edited: FixEdits): Found | undefined {
  for (const hit of hits.slice(0, ALWAYS_MARKED)) {
    const place = edited.places.find((other) => isAt(hit, other));
    if (!place || !("lines" in place) || hit.endLine - hit.startLine + 1 <= LONG_PLACE_LINES) continue;
    return { gold: place.lines.length, ranks: ranksWhere(hit.focus, (line) => place.lines.includes(line)) };
  }
  return undefined;
}

/** Another tool's predictions have no `places`. */
export function judgeEdits(
  { files, places }: { readonly files: readonly string[]; readonly places?: readonly PlaceHit[] },
  edited: FixEdits,
): Pick<Judgement, "editedFile" | "place" | "line"> {
  const isEdited = (hit: PlaceHit) => edited.places.some((place) => isAt(hit, place));
  return {
    editedFile: { gold: edited.files.length, ranks: ranksWhere(files, (path) => edited.files.includes(path)) },
    place: places && { gold: edited.places.length, ranks: ranksWhere(places, isEdited) },
    line: places && judgeLines(places, edited),
  };
}
