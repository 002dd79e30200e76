import { WherefixError } from "../../base/errors.ts";
import { Lru } from "../../base/lru.ts";
import type { RunControl } from "../../base/progress.ts";
import type { Context } from "../../context/context.ts";
import type { IndexSummary } from "../../index/summary.ts";
import { type LiveHead, liveHeads } from "../../opensearch/heads.ts";
import { checkName } from "../../opensearch/names.ts";
import { questionOf } from "../../opensearch/question.ts";
import { isMissing } from "../../opensearch/reading.ts";
import { retrying } from "../../opensearch/retry.ts";
import { type Lead, leadsFor } from "../../opensearch/routing/route.ts";
import type { SearchServer } from "../../opensearch/server.ts";
import { LEAST_TOKENS, readMaxTokens } from "../../options/budget.ts";
import { llmName } from "../../options/llm.ts";
import type { QueryOptions } from "../../options/options.ts";
import type { MoveAnswer } from "../../pipelines/moves/moves.ts";
import { rankerOf } from "../../pipelines/pipelines.ts";
import { percent } from "../../text/percent.ts";
import { printable } from "../../text/printable.ts";
import { round } from "../hits.ts";
import { type Budget, type LocalizeRequest, type Localizer, readRequest, reportOf } from "../localizer.ts";
import type { FileHit, Result, Verdict } from "../result.ts";
import { mergeLists } from "./merge.ts";
import { ServedRepository } from "./one-repository.ts";

/** Code is ranked in this many repositories at most, and beside the likeliest only in those with such a chance. */
const MAX_RANKED = 3;
const LEAST_CHANCE = 0.15;
/** Each keeps what it has read in memory. */
const MAX_OPEN = 8;
const UNRELATED = "The report shares no words with the code of any repository.";
/** The line that names a context's repository takes no more. */
const NAME_TOKENS = 50;
const UNCLEAR = "The report fits several repositories. If you know which it belongs to, give --name.";

/** Every repository on a search server: finds those that a report belongs to, and ranks the code in them. */
export class AllRepositories implements Localizer {
  readonly root: string;
  private readonly server: SearchServer;
  private readonly opened = new Lru<string, ServedRepository>(MAX_OPEN);

  constructor(server: SearchServer) {
    this.root = server.host;
    this.server = server;
  }

  async localize({ report, sources, ...request }: Parameters<Localizer["localize"]>[0]): Promise<Result> {
    const { settings } = readRequest(request);
    const leads = await this.leadsOf({ report, ...request });
    // A language model is paid for once.
    const most = llmName(settings) ? 1 : MAX_RANKED;
    const ranked = await this.rankIn(leads, most, (one) => one.localize({ report, sources, ...request }));
    const merged = <Hit extends FileHit>(list: (result: Result) => readonly Hit[]) =>
      mergeLists(
        ranked.map(({ lead, result }) => ({ repo: lead.head.name, chance: lead.confidence, hits: list(result) })),
        settings.top,
        settings.reasons,
      );
    const first = ranked[0]?.result;
    const warnings = first?.warnings ?? [UNRELATED];
    return {
      schemaVersion: 1,
      pipeline: settings.pipeline,
      ...first,
      commit: null,
      repositories: leads.slice(0, settings.top).map((lead) => ({
        name: lead.head.name,
        commit: (ranked.find((one) => one.lead === lead)?.result ?? lead.head.revision).commit,
        confidence: round(lead.confidence),
      })),
      places: merged(({ places }) => places),
      functions: merged(({ functions }) => functions),
      classes: merged(({ classes }) => classes),
      files: merged(({ files }) => files),
      tests: merged(({ tests }) => tests),
      ...(sources && {
        sources: ranked.flatMap(({ lead, result }) =>
          result.sources!.map((file) => ({ repo: lead.head.name, ...file })),
        ),
      }),
      warnings: first && leads[0]!.confidence < 0.5 ? [UNCLEAR, ...warnings] : warnings,
    };
  }

