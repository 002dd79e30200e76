import { randomUUID } from "node:crypto";
import type { QueryOptions, RunControl } from "../config/options.ts";
import { RepositoryIndex } from "../index/repository-index.ts";
import { type IndexSummary, readRequest } from "../rank/localizer.ts";
import type { Repository } from "../repository/snapshot.ts";
import { createIndices } from "./layout.ts";
import { ServedRepository } from "./one-repository.ts";
import { publish, withdraw } from "./publish.ts";
import { SearchServer } from "./server.ts";

/** A clone that is evaluated through a search server. `index` sends a revision, under a name that `close` removes. */
export class Trial extends ServedRepository {
  private readonly clone: RepositoryIndex;

  private constructor(server: SearchServer, repository: Repository) {
    super(server, `wherefix-eval/${randomUUID()}`);
    this.clone = new RepositoryIndex(repository);
  }

  /** Fails now if the server cannot be used, which would otherwise count as a miss for every issue. */
  static async open(searchUrl: string, repository: Repository, signal?: AbortSignal): Promise<Trial> {
    const trial = new Trial(new SearchServer(searchUrl), repository);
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
