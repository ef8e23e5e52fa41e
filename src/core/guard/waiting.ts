// Step 3 of a call's way: wait for a person.
import type { Answer, Clock } from './deps';
import type { OpenCall } from './open-call';

/**
 * `gone` means that the agent was stopped, `elsewhere` that another tab ended or allowed the call, and `covered` that
 * remembered approvals now cover it.
 */
type Cause =
  | { cause: 'answered'; answer: Answer }
  | { cause: 'withdrawn'; note: string; webhooks?: string[] }
  | { cause: 'deadline' | 'gone' | 'elsewhere' | 'covered' };

export type WaitEnd = Cause & { ms: number };

interface WaitingCall {
  call: OpenCall;
  end(cause: Cause): void;
}

/** This tab's calls that wait for a person. Whatever ends a wait first is the only thing that counts. */
export class WaitingRoom {
  private readonly byId = new Map<string, WaitingCall>();

  constructor(private readonly clock: Clock) {}

  wait(call: OpenCall, { asked, deadline }: NonNullable<OpenCall['question']>, signal?: AbortSignal): Promise<WaitEnd> {
    const { clock } = this;
    const start = clock.steady() - Math.max(0, clock.now() - asked);
    const over = new AbortController();
    return new Promise((resolve) => {
      const end = (cause: Cause) => {
        const ms = Math.round(clock.steady() - start);
        // A timer can be late, and the steady clock stops while a machine sleeps, so an answer's time is checked too.
        const late = cause.cause === 'answered' && (ms > deadline - asked || clock.now() > deadline);
        this.byId.delete(call.id);
        over.abort();
        resolve(late ? { cause: 'deadline', ms } : { ...cause, ms });
      };
      this.byId.set(call.id, { call, end });
      void clock.sleep(deadline - clock.now(), over.signal).then(() => end({ cause: 'deadline' }));
      signal?.addEventListener('abort', () => end({ cause: 'gone' }), { signal: over.signal });
      if (signal?.aborted) end({ cause: 'gone' });
    });
  }

  calls(): OpenCall[] {
    return [...this.byId.values()].map(({ call }) => call);
  }

  call(id: string): OpenCall | undefined {
    return this.byId.get(id)?.call;
  }

  /** Does nothing if the call is not waiting here. */
  end(id: string, cause: Cause): void {
    this.byId.get(id)?.end(cause);
  }

  answer(id: string, answer: Answer): void {
    this.end(id, { cause: 'answered', answer });
  }

  /** The unmasked arguments of a call that waits here, for its approver. */
  realArguments(id: string): OpenCall['action']['arguments'] | undefined {
    return this.byId.get(id)?.call.action.arguments;
  }
}
