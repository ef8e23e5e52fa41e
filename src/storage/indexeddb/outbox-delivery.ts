import type { Action } from '../../core/call/action';
import type { Decision } from '../../core/call/decision';

/** A call that waits for a person, masked as its record will be. */
export interface WaitingQuestion {
  /** The id that the call's record will have. */
  id: string;
  action: Action;
  decision: Decision;
  /** When the time to answer runs out, in milliseconds since 1970. */
  deadline: number;
  /** The address of the question in the studio. */
  link: string;
}

/** One message on its way to one webhook: a record, a waiting question or, with neither, a test. */
export interface Delivery {
  /** Given when it is stored. */
  id?: number;
  /** The record's number, `TEST_SEQ` or `QUESTION_SEQ`. */
  seq: number;
  webhook: string;
  /** The sealed line, until it is known to have been delivered. */
  line?: string;
  /** Only for as long as it can be answered. */
  question?: WaitingQuestion;
  state: 'waiting' | 'sending' | 'delivered' | 'unconfirmed' | 'failed';
  attempts: number;
  /** When to try next, or when it ended, in milliseconds since 1970. */
  due: number;
  /** What came of the last attempt. */
  note?: string;
}

/** No record has these numbers. They mark the messages of Send a test, and those about a waiting question. */
export const TEST_SEQ = 0;
export const QUESTION_SEQ = -1;
