import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import sirv from 'sirv';
import { messageOf } from '../core/call/wording';
import { STUDIO_HOST, STUDIO_PORT } from './address';
import { Misuse, say } from './output';

/** Each message of an agent is a connection. One that finds the queue full tries again only after a second. */
const BACKLOG = 4096;

/** Serves the built site's files until the process is stopped. Without `relay`, it serves nothing else. */
export async function serve(
  site: string,
  home: string,
  { port, relay }: { port: number; relay?: boolean },
): Promise<void> {
  if (!existsSync(join(site, 'index.html'))) throw new Misuse(`The studio is not built in ${site}. Run npm run build.`);
  // `dev` looks each file up when it is asked for, so an update of the package is served at once.
  const files = sirv(site, {
    dev: true,
    etag: true,
    // A page on another origin imports the client from here.
    setHeaders: (response, path) => path === '/client.js' && response.setHeader('access-control-allow-origin', '*'),
  });
  const startRelay = relay ? (await import('./relay/relay')).startRelay : undefined;
  const server = createServer(startRelay ? undefined : files);
  try {
    await once(server.listen(port, STUDIO_HOST, BACKLOG), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new Misuse(
      `Port ${port} is in use, perhaps by the studio itself. Stop what is using it. ` +
        'Another --port works too, but a browser keeps a separate journal for each port.',
    );
  }
  let aboutRelay: string[];
  try {
    // Only now, so that a second start on a taken port leaves the first one's files alone.
    aboutRelay = startRelay?.(server, { port, home, root: dirname(site), files }) ?? [];
  } catch (error) {
    server.close();
    throw new Misuse(`The relay cannot write to ${home}. Choose another --home. ${messageOf(error)}`);
  }
  const apart = port === STUDIO_PORT ? [] : [`Its journal is separate from the one at port ${STUDIO_PORT}.`];
  await say([`The studio is at http://${STUDIO_HOST}:${port}/`, ...apart, ...aboutRelay, 'Press Ctrl+C to stop.']);
}
