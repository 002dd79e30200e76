import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isIssueUrl } from "../../src/github/issue-url.ts";
import { answerTo } from "../answer/answer.ts";
import { ask } from "../server/api.ts";
import { asTyped, type UserQuestion } from "./question.ts";
import { isAnswered, type Sheet, type Sheets } from "./sheets.ts";

const LONE_URL = /^\s*https?:\/\/\S+\s*$/i;

export interface AskingState {
  readonly isPending: boolean;
  /** What went wrong last. It goes as soon as the user changes anything. */
  readonly problem?: string;
  rank(): void;
  stop(): void;
  complain(problem: string): void;
}

/** Gets the current sheet its answer. */
export function useAsking(sheets: Sheets): AskingState {
  const running = useRef<{ sheet: Sheet; cancellation: AbortController }>(undefined);
  const [isPending, setPending] = useState(false);
  const [complaint, setComplaint] = useState<{ problem: string; question: UserQuestion }>();
  const complain = (problem: string) => setComplaint({ problem, question: sheets.current.question });

  function stop() {
    running.current?.cancellation.abort();
    running.current = undefined;
    setPending(false);
  }

  async function rank() {
    const sheet = sheets.current;
    if (running.current?.sheet === sheet) return;
    stop();
    const cancellation = new AbortController();
    running.current = { sheet, cancellation };
    sheet.isAsked = true;
    setPending(true);
    setComplaint(undefined);
    try {
      await answer(sheets, sheet, cancellation.signal);
    } catch (error) {
      if (cancellation.signal.aborted) return;
      // So that the user corrects this sheet, and Back does not lead to the mistake.
      sheet.isAsked = isAnswered(sheet);
      complain((error as Error).message);
    }
    if (!cancellation.signal.aborted) stop();
  }

  // A sheet that was kept over a reload, or left before its answer came, is asked again.
  useLayoutEffect(() => {
    stop();
    if (sheets.current.isAsked && !isAnswered(sheets.current)) void rank();
  }, [sheets.turns]);

  const problem = complaint?.question === sheets.current.question ? complaint.problem : undefined;
  return { isPending, problem, rank, stop, complain };
}

/** An issue's address is replaced by its text, on a sheet that is then asked in turn. */
async function answer(sheets: Sheets, sheet: Sheet, signal: AbortSignal): Promise<void> {
  const { question } = sheet;
  if (!LONE_URL.test(question.report)) return sheets.record(sheet, await answerTo(question, signal));
  if (!isIssueUrl(question.report)) {
    throw new Error("Only a GitHub issue or pull request can be fetched. Paste the text of any other page.");
  }
  const { report } = await ask("issue", { url: question.report }, signal);
  sheet.isAsked = false;
  // An issue that is only an address is no request to fetch that too.
  sheets.replace({ report: asTyped(report) }, { isAsked: !LONE_URL.test(report) });
}
