export { type ErrorCode, WherefixError } from "./config/errors.ts";
export type { PipelineName, Progress, QueryOptions, RunControl } from "./config/options.ts";
export type { IndexSummary, LocalizeRequest, Localizer } from "./rank/localizer.ts";
export type { Evidence, FileHit, RepositoryHit, Reranking, Result, UnitHit, Verdict } from "./rank/result.ts";
export { localize, open, type Source } from "./search/open.ts";
export {
  listRepositories,
  type Published,
  type PublishRequest,
  publishRepository,
  removeRepository,
} from "./search/operations.ts";
export type { Publication } from "./search/publish.ts";
export type { Span } from "./text/span.ts";
