// The user's work in this tab. Each entry of the browser's history shows one sheet, and nothing overwrites a sheet
// that was asked or a report that was replaced, so Back always leads to them.
import type { Answer } from "../answer/answer.ts";
import { difference, type UserQuestion } from "./question.ts";

const MAX_SHEETS = 20;
const KEY = "wherefix-sheet-";

export interface Sheet {
  readonly id: number;
  question: UserQuestion;
  isAsked: boolean;
  /** Until it has its own, that of the sheet which it grew from. */
  answer?: Answer;
  /** The sheet whose report this one replaced, and with which. */
  readonly replaced?: { readonly id: number; readonly by: string };
}

export const isAnswered = ({ question, answer }: Sheet) =>
  answer !== undefined && !difference(question, answer.question);

export class Sheets {
  /** How often the current sheet was put aside for an unrelated one. */
  turns = 0;
  /** The current one first, and then by when they were last shown. */
  #sheets = restored();
  readonly #blank: UserQuestion;
  readonly #onChange: () => void;

  constructor(blank: UserQuestion, onChange: () => void) {
    this.#blank = blank;
    this.#onChange = onChange;
    this.#bringUp(this.#withId(history.state ?? this.#sheets[0]?.id ?? Math.random()));
    history.replaceState(this.current.id, "");
  }

  get current(): Sheet {
    return this.#sheets[0]!;
  }

  /** The other sheets, each question once. */
  get recent(): Sheet[] {
    const firstWith = (question: UserQuestion) => this.#sheets.find((sheet) => !difference(question, sheet.question));
    return this.#sheets.slice(1).filter((sheet) => sheet === firstWith(sheet.question));
  }

  get canUndo(): boolean {
    return this.current.replaced?.by === this.current.question.report;
  }

  edit(change: Partial<UserQuestion>): void {
    const { question, answer, isAsked } = this.current;
    if (isAsked) this.#push({ id: Math.random(), question, answer, isAsked: false });
    this.current.question = { ...question, ...change };
    this.#onChange();
  }

  /** Puts another report in, in a way that can be undone. */
  replace(change: Partial<UserQuestion> & Pick<UserQuestion, "report">, { isAsked = false } = {}): void {
    const { id, question, answer } = this.current;
    this.#push({
      id: Math.random(),
      question: { ...question, ...change },
      isAsked,
      answer: change.report ? answer : undefined,
      replaced: question.report ? { id, by: change.report } : undefined,
    });
    this.#turn();
  }

  undo(): void {
    this.open(this.current.replaced!.id);
  }

  open(id: number): void {
    this.#push(this.#withId(id));
    this.#turn();
  }

  followHistory(): void {
    this.#bringUp(this.#withId(history.state ?? this.current.id));
    this.#turn();
  }

  /** The user may have typed on, so the current sheet can be a later one than that which was asked. */
  record(asked: Sheet, answer: Answer): void {
    asked.answer = answer;
    this.current.answer = answer;
    this.#onChange();
  }

  /** Keeps the questions for a reload, as many as the browser has room for. Says whether the current one is kept. */
  store(): boolean {
    for (const key of Object.keys(sessionStorage)) if (key.startsWith(KEY)) sessionStorage.removeItem(key);
    const outcomes = this.#sheets.map((sheet, at) => {
      const { id, question, isAsked } = sheet;
      try {
        sessionStorage.setItem(KEY + at, JSON.stringify({ id, question, isAsked: isAsked || isAnswered(sheet) }));
        return true;
      } catch {
        return false;
      }
    });
    return outcomes[0]!;
  }

  #withId(id: number): Sheet {
    return this.#sheets.find((sheet) => sheet.id === id) ?? { id, question: this.#blank, isAsked: false };
  }

  #bringUp(sheet: Sheet): void {
    const others = this.#sheets.filter((other) => other !== sheet && other.question.report !== "");
    this.#sheets = [sheet, ...others].slice(0, MAX_SHEETS);
  }

  #push(sheet: Sheet): void {
    this.#bringUp(sheet);
    history.pushState(sheet.id, "");
  }

  #turn(): void {
    this.turns++;
    this.#onChange();
  }
}

function restored(): Sheet[] {
  const stored = Array.from({ length: MAX_SHEETS }, (_, at) => sessionStorage.getItem(KEY + at));
  return stored.flatMap((json) => (json === null ? [] : JSON.parse(json)));
}
