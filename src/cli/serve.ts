import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { STUDIO_HOST, STUDIO_PORT } from './address';
import { Misuse, say } from './output';

/** Serves the built site's files, and nothing else, until the process is stopped. */
export async function serve(site: string, port: number): Promise<void> {
  if (!existsSync(join(site, 'index.html'))) throw new Misuse(`The studio is not built in ${site}. Run npm run build.`);
  // `dev` looks each file up when it is asked for, so an update of the package is served at once.
  const server = createServer(sirv(site, { dev: true, etag: true }));
  try {
    await once(server.listen(port, STUDIO_HOST), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new Misuse(
      `Port ${port} is in use, perhaps by the studio itself. Stop what is using it. ` +
        'Another --port works too, but a browser keeps a separate journal for each port.',
    );
  }
  const apart = port === STUDIO_PORT ? [] : [`Its journal is separate from the one at port ${STUDIO_PORT}.`];
  await say([`The studio is at http://${STUDIO_HOST}:${port}/`, ...apart, 'Press Ctrl+C to stop.']);
}
