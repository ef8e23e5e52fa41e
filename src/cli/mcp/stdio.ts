// `okay-guard mcp`: starts a stdio MCP server and stands between it and the client.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import { messageOf } from '../../core/call/wording';
import { decodeUtf8 } from '../../core/text/decode';
import { LF } from '../../core/text/lines';
import { splitLines } from '../../journal/split-lines';
import { Misuse } from '../output';
import { GuardedSession, type SessionOptions } from './guarded-session';
import { rpcError } from './json-rpc';
import { endWithThisProcess, OWN_GROUP } from './server-process';

const MOST_CLIENT_BYTES = 16 * 2 ** 20;
/** How long the calls of a client that has closed its output may still take to be decided. */
const LAST_CALLS_MS = 1500;

/** Each line with its LF. Past `limit`, a line is cut. */
const linesOf = (stream: Readable, limit: number) => splitLines(stream, { lines: 1, bytes: Infinity, limit });

/** Ends the process when the server ends, with its exit code. */
export async function guardServer(
  [command = '', ...args]: string[],
  options: Pick<SessionOptions, 'home' | 'service' | 'agent'>,
): Promise<never> {
  const server = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'], detached: OWN_GROUP });
  await once(server, 'spawn').catch((error: unknown) => {
    throw new Misuse(`The server could not be started: ${messageOf(error)}`);
  });
  const closed = once(server, 'close') as Promise<[number | null, NodeJS.Signals]>;
  // A server that has gone is noticed by `closed`.
  server.stdin.on('error', () => undefined);
  endWithThisProcess(server);

  const toClient = (line: string | Buffer) =>
    process.stdout.write(line.at(-1) === LF ? line : Buffer.concat([Buffer.from(line), Buffer.of(LF)]));
  const session = new GuardedSession({ ...options, toClient, toServer: (line) => server.stdin.write(`${line}\n`) });
  void (async () => {
    for await (const { bytes, start, end } of linesOf(process.stdin, MOST_CLIENT_BYTES + 1)) {
      const isWhole = end - start === bytes.length;
      const text = isWhole ? decodeUtf8(bytes) : undefined;
      if (text === undefined) {
        const problem = isWhole ? 'is not UTF-8' : 'is over 16 MB, which is the limit';
        toClient(JSON.stringify(rpcError(null, -32700, `okay-guard passed nothing on: the line ${problem}.`)));
      } else if (text.trim() !== '') session.fromClient(text);
    }
    setTimeout(() => session.stopAsking(), LAST_CALLS_MS);
    await session.settled();
    server.stdin.end();
  })();

  for await (const { bytes } of linesOf(server.stdout, Infinity)) session.fromServer(Buffer.from(bytes));
  const [code, signal] = await closed;
  await session.close();
  await new Promise((resolve) => process.stdout.write('', resolve));
  process.exit(code ?? 128 + constants.signals[signal]);
}
