// What the relay and a studio tab say to each other over their WebSocket.
import type { Kind } from './messages.js';

/** A tab offers its browser's key as the socket's first protocol, and a pairing link's secret as the second. */
export const TAB_PATH = '/v1/tab';
/** Answers 204 where a relay is listening. */
export const PROBE_PATH = '/v1/relay';

/** Where things are on the relay's computer, so that the studio can show commands that work there. */
export interface Installation {
  /** The package's folder. */
  root: string;
  /** How to run the command from a shell, word by word. */
  command: string[];
  /** Absent if it is the default. */
  home?: string;
}

export type ToTab =
  | { type: 'welcome'; installation: Installation }
  /** `pairedAt` is when the browser that the relay does know was paired, if there is one. */
  | { type: 'unpaired'; pairedAt?: string }
  /** `body` is the agent's JSON as it came, or a note's. `n` numbers the message, and `time` is when it came. */
  | { type: Kind | 'note'; n: number; id: string; body: string; time: number }
  /** The agent that sent ask `n` no longer waits for it. `why` is given if the relay gave up for it. */
  | { type: 'gone'; n: number; why?: string }
  | { type: 'ping' };

export type FromTab = { type: 'answer'; n: number; body: string } | { type: 'awake' } | { type: 'frozen' };
