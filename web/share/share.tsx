import { useRef, useState } from "preact/hooks";
import type { About } from "../../src/server/about.ts";
import type { Answer } from "../answer/answer.ts";
import { Modal } from "../modal.tsx";
import { Problem } from "../notices.tsx";
import { requestFor } from "../question/question.ts";
import { ask } from "../server/api.ts";
import { useReply } from "../server/use-reply.ts";
import { markdownOf } from "./markdown.ts";
import { savedPageOf } from "./saved-page.tsx";

interface Props {
  readonly repository: About;
  readonly answer: Answer;
}

interface Form {
  readonly name: string;
  readonly title: string;
  readonly note: string;
  /** It is downloaded under this name, and not copied. */
  readonly fileName?: string;
  write(answer: Answer, repository: About, signal: AbortSignal): Promise<string>;
}

const FORMS: readonly Form[] = [
  {
    name: "Markdown",
    title: "Markdown for an issue",
    note: "The best places, with their reasons and likeliest lines.",
    write: markdownOf,
  },
  {
    name: "For an agent",
    title: "The context for an agent",
    note: "The likeliest code as it is now, with line numbers. Give it to the agent with the report.",
    write: async ({ question }, _, signal) => (await ask("context", requestFor(question), signal)).text,
  },
  {
    name: "Save page",
    title: "A page to hand on",
    note: "One HTML file that needs no server. It holds the report, with secrets crossed out, and the best places with their reasons and code.",
    fileName: "wherefix.html",
    write: savedPageOf,
  },
];

export function Share(props: Props) {
  const [form, setForm] = useState<Form>();
  return (
    <span class="share">
      {FORMS.map((each) => (
        <button key={each.name} type="button" class="button" title={each.title} onClick={() => setForm(each)}>
          {each.name}
        </button>
      ))}
      {form && <Handover {...props} form={form} onClose={() => setForm(undefined)} />}
    </span>
  );
}

function Handover({ repository, answer, form, onClose }: Props & { form: Form; onClose: () => void }) {
  const { value: text, error } = useReply((signal) => form.write(answer, repository, signal), [answer]);
  const [isDone, setDone] = useState(false);
  const box = useRef<HTMLTextAreaElement>(null);
  const { title, note, fileName } = form;

  function handOver() {
    if (fileName) download(text!, fileName);
    else {
      box.current!.select();
      // `navigator.clipboard` is missing on a page that another machine serves without TLS.
      document.execCommand("copy");
    }
    setDone(true);
  }

  const [action, done] = fileName ? ["Download", "Downloaded."] : ["Copy", "Copied."];
  return (
    <Modal title={title} onClose={onClose}>
      <form method="dialog" class={fileName ? "" : "wide"}>
        <p>{note}</p>
        {!fileName && <textarea ref={box} aria-label={title} readOnly value={text ?? ""} placeholder="Writing…" />}
        <Problem message={error?.message} />
        <footer>
          <span role="status">{isDone && done}</span>
          <button type="submit" class="button">
            Close
          </button>
          <button type="button" class="primary" disabled={text === undefined} onClick={handOver}>
            {action}
          </button>
        </footer>
      </form>
    </Modal>
  );
}

function download(html: string, fileName: string): void {
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}
