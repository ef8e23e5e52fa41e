// What an agent that runs elsewhere says to the studio, and what it hears back. It asks before it acts, does the work
// itself, and reports the outcome.
import type { Place, RequestsLost, Status, Verdict } from '../call/action';
import type { Decision } from '../call/decision';
import type { JsonObject } from '../call/json';
import type { JournalRecord } from '../journal/record';

/** Who sent a message. The transport knows this; the message cannot claim it. */
export interface Caller {
  /** `relay`, or a page's origin. Calls of different `via` never share an id. */
  via: string;
  /** If given, the only agent names that this caller may speak under. */
  agents?: readonly string[];
  /** When the transport got the message, if that was not just now: milliseconds since 1970. */
  time?: number;
}

export interface AskMessage extends Place {
  /** The caller's own. Sending the same message again is safe. */
  id: string;
  service: string;
  operation: string;
  agent: string;
  /** An object, or its JSON text. */
  arguments: unknown;
  run?: string;
  /** The label `call` is the agent's own id for this tool call, as its transcript has it. */
  labels?: Record<string, string>;
  /** What the agent's user wrote since the run's last call, oldest first. */
  requests?: string[];
  requestsLost?: RequestsLost;
  /** When the caller stops waiting: milliseconds since 1970, or an ISO time with its zone. */
  deadline?: number | string;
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

/** `ended` counts the calls that were sealed or withdrawn. */
export type EndRunAnswer = { ended: number } | Refusal;

/** `record` is set if the note gave a call its record. */
export type NoteAnswer = { record?: JournalRecord } | Refusal;

/** The studio, as a transport sees it. Each method checks its message, and none rejects. */
export interface RemoteGuard {
  /** Holds its answer while a person is asked. Abort `gone` once the caller has gone for good, with a text that says why. */
  ask(message: unknown, caller: Caller, gone: AbortSignal): Promise<AskAnswer>;
  report(id: unknown, message: unknown, caller: Caller): Promise<ReportAnswer>;
  /** Takes `{id, text}`: a request that a later call will name in its `requestIds`. */
  request(message: unknown): { held: number } | Refusal;
  /** Takes `{agent, run}`. Seals that run's unreported calls `unknown`, and withdraws its questions. */
  endRun(message: unknown, caller: Caller): Promise<EndRunAnswer>;
  /** Takes what was kept of a message that no tab answered. */
  note(message: unknown, caller: Caller): Promise<NoteAnswer>;
  /** Says that one `allow` which `ask` gave will never be passed on. If no other was given, the call is `not-sent`. */
  takeBack(id: string, caller: Caller, why: string): Promise<void>;
}
