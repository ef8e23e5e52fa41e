// `okay-guard/client` in a web page.
import { guardOver } from './guard.js';
import { studioWindow } from './studio-window.js';
import { transportOver } from './transport.js';
import type { ConnectOptions, Guard } from './types.js';

export { isBlocked } from './blocked.js';

/** Has the studio at the address `studio` decide this agent's calls, in a window of its own. */
export function connect(options: ConnectOptions): Guard {
  if (!options.studio) throw new TypeError("okay-guard: in a page, connect() needs the studio's address as `studio`.");
  if (origin === 'null') throw new TypeError('okay-guard: a file or a sandboxed frame has no origin. Serve the page.');
  const send = studioWindow(options.studio);
  async function open(): Promise<void> {
    const { error } = (await send('hello', JSON.stringify({ agent: options.agent }))) as { error?: string };
    if (error !== undefined) throw new Error(error);
  }
  return guardOver({ transport: transportOver(send), open }, options);
}
