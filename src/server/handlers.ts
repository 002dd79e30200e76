import type { RunControl } from "../base/progress.ts";
import type { Localizer } from "../localize/localizer.ts";
import type { Repository } from "../repository/snapshot.ts";
import type { About } from "./about.ts";
import { decodeFile, readIssue, redact } from "./inputs.ts";
import type { OperationName, ResponseOf, readRequest } from "./operations.ts";
import { follow, head } from "./versions.ts";

/** What a thread keeps between requests. */
export interface Served {
  readonly localizer: Localizer;
  /** Absent where a search server holds the code. */
  readonly repository?: Repository;
  readonly about: About;
}

type Request<Name extends OperationName> = ReturnType<typeof readRequest<Name>> & RunControl;

const HANDLERS: { [Name in OperationName]: (request: Request<Name>, served: Served) => Promise<ResponseOf<Name>> } = {
  localize: (request, { localizer }) => localizer.localize(request),
  why: (request, { localizer }) => localizer.why(request),
  // Its size is set by tokens, and not by the server's length of lists.
  context: (request, { localizer }) => localizer.context({ ...request, top: undefined }),
  source: async (request, { localizer }) => ({ path: request.path, text: await localizer.source(request) }),
  files: async (request, { localizer }) => ({ files: await localizer.files(request) }),
  head: ({ rev, signal }, { repository }) => head(repository, rev, signal),
  follow: async ({ text, commit, ...request }, { localizer, repository }) =>
    // Reading the source first refuses a file that is never served, whose lines could otherwise be guessed.
    follow(repository, { ...request, text, commit }, await localizer.source(request)),
  issue: ({ url, signal }, { about }) => readIssue(url, about.github, signal),
  decode: ({ base64 }) => decodeFile(Buffer.from(base64, "base64")),
  redact: async ({ report }) => redact(report),
};

export function handle<Name extends OperationName>(name: Name, request: Request<Name>, served: Served) {
  return HANDLERS[name](request, served);
}
