import type { Action, Outcome } from './action';

/** The `arguments` of an imported call whose transcript left them out. A rule that reads them cannot be told. */
export const NOT_CAPTURED = '[not captured]';

/** An import stores at most this many calls at a time, which fill one segment. */
export const BATCH_CALLS = 1000;

/** Digests of a call's real arguments and answer, by which it is known when it comes again. They are no part of its record. */
export interface Digests {
  args?: number;
  answer?: number;
}

/** A call that happened elsewhere, as a transcript tells it. Nothing in it is masked yet. */
export interface ObservedCall {
  id: string;
  action: Action;
  /** Why the guard would have blocked its arguments. */
  problem?: string;
  outcome: Omit<Outcome, 'ticket'>;
  imported: { format: string; file: string };
  digests?: Digests;
}
