import type { About } from "../../src/server/about.ts";
import type { CoverageFile, UserQuestion } from "./question.ts";

interface Props {
  readonly repository: About;
  readonly question: UserQuestion;
  readonly onEdit: (change: Partial<UserQuestion>) => void;
}

export function Options({ repository, question, onEdit }: Props) {
  const field = (name: "rev" | "since", label: string, placeholder: string, title: string) => (
    <label class="field" title={title}>
      {label}
      <input
        {...{ placeholder, spellcheck: false, autocapitalize: "off" }}
        value={question[name]}
        onInput={({ currentTarget }) => onEdit({ [name]: currentTarget.value })}
      />
    </label>
  );
  const tick = (name: "tests" | "history", label: string, title: string) => (
    <label title={title}>
      <input type="checkbox" checked={question[name]} onChange={() => onEdit({ [name]: !question[name] })} />
      {label}
    </label>
  );
  const usual = repository.rev ?? (repository.checkout ? "working tree" : "HEAD");

  return (
    <>
      <Coverage files={question.coverage} onChange={(coverage) => onEdit({ coverage })} />
      <div class="revisions">
        {field("rev", "At", usual, "The branch, tag or commit to rank")}
        {repository.runs && field("since", "Since", "last good one", "A tag or commit at which it still worked")}
      </div>
      {tick("tests", "Tests", "Let test code into the main lists")}
      {tick("history", "History", "Use past commits as evidence")}
    </>
  );
}

function Coverage({ files, onChange }: { files: readonly CoverageFile[]; onChange(files: CoverageFile[]): void }) {
  const without = (file: CoverageFile) => files.filter((other) => other !== file);
  return (
    files.length > 0 && (
      <ul class="coverage" aria-label="Coverage">
        {files.map((file, at) => (
          <li key={at}>
            <span class="clipped">{file.name}</span>
            <span class="hint">{at === 0 ? "coverage of the failing run" : "of a passing run"}</span>
            {at > 0 && (
              <button type="button" class="button" onClick={() => onChange([file, ...without(file)])}>
                Mark as failing
              </button>
            )}
            <button
              type="button"
              class="quiet"
              aria-label={`Remove ${file.name}`}
              onClick={() => onChange(without(file))}
            >
              ✕
            </button>
          </li>
        ))}
      </ul>
    )
  );
}
