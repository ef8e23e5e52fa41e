import type { Action, Status } from './action';
import type { Json } from './json';
import type { Masked } from './masked';

/** A call that took a ticket, as history knows it: masked, and with the arguments that were sent. */
export interface SentCall {
  ticket: number;
  imported: boolean;
  /** The time of its last decision. An imported call may have none. */
  time?: string;
  action: Masked<Action>;
  /** As its last decision has them. */
  secretKeys?: string[];
  /** Absent while it is under way. */
  ended?: { seq: number; status: Status; answer?: Masked<Json>; released?: boolean };
}
