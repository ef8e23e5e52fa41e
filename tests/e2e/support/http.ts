// What the test servers share. Each listens on a free port of 127.0.0.1.
import { once } from 'node:events';
import { createServer } from 'node:http';

export async function listen(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    drop: () => server.closeAllConnections(),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Lets pages send `headers` and read `exposed`. True if the request was a preflight, which is then answered. */
export function allowCors(request, response, headers, exposed) {
  response.setHeader('access-control-allow-origin', '*');
  response.setHeader('access-control-allow-headers', headers);
  response.setHeader('access-control-allow-methods', 'GET, POST, DELETE');
  response.setHeader('access-control-expose-headers', exposed);
  if (request.method === 'OPTIONS') response.writeHead(204).end();
  return request.method === 'OPTIONS';
}
