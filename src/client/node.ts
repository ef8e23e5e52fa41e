// `okay-guard/client` in Node.
import { AsyncLocalStorage } from 'node:async_hooks';
import { guardOver } from './guard.js';
import { readRelayAddress, relayTransport } from './relay.js';
import type { ConnectOptions, Guard } from './types.js';

export { type Blocked, isBlocked } from './blocked.js';
export type { CallOptions, ConnectOptions, Guard, Options, OutcomeOptions, ToolsOptions } from './types.js';

const insideTool = new AsyncLocalStorage<true>();

/** Has the studio decide this agent's calls, through the relay of `okay-guard studio --relay`. */
export function connect(options: ConnectOptions): Guard {
  const open = () => Promise.resolve().then(() => void readRelayAddress(options.home));
  return guardOver({ transport: relayTransport(options.home), open, insideTool }, options);
}
