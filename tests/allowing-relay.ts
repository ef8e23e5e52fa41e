// The built client, with a relay that answers as it is told and keeps the messages.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'okay-guard/client';
import { onTestFinished } from 'vitest';
import { scratch } from './command';
import { listen } from './e2e/support/http';

/** It allows every call, unless `decide` gives other members for the answer. */
export async function allowingRelay(decide = (ask) => ask && undefined) {
  const [asks, reports] = [[], []];
  const server = await listen(async (request, response) => {
    const message = JSON.parse(Buffer.concat(await request.toArray()).toString());
    if (request.url !== '/v1/calls') return response.end(JSON.stringify({ seq: reports.push(message) }));
    asks.push(message);
    response.end(JSON.stringify({ id: message.id, effect: 'allow', arguments: {}, ...(await decide(message)) }));
  });
  onTestFinished(server.close);
  const home = scratch();
  writeFileSync(join(home, 'relay.json'), JSON.stringify({ url: server.origin, token: 't' }));
  const again = () => connect({ agent: 'a', run: 'r', home });
  return { guard: again(), connect: again, asks, reports };
}
