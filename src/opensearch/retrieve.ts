import * as z from "zod/mini";
import { groupBy, oncePer } from "../base/memo.ts";
import { moduleSteps } from "../code/module-steps.ts";
import { termsOfReport } from "../evidence/query-terms.ts";
import type { History } from "../index/history.ts";
import type { Report } from "../report/report.ts";
import { sharedEnding } from "../text/names.ts";
import { countDocumentsWith, type Tally } from "./frequencies.ts";
import type { ListedFile } from "./layout.ts";
import { type Question, scoringQuery } from "./question.ts";
import { anyOf, MissingDocument, onlyFields, search, total } from "./reading.ts";
import type { SearchServer } from "./server.ts";

/** How much is fetched for one report, of code and of tests. The time of a query grows with it. */
const QUOTAS = { code: { files: 300, characters: 3_000_000 }, tests: { files: 30, characters: 600_000 } };
const SCORED_PER_TAKEN = 3;
/**
 * Beside a file's share of the best score: fixes return to files that often change, and a large file takes the room of
 * many. Chosen for how many of the embedded index's first ten files are retrieved, on training issues.
 */
const WEIGHTS = { changes: 0.25, size: -0.02 };
/** The best few are taken whatever their size. */
const ALWAYS = 10;
const MAX_NAMESAKES = 3;
const MAX_POINTED = 60;
const ROLES = { field: "role", size: 10 };

type Quota = (typeof QUOTAS)["code"];

export interface Retrieved {
  readonly files: ReadonlySet<ListedFile>;
  /** For each of the report's terms, the files with it by role. Absent if every file was taken. */
  readonly tallies?: ReadonlyMap<string, Tally>;
}

const byLastStep = oncePer((files: readonly ListedFile[]) => groupBy(files, ({ path }) => moduleSteps(path).at(-1)!));

/** The files that the report's frames, diffs, paths and links may mean. The evidence decides whether they do. */
function pointedFiles({ traces, hunks, mentions }: Report, files: readonly ListedFile[]): ListedFile[] {
  const paths = [
    ...hunks.map(({ path }) => path),
    ...mentions.map(({ kind, text }) => (kind === "path" || kind === "link" ? text : undefined)),
    ...traces.flatMap(({ frames }) => frames.map(({ path }) => path)),
  ];
  const pointed = new Set<ListedFile>();
  for (const path of new Set(paths)) {
    if (!path || pointed.size >= MAX_POINTED) continue;
    const steps = moduleSteps(path);
    const fits = (byLastStep(files).get(steps.at(-1)!) ?? []).map((file) => ({
      file,
      shared: sharedEnding(moduleSteps(file.path), steps),
    }));
    for (const { file } of fits.sort((a, b) => b.shared - a.shared).slice(0, MAX_NAMESAKES)) pointed.add(file);
  }
  return [...pointed];
}

function within(quota: Quota, files: readonly ListedFile[]): ListedFile[] {
  let room = quota.characters;
  return files.slice(0, quota.files).filter(({ characters }, at) => {
    if (characters > room && at >= ALWAYS) return false;
    room -= characters;
    return true;
  });
}

const answer = z.object({
  hits: z.object({
    total,
    hits: z.array(z.object({ _score: z.number(), fields: z.object({ key: z.tuple([z.string()]) }) })),
  }),
});

const liveFilter = (files: readonly ListedFile[]) => [
  anyOf(
    "key",
    files.map(({ key }) => key),
  ),
];

export interface Wanted {
  readonly report: Report;
  readonly question: Question;
  readonly files: readonly ListedFile[];
  /** It arrives while the server searches. */
  readonly history: Promise<History | undefined>;
  readonly signal?: AbortSignal;
}

async function bestFiles(server: SearchServer, wanted: Wanted, quota: Quota): Promise<readonly ListedFile[]> {
  const { question, files, signal } = wanted;
  if (within(quota, files).length === files.length) return files;
  const query = scoringQuery(question, liveFilter(files));
  const size = SCORED_PER_TAKEN * quota.files;
  const body = { size, query, sort: ["_score", "key"], track_total_hits: true, ...onlyFields("key") };
  const { hits, total } = (await search(server, server.documents, { body, answer, scored: true, signal })).hits;
  // Each search may reach other replicas, so each must show that it saw every file.
  if (total.value < files.length) throw new MissingDocument(server);
  const shares = new Map(hits.map(({ _score, fields }) => [fields.key[0], _score && _score / hits[0]!._score]));

  const history = await wanted.history;
  const changes = files.map(({ path }) => Math.log1p(history?.changesOf(path).length ?? 0));
  const most = changes.reduce((a, b) => Math.max(a, b), 1);
  const worth = files.map(
    ({ key, characters }, at) =>
      (shares.get(key) ?? 0) + (WEIGHTS.changes * changes[at]!) / most + WEIGHTS.size * Math.log(1000 + characters),
  );
  return within(
    quota,
    [...files.keys()].sort((a, b) => worth[b]! - worth[a]!).map((at) => files[at]!),
  );
}

/** The first stage, on the server: those of the files that are worth reading for a report. */
export async function retrieve(server: SearchServer, wanted: Wanted): Promise<Retrieved> {
  const { report, files, signal } = wanted;
  const tests = files.filter(({ role }) => role === "test");
  const code = files.filter(({ role }) => role !== "test");
  if (within(QUOTAS.code, code).length + within(QUOTAS.tests, tests).length === files.length) {
    return { files: new Set(files) };
  }
  const terms = termsOfReport(report).map(({ text }) => text);
  const [bestCode, bestTests, { all, holding }] = await Promise.all([
    bestFiles(server, { ...wanted, files: code }, QUOTAS.code),
    bestFiles(server, { ...wanted, files: tests }, QUOTAS.tests),
    countDocumentsWith(server, { filter: liveFilter(files), by: ROLES, field: "body", terms, signal }),
  ]);
  if ([...all.values()].reduce((sum, count) => sum + count, 0) < files.length) throw new MissingDocument(server);
  return {
    files: new Set([...bestCode, ...bestTests, ...pointedFiles(report, files)]),
    tallies: holding,
  };
}
