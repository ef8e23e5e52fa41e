import type { Status } from '../call/action';
import type { RememberChoice } from '../approvals/approvals';
import type { RunSecrets } from '../mask/run-secrets';
import type { Explain } from '../policy/decide';
import type { Store } from './store';
import type { Service } from './service';

export interface Clock {
  /** Milliseconds since 1970. It may jump either way. */
  now(): number;
  /** Milliseconds that only go forward, for durations. */
  steady(): number;
  /** Resolves after `ms`, or never if `signal` aborts first. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

/** Everything that the guard needs from outside. */
export interface GuardDeps {
  store: Store;
  clock: Clock;
  /** Puts into words why a decision went as it did. It is given the verdict, and cannot change it. */
  explain: Explain;
  service(name: string): Service | undefined;
  /** What each run has shown to be secret, which its later calls must mask too. */
  secrets: RunSecrets;
  newId(): string;
  /** This tab's name, by which others can tell whether it is still there. */
  tab(): Promise<string>;
  /** Resolves true once the user has accepted a clock that leapt, and the journal's time has been moved up to it. */
  confirmClock(): Promise<boolean>;
  /** Told what has become of a call that waited for a person, so that whoever answered it can be told. */
  tellApprover(id: string, news: AnswerNews): void;
  /** Told how many outcomes could not be stored yet, and the latest reason, whenever that changes. */
  unrecorded(count: number, reason?: string): void;
}

/** `let-through` is followed by the call's outcome. `name` is the approver's, and `reason` holds no secret. */
export type AnswerNews = { status: 'let-through'; name?: string } | { status: Status; reason: string };

/** A person's answer to a waiting call. */
export interface Answer {
  verdict: 'approved' | 'refused';
  name?: string;
  note?: string;
  /** JSON text: the masked arguments as the approver edited them. */
  arguments?: string;
  /** Set if the approval is for later calls too. It is ignored if the arguments were changed. */
  remember?: RememberChoice;
}
