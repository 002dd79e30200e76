export { type ErrorCode, WherefixError } from "./base/errors.ts";
export type { Progress, RunControl } from "./base/progress.ts";
export type { Context } from "./context/context.ts";
export type { IndexSummary } from "./index/summary.ts";
export type { LocalizeRequest, Localizer } from "./localize/localizer.ts";
export { localize, open } from "./localize/open.ts";
export type {
  CommitHit,
  Evidence,
  FileHit,
  PlaceHit,
  RankedSource,
  RepositoryHit,
  Result,
  UnitHit,
  Verdict,
} from "./localize/result.ts";
export {
  listRepositories,
  type Published,
  type PublishRequest,
  publishRepository,
  removeRepository,
} from "./localize/served/operations.ts";
export type { Source } from "./localize/source.ts";
export type { Publication } from "./opensearch/publish.ts";
export type { PipelineName, QueryOptions } from "./options/options.ts";
export type { Move, MoveAnswer } from "./pipelines/moves/moves.ts";
export type { Reranking } from "./ranker/ranking.ts";
export type { Span } from "./text/span.ts";
