// What an agent that runs elsewhere says to the studio, and what it hears back. It asks before it acts, does the work
// itself, and reports the outcome.
import type { Status, Verdict } from '../call/action';
import type { Decision } from '../call/decision';
import type { JsonObject } from '../call/json';
import type { CallRequest } from '../guard/request';

/** Who sent a message. The transport knows this; the message cannot claim it. */
export interface Caller {
  /** `relay`, or a page's origin. Calls of different `via` never share an id. */
  via: string;
  /** If given, the only agent names that this caller may speak under. */
  agents?: readonly string[];
  /** When the transport got the message, if that was not just now: milliseconds since 1970. */
  time?: number;
}

/** The label `call` is the agent's own id for this tool call, as its transcript has it. */
export interface AskMessage extends Omit<CallRequest, 'via'> {
  /** The caller's own. Sending the same message again is safe. */
  id: string;
  /** When the caller stops waiting: milliseconds since 1970. It may be sent as an ISO time with its zone. */
  deadline?: number;
  /** False if the caller cannot run other arguments than its own. The approver is then offered no change. */
  editable?: boolean;
  /** In place of `requests`: the ids under which they were sent ahead, oldest first. */
  requestIds?: string[];
  /** Where a person is asked. With `terminal` the caller asks them itself, and the studio only hands the call over. */
  askIn?: 'studio' | 'terminal';
}

export type AskAnswer =
  /**
   * `changed` is set if the approver changed the arguments. A caller that gave `askIn` is told the `verdict`, and for
   * one that is `handed-over`, the masked `decision`, from which its question is worded.
   */
  | { id: string; effect: 'allow'; arguments: JsonObject; changed?: true; verdict?: Verdict; decision?: Decision }
  /** `refused` is set if the message itself was turned away, so that it left no record. */
  | { id: string; effect: 'block'; reason: string; refused?: Refusal['refused'] };

export interface ReportMessage {
  status: Status;
  answer?: unknown;
  note?: string;
  /** The arguments that were used. They are not stored; a secret in them is masked where the answer echoes it. */
  arguments?: unknown;
  /** When the call ended, if that was not when this was sent: milliseconds since 1970. */
  endedAt?: number;
}

/** Why a message was turned away. Only `unavailable` is worth sending again. */
export interface Refusal {
  refused: 'malformed' | 'forbidden' | 'conflict' | 'not-found' | 'unavailable';
  error: string;
}

export type ReportAnswer = { seq: number; hash: string } | Refusal;
