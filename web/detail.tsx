import { type Hit, isUnit, permalink } from "../src/format/hit.ts";
import type { Evidence } from "../src/localize/result.ts";
import type { About } from "../src/server/about.ts";
import { printable } from "../src/text/printable.ts";
import { ask, type Scope } from "./api.ts";
import { CodeView } from "./code-view.tsx";
import { highlight } from "./highlight.ts";
import { type Editor, editorLink } from "./links.ts";
import { Reasons } from "./reasons.tsx";
import { figure } from "./strength.ts";
import { useAnswer } from "./use-answer.ts";

interface Props {
  readonly hit: Hit;
  readonly rank: number;
  readonly supporting: readonly Evidence[];
  readonly lit?: Evidence;
  readonly repository: About;
  readonly commit: string | null;
  readonly scope: Scope;
  readonly editor: Editor;
  readonly onPoint: (evidence?: Evidence) => void;
}

export function Detail({ hit, rank, supporting, lit, repository, commit, scope, editor, onPoint }: Props) {
  const { checkout, github } = repository;
  const source = useAnswer(
    (signal) =>
      ask("source", { repo: hit.repo, path: hit.path, ...scope }, signal).then(({ path, text }) => ({
        path,
        repo: hit.repo,
        scope,
        lines: highlight(text, path),
      })),
    [hit.repo, hit.path, scope],
  );
  const read = source.value;
  const lines = read?.path === hit.path && read.repo === hit.repo && read.scope === scope ? read.lines : undefined;
  const key = isUnit(hit) ? hit.id : hit.path;

  return (
    <>
      <header>
        <div class="title">
          <h2>{printable(isUnit(hit) ? hit.name : hit.path.split("/").at(-1)!)}</h2>
          <p>
            {hit.repo && `${printable(hit.repo)} · `}
            {printable(hit.path)}
            {isUnit(hit) && `:${hit.startLine}–${hit.endLine}`}
          </p>
        </div>
        <span class="standing">
          #{rank} · {hit.confidence === null && "score "}
          <b>{figure(hit)}</b>
        </span>
        {checkout && (
          <a class="button" href={editorLink(editor, checkout, hit)}>
            Open in {editor}
          </a>
        )}
        {github && commit && (
          <a class="button" href={permalink(`${github}/blob/${commit}`, hit)} target="_blank" rel="noreferrer">
            GitHub ↗
          </a>
        )}
      </header>
      <Reasons key={`reasons ${key}`} evidence={hit.evidence} lit={lit} onPoint={onPoint} />
      {source.error && (
        <p role="alert" class="notice error">
          {source.error.message}
        </p>
      )}
      {lines && <CodeView key={key} hit={hit} lines={lines} supporting={supporting} lit={lit} />}
    </>
  );
}
