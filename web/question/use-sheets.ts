import { useReducer, useState } from "preact/hooks";
import type { About } from "../../src/server/about.ts";
import { useEvent } from "../use-event.ts";
import { blankQuestion } from "./question.ts";
import { Sheets } from "./sheets.ts";

export function useSheets(repository: About): Sheets {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [sheets] = useState(() => new Sheets(blankQuestion(repository), redraw));
  useEvent("popstate", () => sheets.followHistory());
  // A log that is too long to be kept makes the browser ask before it leaves.
  useEvent("beforeunload", (event) => sheets.store() || event.preventDefault());
  // A phone discards a hidden tab without any further event.
  useEvent("visibilitychange" as keyof WindowEventMap, () => document.hidden && sheets.store());
  return sheets;
}
