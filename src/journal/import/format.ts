import type { JsonObject } from '../../core/call/json';
import type { Run, Transcript } from './transcript';

interface Named {
  /** Written to each record as `imported.format`, so it never changes. */
  name: string;
  /** For people. */
  title: string;
  /** For a format that only one program writes: the name that its calls have when they are guarded live. */
  agent?: string;
}

/** A format whose conversations are lists of messages. `wrappings.ts` finds the lists. */
export interface MessageFormat extends Named {
  /** Tells `run` the calls and results in a message. True keeps the message from the formats after this one. */
  read(message: JsonObject, run: Run, time?: number): boolean;
}

/** A format whose entries say for themselves which run they belong to. */
export interface LogFormat extends Named {
  /** Makes the reader of one file, which is offered each entry and says whether it was of this format. */
  open(transcript: Transcript): (entry: JsonObject) => boolean;
}
