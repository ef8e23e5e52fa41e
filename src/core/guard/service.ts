import type { Status } from '../call/action';
import type { Json, JsonObject } from '../call/json';

export interface Operation {
  name: string;
  description?: string;
  /** JSON Schema of its arguments. */
  schema?: JsonObject;
  /** Arguments that the form starts with. */
  example?: JsonObject;
}

/**
 * What came of sending. `unknown` means that the call may or may not have taken effect, and `not-sent` that it
 * certainly never left; `note` says why. Only a call that may have left goes on counting in budgets.
 */
export interface Reply {
  status: Status;
  answer?: Json;
  note?: string;
}

/** Something that does what calls ask. Only the guard calls `send`, and at most once for a call. */
export interface Service {
  name: string;
  operations: Operation[];
  /** Where calls go, such as a URL. A call is not sent if this has changed since it was decided. */
  address?: string;
  /** Why no call can be sent just now, such as a missing header, and what to do. Such a call takes no ticket. */
  obstacle?(operation: string): string | undefined | Promise<string | undefined>;
  send(operation: string, args: JsonObject, signal?: AbortSignal): Promise<Reply>;
}
