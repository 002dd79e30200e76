// The answer as one file without scripts. The page's own components draw it and the browser writes it out, so a user's
// text is escaped just as it is on the page.
import { type ComponentChildren, render } from "preact";
import type { Hit } from "../../src/format/hit.ts";
import type { About } from "../../src/server/about.ts";
import { printable } from "../../src/text/printable.ts";
import { type Answer, textOf, versionOf } from "../answer/answer.ts";
import { Commits } from "../answer/commits.tsx";
import { HitSummary } from "../answer/hit-summary.tsx";
import { legendOf } from "../answer/ranking.tsx";
import { Reasons, reasonsOf } from "../answer/reasons.tsx";
import { Listing } from "../code/code-view.tsx";
import { githubLink } from "../code/links.ts";
import { Warnings } from "../notices.tsx";
import { titleOf } from "../question/question.ts";
import { Excerpts, MAX_WHOLE_REPORT, Marked } from "../question/report-text.tsx";
import { ask } from "../server/api.ts";
import { committedLines } from "./committed.ts";

const PLACES = 10;
const OTHERS = 5;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

export async function savedPageOf(answer: Answer, repository: About, signal: AbortSignal): Promise<string> {
  const { github } = repository;
  const { question, result } = answer;
  const places = result.places.slice(0, PLACES);
  const [{ report }, numbers, styles] = await Promise.all([
    ask("redact", { report: question.report }, signal),
    committedLines(places, answer, repository, signal),
    styleSheets(signal),
  ]);
  const linkTo = (hit: Hit) => {
    const lines = numbers.get(hit.path);
    return lines ? githubLink(github!, result.commit!, hit, lines) : undefined;
  };
  const title = printable(titleOf({ report }));
  const supporting = places[0] ? reasonsOf(places[0]).pros.flatMap(({ reportSpans }) => reportSpans) : [];
  const marked = { text: report, supporting, lit: [] };

  const body = markupOf(
    <main class="saved">
      <h1>{title}</h1>
      <p class="hint">
        Ranked by wherefix in {repository.name}, for {versionOf(answer, repository)}. {places[0] && legendOf(places[0])}
      </p>
      <Warnings warnings={result.warnings} />
      <h2>Report</h2>
      <div class="panel report-text">
        {report.length > MAX_WHOLE_REPORT ? (
          <Excerpts {...marked} />
        ) : (
          <pre>
            <Marked {...marked} />
          </pre>
        )}
      </div>
      <h2>Places</h2>
      {places.map((hit, at) => (
        <Place key={hit.id} hits={result.places} position={at} text={textOf(hit, result)} link={linkTo(hit)} />
      ))}
      <Commits commits={result.commits} github={github} />
      <List title="Files" hits={result.files} />
      <List title="Tests" hits={result.tests} />
    </main>,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${markupOf(<title>{title}</title>)}
<style>${styles.join("\n")}</style>
${body}
</html>
`;
}

/** Fetched again, because the rules that the browser has parsed lose each shorthand that holds a variable. */
function styleSheets(signal: AbortSignal): Promise<string[]> {
  return Promise.all(
    [...document.querySelectorAll<HTMLLinkElement>("link[rel=stylesheet]")].map(async ({ href }) =>
      (await fetch(href, { signal })).text(),
    ),
  );
}

function markupOf(content: ComponentChildren): string {
  const holder = document.createElement("div");
  render(content, holder);
  return holder.innerHTML;
}

function Place(props: { hits: readonly Hit[]; position: number; text?: string; link?: string }) {
  const { hits, position, text, link } = props;
  const hit = hits[position]!;
  return (
    <details class="panel" open={position === 0}>
      <summary class="hit">
        <HitSummary hits={hits} position={position} />
      </summary>
      <Reasons hit={hit} />
      <p class="focus-lines hint">
        An arrow marks the likeliest lines to edit.
        {link && (
          <a href={link} rel="noreferrer">
            GitHub ↗
          </a>
        )}
      </p>
      {/* Without its evidence, it shows none of the code elsewhere in the file. */}
      <div class="code">
        {text !== undefined && <Listing hit={{ ...hit, evidence: [] }} text={text} supporting={reasonsOf(hit).pros} />}
      </div>
    </details>
  );
}

function List({ title, hits }: { title: string; hits: readonly Hit[] }) {
  return (
    hits.length > 0 && (
      <>
        <h2>{title}</h2>
        <div class="panel">
          {hits.slice(0, OTHERS).map((_, at) => (
            <div key={at} class="hit">
              <HitSummary hits={hits} position={at} />
            </div>
          ))}
        </div>
      </>
    )
  );
}
