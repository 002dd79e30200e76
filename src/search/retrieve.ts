import * as z from "zod/mini";
import { termsOfReport } from "../evidence/query-terms.ts";
import { moduleSteps } from "../graph/modules.ts";
import type { Report } from "../report/report.ts";
import { groupBy, oncePer } from "../text/memo.ts";
import { sharedEnding } from "../text/names.ts";
import { countFiles, type Tally } from "./frequencies.ts";
import type { ListedFile } from "./layout.ts";
import { type Question, scoringQuery } from "./question.ts";
import { anyOf, MissingDocument, search } from "./reading.ts";
import type { SearchServer } from "./server.ts";

/** How much is fetched for one report, of code and of tests. The time of a query grows with it. */
const QUOTAS = { code: { files: 200, characters: 3_000_000 }, tests: { files: 30, characters: 600_000 } };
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
  hits: z.object({ hits: z.array(z.object({ fields: z.object({ key: z.tuple([z.string()]) }) })) }),
});

const liveFilter = (files: readonly ListedFile[]) => [
  anyOf(
    "key",
    files.map(({ key }) => key),
  ),
];

async function bestFiles(
  server: SearchServer,
  question: Question,
  files: readonly ListedFile[],
  quota: Quota,
  signal?: AbortSignal,
): Promise<readonly ListedFile[]> {
  if (within(quota, files).length === files.length) return files;
  const query = scoringQuery(question, liveFilter(files));
  const body = { size: quota.files, query, sort: ["_score", "key"], stored_fields: "_none_", docvalue_fields: ["key"] };
  const { hits } = await search(server, server.documents, { body, answer, signal });
  const byKey = new Map(files.map((file) => [file.key, file]));
  const matching = hits.hits.map(({ fields }) => byKey.get(fields.key[0])!);
  // Even a report that matches nothing gets a list, as it does from the embedded index.
  return within(quota, matching.length > 0 ? matching : files.toSorted((a, b) => b.units - a.units));
}

/** The first stage, on the server: those of `files` that are worth reading for a report. */
export async function retrieve(
  server: SearchServer,
  { report, question, files }: { report: Report; question: Question; files: readonly ListedFile[] },
  signal?: AbortSignal,
): Promise<Retrieved> {
  const tests = files.filter(({ role }) => role === "test");
  const code = files.filter(({ role }) => role !== "test");
  if (within(QUOTAS.code, code).length + within(QUOTAS.tests, tests).length === files.length) {
    return { files: new Set(files) };
  }
  const terms = termsOfReport(report).map(({ text }) => ["body", text] as const);
  const [bestCode, bestTests, { all, holding }] = await Promise.all([
    bestFiles(server, question, code, QUOTAS.code, signal),
    bestFiles(server, question, tests, QUOTAS.tests, signal),
    countFiles(server, { filter: liveFilter(files), by: ROLES, terms, signal }),
  ]);
  if ([...all.values()].reduce((sum, count) => sum + count, 0) < files.length) throw new MissingDocument(server);
  return {
    files: new Set([...bestCode, ...bestTests, ...pointedFiles(report, files)]),
    tallies: new Map(terms.map(([, text], at) => [text, holding[at]!])),
  };
}
