import { randomUUID } from "node:crypto";
import type { RunControl } from "../../base/progress.ts";
import { RepositoryIndex } from "../../index/repository-index.ts";
import type { IndexSummary } from "../../index/summary.ts";
import { createIndices } from "../../opensearch/layout.ts";
import { publish, withdraw } from "../../opensearch/publish.ts";
import { SearchServer } from "../../opensearch/server.ts";
import type { QueryOptions } from "../../options/options.ts";
import type { Repository } from "../../repository/snapshot.ts";
import { readRequest } from "../localizer.ts";
import { ServedRepository } from "./one-repository.ts";

/** A clone that is evaluated through a search server. `index` sends a revision, under a name that `close` removes. */
export class TemporaryRepository extends ServedRepository {
  private readonly clone: RepositoryIndex;

  private constructor(server: SearchServer, repository: Repository) {
    super(server, `wherefix-eval/${randomUUID()}`);
    this.clone = new RepositoryIndex(repository);
  }

  /** Fails now if the server cannot be used, which would otherwise count as a miss for every issue. */
  static async open(searchUrl: string, repository: Repository, signal?: AbortSignal): Promise<TemporaryRepository> {
    const trial = new TemporaryRepository(new SearchServer(searchUrl), repository);
    await createIndices(trial.server, signal);
    return trial;
  }

  override index(request: QueryOptions & RunControl = {}): Promise<IndexSummary> {
    const { settings, control } = readRequest(request);
    return publish(this.server, this.root, this.clone, settings, control);
  }

  override async close(): Promise<void> {
    await withdraw(this.server, this.root);
    await super.close();
  }
}
