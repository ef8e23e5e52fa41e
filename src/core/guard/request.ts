import type { Place, RequestsLost, Status } from '../call/action';
import type { Json } from '../call/json';
import type { JournalRecord } from '../journal/record';

/** A call as an agent makes it. */
export interface CallRequest extends Place {
  service: string;
  operation: string;
  agent: string;
  run?: string;
  /** How the call came in. It is set by the studio, never by the agent. */
  via?: string;
  labels?: Record<string, string>;
  /** What the agent's user wrote since the run's last call, oldest first. */
  requests?: string[];
  requestsLost?: RequestsLost;
  /** JSON text, as models and the form give it, or a value. It need not be valid. */
  arguments: unknown;
}

/** What the agent is told. */
export interface CallResult {
  status: Status;
  /** The service's answer, whole and unmasked. */
  answer?: Json;
  /** The approver's arguments, if they changed them: masked, and as exact JSON. */
  changed?: Json;
  /** Why the call was not sent, or why its outcome is unknown. It holds no secret. */
  reason?: string;
  /** Absent if the call is not in the journal: it could not be stored, or its outcome is still being retried. */
  record?: JournalRecord;
}

/** Makes a call through the guard. Aborting ends a waiting call `not-sent`, and one that was sent `unknown`. */
export type MakeCall = (request: CallRequest, signal?: AbortSignal) => Promise<CallResult>;
