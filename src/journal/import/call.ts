// What the readers find in a transcript. Nothing in it is masked yet.
import type { Json } from '../../core/call/json';
import type { Run } from './transcript';

/** What is known of a call besides its tool and arguments. */
export interface Setting {
  /** The folder in which the session began, and the shell's present directory. */
  cwd?: string;
  workdir?: string;
  labels?: Record<string, string | undefined>;
}

/** What a transcript says that a tool was asked to do. */
export interface Request extends Setting {
  /** Pairs it with its result. It need not be unique. */
  id?: string;
  operation?: string;
  /** JSON text or a value. */
  arguments?: Json;
  /** The transcript was written without arguments. */
  uncaptured?: boolean;
  service?: string;
  /** Milliseconds since 1970, from the call's own message or line, so that every copy of it has the same. */
  time?: number;
  /** The id that a hook or a wrapper was given for this call, where that is not `id`. Empty if it had none. */
  liveId?: string;
  /** No other call anywhere has this `id`, so it is the same call under any run. */
  unique?: true;
  /** Each side that records the call has its own form of the answer. */
  anyAnswer?: true;
  /** The model's response, or the server's span, that gave the call. Calls of two origins are two calls. */
  origin?: string;
  /** A subagent made it, so what the user has just written did not lead to it. */
  bySubagent?: boolean;
}

export interface Result {
  status: 'ok' | 'error' | 'unknown';
  answer?: Json;
  note?: string;
  time?: number;
  /** Where the transcript measured it. Otherwise it is the time from the request to the result. */
  ms?: number;
}

export interface FoundCall extends Request {
  operation: string;
  format: string;
  run: Run;
  /** A digest of what the user had said: last in a run that has a name, else first. */
  words: number;
  /** What the user wrote since the run's last call. Absent if the transcript holds none of the user's messages. */
  requests?: string[];
  /** The time of the response or the conversation around a call that has none of its own. */
  nearTime?: number;
  result?: Result;
  /** What stands if no result comes. */
  soFar?: Result;
  /** The conversation went on without its result. */
  passed?: true;
  /** A request repeats it, and a response gave an equal call after other words of the user's. */
  doubtful?: true;
  /** The first copy of this call, which takes any result that this one gets. */
  original?: FoundCall;
  /** How many bytes of the import had been read when it was found. */
  position: number;
}

export interface Problem {
  /** `line 12`, or `run 3` in a file that is one document. */
  place?: string;
  message: string;
}

/** How the reading of one file went. */
export interface Reading {
  name: string;
  /** The titles of the formats that its calls were in. */
  formats: string[];
  /** The first of them. */
  problems: Problem[];
  problemCount: number;
  /** Why there were no calls. It continues a sentence that begins with the file's name. */
  cause?: string;
  /** The browser could not read it, so it is worth trying again. */
  unreadable?: true;
  /** How many of its calls were taken for repeats by their likeness alone, and one of the files that had them. */
  assumed?: { count: number; file: string };
  /** Version 0.1 may have imported it, so it was not read. */
  mayBeOld?: true;
  /** It has an unfinished call that was left for later. */
  unfinished?: true;
}

/** What the reading of all the files found. A call is counted once, however often the files hold it. */
export const noCounts = () => ({
  /** Calls that had a record already: from an earlier import, or from being guarded live. */
  imported: 0,
  guarded: 0,
  /** Those among `imported` whose record says `unknown`, while the files have their outcome. */
  answeredSince: 0,
  /** New calls with no result: those that were imported so, and those that were left for later. */
  unfinished: 0,
  left: 0,
  /** New calls that are like another in everything, or in all but the user's words, and cannot be shown to be one. */
  twins: 0,
});

export type Counts = ReturnType<typeof noCounts>;

/** The `cause` of a file that is `mayBeOld`. */
export const MAY_BE_OLD =
  'may have been imported by version 0.1 of okay-guard, whose records cannot be matched with a file. Importing again could record calls twice.';

const MOST_PROBLEMS = 100;

export function noteProblem(reading: Reading, problem: Problem): void {
  if (reading.problemCount++ < MOST_PROBLEMS) reading.problems.push(problem);
}

/** A result is waited for through this many bytes, which bounds the memory that one lost result costs. */
export const PATIENCE_BYTES = 100_000_000;

const UUID_OR_MOMENT = /[\da-f]{8}-[\da-f]{4}-|\d{13}/i;

/** Whether an id was drawn at random, as `toolu_01Vq7LmX` was, and not counted, as `call_1` was. */
export function isRandom(id: string | undefined): id is string {
  if (id === undefined || id.length < 8) return false;
  const isMixed = (word: string) =>
    (word.match(/\d[a-z]|[a-z]\d/gi) ?? []).length > 1 || /[a-z][A-Z].*[a-z][A-Z]/.test(word);
  return UUID_OR_MOMENT.test(id) || (id.match(/[a-z\d]{8,}/gi) ?? []).some(isMixed);
}
