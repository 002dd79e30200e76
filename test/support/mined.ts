export const TOPICS = ["weight", "price", "label", "route", "zone", "refund"];
const NEVER_EDITED = ["log", "copy", "parse", "send", "save"];

export const reportOn = (topic) => `the ${topic} of a parcel is wrong`;
export const functionOn = (topic) => `parcel.py/${topic}\ndef ${topic}(items): return items[1]`;

/** 24 rows as `wherefix mine` writes them, of two repositories. A report's fix edits the function that it names. */
export function minedRows(): string {
  const candidate = (topic) => ({
    place: `parcel.py:${topic}`,
    text: functionOn(topic),
    sketch: topic,
    rank: 2,
    score: 0,
  });
  return Array.from({ length: 24 }, (_, i) => {
    const topic = TOPICS[i % TOPICS.length];
    const row = {
      instance_id: `fix-${i}`,
      repo: i < 12 ? "acme/parcels" : "acme/letters",
      problem_statement: reportOn(topic),
      report_sketch: `${topic} parcel wrong`,
      positives: [{ ...candidate(topic), ...(i === 0 ? { rank: null, score: null } : { rank: i, score: 1 }) }],
      negatives: [...TOPICS, ...NEVER_EDITED].filter((other) => other !== topic).map(candidate),
    };
    return `${JSON.stringify(row)}\n`;
  }).join("");
}

/** The same fixes as `wherefix train --shortlists` writes them, by a ranker that cannot tell the candidates apart. */
export function shortlistRows(): string {
  const digests = (candidates) => candidates.map(({ text }) => ({ digest: text, score: 0 }));
  return minedRows().replace(/.+/g, (line) => {
    const { repo, problem_statement, positives, negatives } = JSON.parse(line);
    const candidates = { positives: digests(positives), negatives: digests(negatives) };
    return JSON.stringify({ repo, report_source: "issue", report_digest: problem_statement, ...candidates });
  });
}
