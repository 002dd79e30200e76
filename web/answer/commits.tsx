import type { CommitHit } from "../../src/localize/result.ts";
import { percent } from "../../src/text/percent.ts";
import { printable } from "../../src/text/printable.ts";
import { shortId } from "../../src/text/short-id.ts";

/** More would be as much work as bisecting. */
const MAX_COMMITS = 5;
const LEAST_SHARE = 0.01;

export function Commits({ commits = [], github }: { commits?: readonly CommitHit[]; github: string | null }) {
  const shown = commits.slice(0, MAX_COMMITS).filter(({ share }, at) => at === 0 || share >= LEAST_SHARE);
  return (
    shown.length > 0 && (
      <section class="commits" aria-label="Suspect commits">
        <h2>
          Suspect commits <span class="hint">share of suspicion</span>
        </h2>
        {shown.map(({ id, subject, date, share, reasons }) => (
          <details key={id}>
            <summary>
              <code>{shortId(id)}</code>
              <span>{printable(subject)}</span>
              <b>{percent(share)}</b>
            </summary>
            <ul class="hint">
              {reasons.map((reason) => (
                <li key={reason}>{printable(reason)}</li>
              ))}
              <li>
                committed on {date.split("T")[0]}{" "}
                {github && (
                  <a href={`${github}/commit/${id}`} target="_blank" rel="noreferrer">
                    GitHub ↗
                  </a>
                )}
              </li>
            </ul>
          </details>
        ))}
      </section>
    )
  );
}
