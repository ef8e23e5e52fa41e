// The messages between an agent and the studio, as the agent sees them.

export interface Ask {
  /** The caller's own. Sending the same message again is safe. */
  id: string;
  service: string;
  operation: string;
  agent: string;
  /** An object, or its JSON text. */
  arguments: unknown;
  run?: string;
  cwd?: string;
  labels?: Partial<Record<string, string>>;
  /** What the agent's user wrote since the run's last call, oldest first. */
  requests?: string[];
  /** A request may be missing: an `earlier` one than the last listed, or the `last`. */
  requestsLost?: 'earlier' | 'last';
  /** When the caller stops waiting, in milliseconds since 1970. */
  deadline?: number;
  /** False if the caller cannot run other arguments than its own. */
  editable?: boolean;
  /** In place of `requests`: the ids under which they were sent ahead. */
  requestIds?: string[];
  /** With `terminal`, a call that needs a person comes back `handed-over`, and the caller must ask them. */
  askIn?: 'studio' | 'terminal';
}

export type Decision =
  /** `changed` is set if the approver changed the arguments. If they were asked as text, `text` is theirs. */
  | {
      effect: 'allow';
      arguments: Record<string, unknown>;
      changed?: true;
      text?: string;
      /** Only for an ask with `askIn`. */
      verdict?: string;
      question?: string;
    }
  /** `undecided` is true if no tab decided the call. */
  | { effect: 'block'; reason: string; undecided: boolean };

export interface Report {
  status: 'ok' | 'error' | 'not-sent' | 'unknown';
  answer?: unknown;
  note?: string;
  /** The arguments that were used, so that a secret in them is masked where the answer echoes it. */
  arguments?: unknown;
}

/** The way to the studio. No method rejects: whatever goes wrong with an `ask` is a block, and the others give why. */
export interface Transport {
  ask(message: Ask, signal?: AbortSignal): Promise<Decision>;
  report(id: string, message: Report): Promise<string | undefined>;
  /** Sends a user's request ahead of the call that will name it. */
  request(id: string, text: string): Promise<string | undefined>;
  endRun(agent: string, run: string): Promise<string | undefined>;
}

export type Kind = 'ask' | 'report' | 'request' | 'end';

/** The most that a message's JSON may take, in UTF-8. */
export const MESSAGE_BYTES = 16 * 2 ** 20;

/** What is kept on disk of a message that no tab answered. An `overflow` counts the asks for which there was no room. */
export interface Note extends Partial<Pick<Ask, 'id' | 'service' | 'operation' | 'agent' | 'run'>> {
  kind: 'ask' | 'report' | 'end' | 'overflow';
  /** When the message was first sent, and when its caller gave up, in milliseconds since 1970. */
  time: number;
  until: number;
  /** The agent's own id for the call. */
  call?: string;
  /** Why an ask ended as a block. */
  reason?: string;
  status?: string;
  calls?: number;
  /** The ask's own JSON. Only the relay adds it, and only in memory. */
  message?: string;
}

export const PAST_DEADLINE = 'okay-guard did not decide the call before its deadline.';
export const toldThat = (reason: string) => `The agent was told: ${reason}`;
