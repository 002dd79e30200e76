import { WherefixError } from "../../base/errors.ts";
import { Lru } from "../../base/lru.ts";
import type { RunControl } from "../../base/progress.ts";
import type { IndexSummary } from "../../index/summary.ts";
import { type LiveHead, liveHeads } from "../../opensearch/heads.ts";
import { checkName } from "../../opensearch/names.ts";
import { questionOf } from "../../opensearch/question.ts";
import { type Lead, leadsFor } from "../../opensearch/route.ts";
import type { SearchServer } from "../../opensearch/server.ts";
import { llmName } from "../../options/llm.ts";
import type { QueryOptions } from "../../options/options.ts";
import { rankerOf } from "../../pipelines/pipelines.ts";
import { round } from "../hits.ts";
import { type LocalizeRequest, type Localizer, readRequest, reportOf } from "../localizer.ts";
import type { FileHit, Result, Verdict } from "../result.ts";
import { mergeLists } from "./merge.ts";
import { ServedRepository } from "./one-repository.ts";

/** Code is ranked in this many repositories at most, and beside the likeliest only in those with such a chance. */
const MAX_RANKED = 3;
const LEAST_CHANCE = 0.15;
/** Each keeps what it has read in memory. */
const MAX_OPEN = 8;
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

  async localize({ report, ...request }: LocalizeRequest): Promise<Result> {
    const { settings, control } = readRequest(request);
    if (settings.rev !== undefined) throw needsName("A revision");
    const read = await reportOf(report);
    const question = questionOf(read, rankerOf(settings).words);
    const heads = await this.heads(control);
    const leads = await leadsFor(this.server, { report: read, question, heads, signal: control.signal });
    // A language model is paid for once.
    const ranked = await this.rankIn(leads, llmName(settings) ? 1 : MAX_RANKED, { report, ...request });
    const merged = <Hit extends FileHit>(list: (result: Result) => readonly Hit[]) =>
      mergeLists(
        ranked.map(({ lead, result }) => ({ repo: lead.head.name, chance: lead.confidence, hits: list(result) })),
        settings.top,
        settings.reasons,
      );
    const first = ranked[0]?.result;
    const warnings = first?.warnings ?? ["The report shares no words with the code of any repository."];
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
      warnings: first && leads[0]!.confidence < 0.5 ? [UNCLEAR, ...warnings] : warnings,
    };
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

  /** Passes over a repository that was just removed, or of which the options leave nothing. */
  private async rankIn(leads: readonly Lead[], most: number, request: LocalizeRequest) {
    const ranked: { lead: Lead; result: Result }[] = [];
    let failure: WherefixError | undefined;
    for (const lead of leads) {
      if (ranked.length >= most || (ranked.length > 0 && lead.confidence < LEAST_CHANCE)) break;
      try {
        ranked.push({ lead, result: await this.named(lead.head.name).localize(request) });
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
