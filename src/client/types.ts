import type { Blocked } from './blocked.js';

export interface OutcomeOptions {
  /** Tells a result that stands for a failure, for work that does not throw. The call is then recorded as `error`. */
  failed?: (result: unknown, operation: string) => boolean;
}

export interface ToolsOptions extends OutcomeOptions {
  /** `false` if the conversation's messages are not the user's own, as in a subagent. */
  requests?: boolean;
}

export interface Options extends OutcomeOptions {
  /** The agent's name, as policies and the journal know it. */
  agent: string;
  /** What the tools belong to. The default is `tools`. */
  service?: string;
  /** The conversation. A rule with `in this run` needs it. */
  run?: string;
  /** The directory that relative paths in the arguments start from. */
  cwd?: string;
  /** A few short texts, such as the ticket or the customer, which a policy reads with `label("ticket")`. */
  labels?: Record<string, string>;
  /** How long a call waits for its decision. By default, as long as the policy gives a person. */
  timeoutMs?: number;
}

export interface ConnectOptions extends Options {
  /** In a page, where it is required: the studio's address. */
  studio?: string;
  /** In Node: the folder that holds `relay.json`. The default is `~/.okay-guard`. */
  home?: string;
}

export interface CallOptions extends OutcomeOptions {
  /** The model's own id for this tool call. It lets a transcript be imported later without a second record. */
  callId?: string;
  /** Aborting withdraws a question that waits for a person. */
  signal?: AbortSignal;
  /**
   * Checks arguments that an approver has changed, as a schema's `parse` does. The work gets what it gives. If it
   * throws, or gives other values than those approved, the work is not done and the call is recorded `not-sent`.
   */
  parse?: (changed: unknown) => unknown;
}

export interface Guard {
  /** Guards a function whose first parameter is an object of arguments. The policy sees that object alone. */
  wrap<Args extends [args?: object, ...rest: unknown[]], R>(
    operation: string,
    work: (...args: Args) => R,
    options?: OutcomeOptions,
  ): (...args: Args) => Promise<Awaited<R> | Blocked>;

  /**
   * Gives guarded copies of the tools of the Vercel AI SDK (an object), or of OpenAI Agents or LangChain (an array).
   * It throws for a tool that it cannot guard.
   */
  tools<T extends object>(tools: T, options?: ToolsOptions): T;

  /** Notes a message that the agent's user wrote. It goes with the run's next call, and is kept under `keep requests`. */
  request(text: string): void;

  /** Makes one call. `args` is an object or its JSON text, and `work` gets the approved arguments in the same form. */
  call<A, R>(operation: string, args: A, work: (args: A) => R, options?: CallOptions): Promise<Awaited<R> | Blocked>;

  /** The same connection with other options, such as one conversation's `run` and `labels`. */
  with(options: Partial<Options>): Guard;

  /** Withdraws the run's questions, and records its unreported calls as `unknown`. */
  endRun(): Promise<void>;

  /**
   * In a page: opens the studio's window, and resolves once the user has accepted this page there. Call it from a
   * click, which a pop-up needs. In Node: checks that a relay is set up. It rejects with what to do.
   */
  open(): Promise<void>;
}