  async context({ maxTokens, ...request }: LocalizeRequest & Budget): Promise<Context> {
    const room = Math.max(LEAST_TOKENS, readMaxTokens(maxTokens) - NAME_TOKENS);
    const leads = await this.leadsOf(request);
    const [first] = await this.rankIn(leads, 1, (one) => one.context({ ...request, maxTokens: room }));
    if (!first) return { text: UNRELATED, confidence: null, isVague: true, warnings: [UNRELATED], shown: [] };
    const { lead, result } = first;
    return {
      ...result,
      text: `Repository: ${printable(lead.head.name)} (${percent(lead.confidence)})\n${result.text}`,
      confidence: result.confidence === null ? null : result.confidence * lead.confidence,
    };
  }

  async explore({ repo, ...request }: Parameters<Localizer["explore"]>[0]): Promise<MoveAnswer[]> {
    if (repo === undefined) throw needsName("A question");
    return this.named(repo).explore(request);
  }

  async index(request: QueryOptions & RunControl = {}): Promise<IndexSummary> {
    const heads = await this.heads(readRequest(request).control);
    const sum = (field: "files" | "functions" | "commits") =>
      heads.reduce((total, { revision }) => total + revision[field], 0);
    const counts = { files: sum("files"), functions: sum("functions"), commits: sum("commits") };
    return { commit: null, ...counts, leftOut: {}, warnings: [] };
  }

  async why({ repo, ...request }: Parameters<Localizer["why"]>[0]): Promise<Verdict> {
    if (repo === undefined) throw needsName("A path");
    return this.named(repo).why(request);
  }

  /** A path says nothing without its repository. */
  async files(): Promise<never[]> {
    return [];
  }

  async source({ repo, ...request }: Parameters<Localizer["source"]>[0]): Promise<string> {
    if (repo === undefined) throw needsName("A path");
    return this.named(repo).source(request);
  }

  async close(): Promise<void> {
    this.opened.clear();
  }

  /** One of them, which stays warm while it is among those last asked for. */
  named(name: string): ServedRepository {
    return this.opened.get(name) ?? this.opened.set(name, new ServedRepository(this.server, checkName(name)));
  }

  private async heads({ signal }: RunControl): Promise<LiveHead[]> {
    const heads = await liveHeads(this.server, signal);
    if (heads.length > 0) return heads;
    const advice = "Add one with wherefix index --search-url.";
    throw new WherefixError("repository-not-found", `${this.server.host} has no repositories. ${advice}`);
  }

  /** The repositories that a report may belong to, likeliest first. */
  private async leadsOf({ report, ...request }: LocalizeRequest): Promise<Lead[]> {
    const { settings, control } = readRequest(request);
    if (settings.rev !== undefined) throw needsName("A revision");
    const read = await reportOf(report);
    const question = questionOf(read, rankerOf(settings).words);
    const { signal } = control;
    // A revision may be replaced meanwhile, so each attempt reads the heads again.
    const attempt = async () =>
      leadsFor(this.server, { report: read, question, heads: await this.heads(control), signal });
    return retrying(attempt, { mayPass: isMissing, signal });
  }

  /** Passes over a repository that was just removed, or of which the options leave nothing. */
  private async rankIn<T>(leads: readonly Lead[], most: number, rank: (one: ServedRepository) => Promise<T>) {
    const ranked: { lead: Lead; result: T }[] = [];
    let failure: WherefixError | undefined;
    for (const lead of leads) {
      if (ranked.length >= most || (ranked.length > 0 && lead.confidence < LEAST_CHANCE)) break;
      try {
        ranked.push({ lead, result: await rank(this.named(lead.head.name)) });
      } catch (error) {
        if (!(error instanceof WherefixError && ["repository-not-found", "no-source-files"].includes(error.code))) {
          throw error;
        }
        failure ??= error;
      }
    }
    if (failure && ranked.length === 0) throw failure;
    return ranked;
  }
}

function needsName(what: string): WherefixError {
  return new WherefixError(
    "invalid-option",
    `${what} belongs to one repository. Give --name, or in a request the hit's repo.`,
  );
}
