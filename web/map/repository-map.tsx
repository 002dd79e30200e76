import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { FileHit } from "../../src/localize/result.ts";
import { count } from "../../src/text/count.ts";
import { printable } from "../../src/text/printable.ts";
import { type Answer, fullPath } from "../answer/answer.ts";
import { figure, strength } from "../answer/strength.ts";
import { Problem } from "../notices.tsx";
import { scopeOf } from "../question/question.ts";
import { ask } from "../server/api.ts";
import { useReply } from "../server/use-reply.ts";
import { Wrapping } from "../wrapping.tsx";
import { descend, isFolder, type MapRow, rowsFound, rowsIn, stepsOf, treeOf } from "./tree.ts";

/** Nobody reads more; the rest can be found by name. */
const MAX_ROWS = 200;

interface Props {
  readonly answer?: Answer;
  readonly selected?: string;
  readonly onPick: (path: string) => void;
}

/** Where in the project the suspects lie: its folders, with only the ways to them opened. */
export function RepositoryMap({ answer, selected, onPick }: Props) {
  const scope = answer && scopeOf(answer.question);
  const listing = useReply((signal) => ask("files", scope ?? {}, signal), [scope?.rev], [answer]);
  const ranked = answer?.result.files;
  const hits = useMemo(() => new Map(ranked?.map((hit) => [fullPath(hit), hit])), [ranked]);
  const root = useMemo(() => {
    const heats = new Map([...hits].map(([path, hit]) => [path, strength(hit, ranked!)]));
    return treeOf(listing.value?.files.map(({ path }) => path) ?? [], heats);
  }, [listing.value, hits]);

  const [view, setView] = useState({ answer, folder: "", search: "" });
  const { folder, search } = view.answer === answer ? view : { folder: "", search: "" };
  const here = descend(root, folder);
  const { suspects, others } = useMemo(
    () => (search.trim() ? { suspects: [], others: rowsFound(root, search) } : rowsIn(here)),
    [root, here, search],
  );

  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => pane.current!.scrollTo(0, 0), [answer, folder, search]);

  function enter(path: string) {
    setView({ answer, folder: path, search: "" });
    // The button that had the focus is about to go.
    pane.current!.focus({ preventScroll: true });
  }

  const row = (each: MapRow) => (
    <Row
      key={each.entry.path}
      row={each}
      hit={hits.get(each.entry.path)}
      isSelected={each.entry.path === selected}
      onClick={() => (isFolder(each.entry) ? enter : onPick)(each.entry.path)}
    />
  );

  return (
    <section class="panel map" aria-label="Map">
      <header>
        <h2>{answer ? "Where the suspects lie" : "Repository"}</h2>
        <input
          type="search"
          aria-label="Find a file"
          placeholder={listing.value ? `Find in ${count(root.files, "file")}` : "Find a file"}
          spellcheck={false}
          value={search}
          onInput={({ currentTarget }) => setView({ answer, folder, search: currentTarget.value })}
          onKeyDown={({ key }) => key === "Enter" && search.trim() && others[0] && onPick(others[0].entry.path)}
        />
      </header>
      <Problem message={listing.error?.message} />
      {here !== root && !search.trim() && <Breadcrumbs path={here.path} onEnter={enter} />}
      <section class="entries" ref={pane} aria-label="Folders and files" tabIndex={-1}>
        {suspects.map(row)}
        {suspects.length > 0 && others.length > 0 && <h3 class="hint">Also here</h3>}
        {others.slice(0, MAX_ROWS).map(row)}
        {others.length > MAX_ROWS && <p class="hint">{others.length - MAX_ROWS} more can be found by name.</p>}
        {search.trim() && others.length === 0 && <p class="empty">No ranked file has that in its path.</p>}
      </section>
    </section>
  );
}

function Row(props: { row: MapRow; hit?: FileHit; isSelected: boolean; onClick: () => void }) {
  const { row, hit, isSelected, onClick } = props;
  const { entry, label, depth } = row;
  return (
    <button
      type="button"
      class={isFolder(entry) ? "entry folder" : "entry"}
      style={{ "--depth": depth, "--heat": `${Math.round(100 * entry.heat)}%` }}
      aria-current={isSelected}
      onClick={onClick}
    >
      <span class="label">
        <Wrapping text={label} />
      </span>
      {hit ? <b>{figure(hit)}</b> : isFolder(entry) && <span class="hint">{count(entry.files, "file")} ›</span>}
    </button>
  );
}

function Breadcrumbs({ path, onEnter }: { path: string; onEnter: (path: string) => void }) {
  const steps = stepsOf(path);
  return (
    <nav class="breadcrumbs" aria-label="Folders above">
      {["All", ...steps.slice(0, -1)].map((step, at) => (
        <button key={at} type="button" onClick={() => onEnter(steps.slice(0, at).join(""))}>
          {printable(step)}
        </button>
      ))}
      <b>{printable(steps.at(-1)!)}</b>
    </nav>
  );
}
