export const TOPICS = ["weight", "price", "label", "route", "zone", "refund"];

export const reportOn = (topic) => `the ${topic} of a parcel is wrong`;
export const functionOn = (topic) => `parcel.py/${topic}\ndef ${topic}(items): return items[1]`;

/** 24 rows as `wherefix mine` writes them, of two repositories. A report's fix edits the function that it names. */
export function minedRows(): string {
  const candidate = (topic) => ({ place: `parcel.py:${topic}`, text: functionOn(topic), sketch: topic, score: 0 });
  return Array.from({ length: 24 }, (_, i) => {
    const topic = TOPICS[i % TOPICS.length];
    const row = {
      instance_id: `fix-${i}`,
      repo: i < 12 ? "acme/parcels" : "acme/letters",
      problem_statement: reportOn(topic),
      report_sketch: `${topic} parcel wrong`,
      positives: [{ ...candidate(topic), score: i === 0 ? null : 1 }],
      negatives: TOPICS.filter((other) => other !== topic).map(candidate),
    };
    return `${JSON.stringify(row)}\n`;
  }).join("");
}
