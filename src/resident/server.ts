import { dirname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { Channel } from "./channel.ts";
import { isOutdated } from "./installation.ts";
import { isOurs, listen } from "./listener.ts";
import type { CommandOutcome, Message, Request, ServerMessage, Status } from "./protocol.ts";
import { OpenRepositories } from "./repositories.ts";

const DEFAULT_IDLE_SECONDS = 15 * 60;
const REVIEW_MS = 2000;
/** Past this the process ends, which alone gives all memory back. */
const MAX_BYTES = 400 * 2 ** 20;
/** A repository or model that is large by itself would end every process. So it may also grow by this factor. */
const MAX_GROWTH = 1.5;

const V8_FLAGS = [
  // By default the heap may grow to four times what is live.
  "--heap-growing-percent=50",
  // A process mostly waits, and V8 would discard the code that has not run lately.
  "--no-flush-bytecode",
  // On Django, inlining makes no query quicker, and doubles the compiler's work during the first twenty.
  "--no-turbo-inlining",
].join(" ");

/** What a command has, beside its request. */
export interface CommandTurn {
  readonly repositories: OpenRepositories;
  readonly signal: AbortSignal;
  showProgress(text: string): void;
}

/** Runs a request. If it throws, the process can no longer be trusted, and ends. */
export type Runner = (request: Request, turn: CommandTurn) => Promise<CommandOutcome>;

type Connection = Channel<ServerMessage, Message>;

/** Runs `work` in a request's folder and environment. */
async function inPlaceOf<T>({ cwd, env }: Request, work: () => Promise<T>): Promise<T> {
  for (const name of Object.keys(process.env)) if (!Object.hasOwn(env, name)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  try {
    return await work();
  } finally {
    // A folder that a process is in cannot be unmounted, nor on Windows removed.
    process.chdir(dirname(process.execPath));
  }
}

/** Answers requests one at a time, since a process has one folder and one environment. */
export class Resident {
  readonly #note: string;
  readonly #run: Runner;
  readonly #repositories = new OpenRepositories();
  #queue: Promise<unknown> = Promise.resolve();
  #answered = 0;
  #maxBytes: number | undefined;
  #idleAt = Number.POSITIVE_INFINITY;

  constructor(note: string, run: Runner) {
    this.#note = note;
    this.#run = run;
  }

  /** Where it cannot listen or leave its note, it still answers the client that started it. */
  start(): void {
    setFlagsFromString(V8_FLAGS);
    const listening = listen(this.#note, (socket) => this.#accept(new Channel(socket, socket)));
    this.#inTurn(() => listening.catch(() => {}));
    this.#accept(new Channel(process.stdin, process.stdout));
    this.#extendStay();
    setInterval(() => this.#inTurn(() => this.#hasStayedEnough() && this.#end()), REVIEW_MS);
  }

  #inTurn(work: () => unknown): void {
    this.#queue = this.#queue.then(work).catch(() => this.#end());
  }

  #accept(connection: Connection): void {
    const departure = new AbortController();
    let outlivesClient = false;
    const onMessage = async (message: Message) => {
      if (message.type === "run") {
        outlivesClient = message.outlivesClient ?? false;
        return this.#inTurn(() => this.#answer(message, connection, departure.signal));
      }
      await connection.send({ type: "status", status: this.#status() });
      if (message.type === "stop") this.#end();
      connection.close();
    };
    connection.listen(onMessage, () => outlivesClient || departure.abort());
  }

  async #answer(request: Request, connection: Connection, signal: AbortSignal): Promise<void> {
    // A client that has lost patience is noticed only by the event loop.
    await nextTurn();
    if (signal.aborted) return;
    if (isOutdated()) return this.#end();
    void connection.send({ type: "started" });
    const showProgress = (text: string) => void connection.send({ type: "progress", text });
    const turn = { repositories: this.#repositories, signal, showProgress };
    const outcome = await inPlaceOf(request, () => this.#run(request, turn));
    const sent = connection.send(outcome);
    if (outcome.type === "answered") this.#answered += 1;
    this.#extendStay();
    // A command such as `wherefix --help` is no reason to leave a process behind.
    const isUnwanted = outcome.type !== "needs-input" && this.#repositories.roots().length === 0;
    if (isUnwanted || this.#hasOutgrown() || !isOurs(this.#note)) await sent.then(() => this.#end());
  }

  #extendStay(): void {
    const seconds = Number.parseFloat(process.env.WHEREFIX_RESIDENT_IDLE ?? "");
    this.#idleAt = Date.now() + 1000 * (seconds >= 0 ? seconds : DEFAULT_IDLE_SECONDS);
  }

  #hasStayedEnough(): boolean {
    return Date.now() > this.#idleAt || !isOurs(this.#note) || isOutdated();
  }

  #hasOutgrown(): boolean {
    if (this.#answered === 0) return false;
    const bytes = process.memoryUsage.rss();
    this.#maxBytes ??= Math.max(MAX_BYTES, MAX_GROWTH * bytes);
    return bytes > this.#maxBytes;
  }

  #status(): Status {
    const bytes = process.memoryUsage.rss();
    return { pid: process.pid, answered: this.#answered, bytes, repositories: this.#repositories.roots() };
  }

  /** A client that is still waiting starts another process. */
  #end(): void {
    process.exit();
  }
}
