import './no-eval';
import { Client, isJSONRPCRequest, ProtocolError, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/client/validators/cf-worker';
import { version } from '../../../package.json';
import { textWithoutKey } from '../http/key';
import { parseExact } from '../../core/call/intake';
import type { JsonObject } from '../../core/call/json';
import type { Reply } from '../../core/guard/service';
import { connectionProblem, failedCall, finishedCall, STREAM_ENDED } from './failure';
import { neverLeft } from './never-left';
import { parameterHeaders } from './parameters';
import { listTools, type ToolList } from './tools';
import { losslessFetch, resultText } from './wire';

export interface Endpoint {
  url: string;
  /** The whole value of the Authorization header. Empty for none. */
  authorization: string;
}

/** What a server said of itself when it was last reached. */
export interface Offer extends ToolList {
  protocol: string;
  /** How it wants a model to use its tools. */
  instructions?: string;
}

export interface Connection {
  offer: Offer;
  /** Reads the tools again, into `offer`. If that fails, they stay as they were. */
  refresh(): Promise<void>;
  /** Whether the server is there and still knows this session. */
  isAlive(): Promise<boolean>;
  /** Sends the call once. It is given up after `timeout` ms with neither an answer nor a report of progress. */
  call(name: string, args: JsonObject, options: { timeout: number; signal?: AbortSignal }): Promise<Reply>;
  close(): Promise<void>;
}

export type Opened = { ok: true; connection: Connection } | { ok: false; problem: string };

const PROMPTLY = { timeout: 15_000 };

/** A browser may post a call twice by itself. This member of `_meta` is the same in both, and new for each call. */
const IDEMPOTENCY_KEY = 'okay-guard/idempotency-key';

/** Ends a request as soon as its stream does. Left alone, the client would wait for the time-out. */
class WatchedTransport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport['send']>): Promise<void> {
    if (!isJSONRPCRequest(message)) return super.send(message, options);
    // The client ignores this if the request has had its answer.
    const onRequestStreamEnd = () => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error: STREAM_ENDED });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

/** Agrees on a protocol generation with the server and reads its tools. `refreshed` is told when they are read again. */
export async function openConnection(endpoint: Endpoint, refreshed: (connection: Connection) => void): Promise<Opened> {
  const { url, authorization } = endpoint;
  const headers: Record<string, string> = authorization === '' ? {} : { authorization };
  const transport = new WatchedTransport(new URL(url), {
    fetch: losslessFetch(),
    requestInit: { headers, credentials: 'omit', referrerPolicy: 'no-referrer' },
  });
  let connection: Connection | undefined;
  let listing = Promise.resolve();
  const readTools = () => listTools(client, authorization, PROMPTLY.timeout);
  const refresh = () =>
    (listing = listing.then(async () => {
      const tools = await readTools().catch(() => undefined);
      if (!connection || !tools) return;
      Object.assign(connection.offer, tools);
      refreshed(connection);
    }));
  const client: Client = new Client(
    { name: 'okay-guard', version },
    {
      versionNegotiation: { mode: 'auto' },
      jsonSchemaValidator: new CfWorkerJsonSchemaValidator(),
      // Fulfilling a request for input would send the call a second time.
      inputRequired: { autoFulfill: false },
      listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: () => void refresh() } },
    },
  );
  try {
    await client.connect(transport, PROMPTLY);
    const said = client.getInstructions();
    const offer: Offer = {
      protocol: client.getNegotiatedProtocolVersion() ?? '',
      instructions: said && textWithoutKey(said, authorization),
      ...(await readTools()),
    };
    const close = async () => {
      await Promise.allSettled([transport.terminateSession()]);
      await client.close();
    };
    connection = { offer, refresh, close, ...callsTo(client, authorization, offer) };
    return { ok: true, connection };
  } catch (error) {
    await client.close();
    return { ok: false, problem: connectionProblem(error, endpoint) };
  }
}

function callsTo(client: Client, authorization: string, offer: Offer): Pick<Connection, 'isAlive' | 'call'> {
  const isStateless = client.getProtocolEra() === 'modern';
  async function isAlive(headers?: Record<string, string>): Promise<boolean> {
    try {
      await (isStateless ? client.discover({ ...PROMPTLY, headers }) : client.ping({ ...PROMPTLY, headers }));
      return true;
    } catch (error) {
      return error instanceof ProtocolError && error.code !== STREAM_ENDED.code;
    }
  }

  let allowsKeyHeader: Promise<boolean> | undefined;

  return {
    isAlive,
    async call(name, args, options) {
      const schema = isStateless ? offer.operations.find((operation) => operation.name === name)?.schema : undefined;
      const headers = Object.fromEntries(parameterHeaders(schema, args));
      const names = Object.keys(headers).join(', ');
      // If the browser refused these on the call itself, that would look like a dropped connection.
      if (names !== '' && !(await isAlive(headers)))
        return neverLeft(`This tool needs request headers that the server’s CORS must allow: ${names}.`);
      const key = crypto.randomUUID();
      allowsKeyHeader ??= isAlive({ 'Idempotency-Key': `"${crypto.randomUUID()}"` });
      if (await allowsKeyHeader) headers['Idempotency-Key'] = `"${key}"`;
      if (options.signal?.aborted) return neverLeft('It was cancelled first.');
      try {
        // `callTool` may send twice, and throws away an answer that misses the tool's output schema.
        const result = await client.request(
          { method: 'tools/call', params: { name, arguments: args, _meta: { [IDEMPOTENCY_KEY]: key } } },
          { ...options, headers, onprogress: () => undefined, resetTimeoutOnProgress: true },
        );
        return finishedCall(parseExact(resultText(result)), authorization);
      } catch (error) {
        return failedCall(error, { ...options, authorization });
      }
    },
  };
}
