// A process that stays, and runs the command lines that short-lived ones send it. A connection carries one message to
// it, and the replies. Both ends are of one build, so neither checks the other's shapes.

/** Which of a process's standard streams are terminals, and how wide those are. */
export interface Terminals {
  readonly input: boolean;
  readonly output?: { readonly columns?: number };
  readonly errors?: { readonly columns?: number };
}

/** A command line, with all of its surroundings that it can observe. */
export interface Request {
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly terminals: Terminals;
  /** All of standard input. It is sent only once asked for, since it may be meant for another program. */
  readonly input?: Buffer;
  /** Otherwise it is cancelled when the client leaves. */
  readonly outlivesClient?: boolean;
}

export type OutputStream = "output" | "errors";

export type Printed = readonly [stream: OutputStream, bytes: Buffer];

/** Only a success is passed on, and only whole. So the client can run a declined command itself, and print nothing twice. */
export type CommandOutcome =
  | { readonly type: "answered"; readonly printed: readonly Printed[] }
  | { readonly type: "needs-input" }
  | { readonly type: "declined" };

export interface Status {
  readonly pid: number;
  readonly answered: number;
  readonly bytes: number;
  readonly repositories: readonly string[];
}

export type Message = ({ readonly type: "run" } & Request) | { readonly type: "status" } | { readonly type: "stop" };

export type ServerMessage =
  | { readonly type: "started" }
  | { readonly type: "progress"; readonly text: string }
  | { readonly type: "status"; readonly status: Status }
  | CommandOutcome;
